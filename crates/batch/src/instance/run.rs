//! Runs of quads that one draw call can draw.

use std::sync::Arc;

use spritekiln_core::BlendMode;
use spritekiln_core::internal::{EffectId, EffectSource, GenerationalId};

use crate::textures::SpriteTexture;

/// What the quads of one draw call have in common. The default is normal blending from the atlas, with no effect.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct DrawState {
    /// Additive sprites count as normal, since the shader tells them apart.
    pub blend: BlendMode,
    pub effect: Option<EffectId>,
    /// The id of a texture outside the atlas.
    pub texture: Option<GenerationalId>,
}

impl DrawState {
    #[inline]
    pub fn new(
        blend: BlendMode,
        effect: Option<&Arc<EffectSource>>,
        texture: Option<&SpriteTexture>,
    ) -> Self {
        Self {
            blend: if blend == BlendMode::Add { BlendMode::Normal } else { blend },
            effect: effect.map(|effect| effect.id()),
            texture: texture.map(|texture| texture.id),
        }
    }
}

/// Neighbouring quads with the same state. A run ends where the next one starts.
#[derive(Debug, Default)]
pub(crate) struct Run {
    pub first_quad: usize,
    pub state: DrawState,
    /// The effect that the state names.
    pub effect: Option<Arc<EffectSource>>,
    /// The bind group of the texture that the state names.
    pub texture_bindings: Option<wgpu::BindGroup>,
}
