//! The effects and the layer styles of a layer, as filters.

mod effect;
mod paint;
mod style;

use glam::Affine2;
use spritekiln_core::Rect;
use spritekiln_core::internal::{Layer as SceneLayer, Node, invert};

pub use self::effect::{Blur, DEVIATION_PER_BLURRINESS, DropShadow, Effect, Ramp};
pub use self::paint::{paint_rect, paint_region, rgba};
pub use self::style::{
    COLOR_OVERLAY, DROP_SHADOW, GRADIENT_LINEAR, GRADIENT_OVERLAY, GRADIENT_RADIAL, GRADIENT_REFLECTED, Halo,
    INNER_GLOW, INNER_SHADOW, LayerStyle, OUTER_GLOW, Overlay, StylePaint,
};
use crate::lottie::Property;
use crate::{FilterChain, FrameResult, StepCounter, layer_node};

/// The steps that an effect or a style counts as.
const STEPS_PER_EFFECT: u64 = 64;

#[derive(Default)]
pub struct Effects {
    pub effects: Vec<Effect>,
    /// In the order in which they are drawn.
    pub styles: Vec<LayerStyle>,
}

/// Where a layer lies at one time.
#[derive(Clone, Copy)]
pub struct Placement {
    pub time: f64,
    pub to_composition: Affine2,
    /// The rectangle of a solid, an image or a precomposition. Shapes and text have none.
    pub frame: Option<Rect>,
}

impl Effects {
    pub fn is_empty(&self) -> bool {
        self.effects.is_empty() && self.styles.is_empty()
    }

    pub fn properties(&self) -> impl Iterator<Item = &Property> {
        let of_effects = self.effects.iter().flat_map(Effect::properties);
        of_effects.chain(self.styles.iter().flat_map(LayerStyle::properties))
    }

    /// Layer styles keep their size and their direction in the composition, however the layer is scaled or turned.
    pub fn has_styles(&self) -> bool {
        !self.styles.is_empty()
    }

    pub fn has_ramp(&self) -> bool {
        self.effects.iter().any(Effect::is_ramp)
    }

    /// Takes and returns a layer's content, in the layer's own coordinates.
    pub fn apply(
        &self,
        mut content: SceneLayer,
        placement: Placement,
        steps: &mut StepCounter,
    ) -> FrameResult<SceneLayer> {
        steps.spend((self.effects.len() + self.styles.len()) as u64 * STEPS_PER_EFFECT)?;
        if !self.effects.is_empty() {
            content = filtered(content, |chain, _| {
                self.effects.iter().try_for_each(|effect| effect.add_steps(chain, placement))
            })?;
        }
        if self.styles.is_empty() {
            return Ok(content);
        }
        let turning = Affine2::from_mat2(placement.to_composition.matrix2);
        let Some(unturning) = invert(turning) else { return Ok(SceneLayer::default()) };
        let styled = filtered(SceneLayer { transform: turning, ..content }, |chain, source| {
            self.styles.iter().try_for_each(|style| style.add_steps(chain, source, placement.time, steps))
        })?;
        Ok(SceneLayer::of(vec![layer_node(SceneLayer { transform: unturning, ..styled })?]))
    }
}

/// Puts a layer, with its clip and its mask, through the steps that `add_steps` gives.
fn filtered(
    layer: SceneLayer,
    add_steps: impl FnOnce(&mut FilterChain, &Node) -> FrameResult<()>,
) -> FrameResult<SceneLayer> {
    let source = layer_node(layer)?;
    if source.loose_bounds().is_empty() {
        return Ok(SceneLayer::default());
    }
    let mut chain = FilterChain::new(source.loose_bounds());
    add_steps(&mut chain, &source)?;
    Ok(SceneLayer { filter: chain.finish(), ..SceneLayer::of(vec![source]) })
}
