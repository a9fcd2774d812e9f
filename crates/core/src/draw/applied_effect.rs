//! An effect with all that it is given.

use std::sync::Arc;

use glam::Vec4;

use super::detail::Detail;
use super::effect_source::EffectSource;
use crate::SpriteId;

/// What an effect reads besides its pixel.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct EffectInputs {
    /// The sprite that `second_at` reads.
    pub second: Option<SpriteId>,
    /// The numbers of all its uniforms, with no padding.
    pub uniforms: Vec<f32>,
}

/// One use of an effect.
#[derive(Clone, Debug, PartialEq)]
pub struct AppliedEffect {
    /// The WGSL.
    pub source: Arc<EffectSource>,
    /// How far outside the art it paints.
    pub margin: f32,
    /// What it finds in `pixel.parameters`.
    pub parameters: Vec4,
    /// Its second sprite and its uniforms.
    pub inputs: Option<Arc<EffectInputs>>,
}

impl AppliedEffect {
    /// Gives a detail this effect, in place of any other.
    pub fn apply_to(&self, detail: &mut Detail) {
        detail.effect = Some(self.source.clone());
        detail.effect_margin = self.margin;
        detail.effect_parameters = self.parameters;
        detail.effect_inputs = self.inputs.clone();
    }
}

/// An `Effect`, which lives in a crate above this one. It is not exported, so no other type can be one.
#[diagnostic::on_unimplemented(message = "expected an `Effect`, not `{Self}`")]
pub trait AsEffect {
    /// The effect as it is now, with these parameters.
    fn applied(&self, parameters: [f32; 4]) -> AppliedEffect;
}
