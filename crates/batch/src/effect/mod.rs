//! Effects: a user's WGSL, applied to sprites.

mod check;
mod names;

use std::sync::Arc;

use glam::Vec4;
use spritekiln_core::internal::{DrawListExt, EffectSource};
use spritekiln_core::{Draw, DrawList, Result};

/// WGSL of your own that decides the colour of each pixel of a sprite.
///
/// ```
/// # use spritekiln_batch::Effect;
/// # use spritekiln_core::*;
/// # let (mut list, flag, seconds) = (DrawList::new(), Library::new().insert("a", Drawing::default())?, 0.0);
/// let wave = Effect::new("wave.wgsl", "
///     fn effect(pixel: Pixel) -> vec4f {
///         return art_at(vec2f(0.0, 3.0 * sin(pixel.uv.x * 9.0 + pixel.parameters.x)));
///     }
/// ")?.margin(3.0);
/// list.push(wave.on(Sprite::new(flag), [seconds, 0.0, 0.0, 0.0]));
/// # Ok::<(), Error>(())
/// ```
///
/// | Name | Type | What it is |
/// | --- | --- | --- |
/// | `pixel.color` | `vec4f` | the art here |
/// | `pixel.uv` | `vec2f` | from 0 to 1 across the sprite's bounds, or each glyph's |
/// | `pixel.size` | `vec2f` | the size of those bounds; 1 x 1 for a rectangle |
/// | `pixel.world` | `vec2f` | the place in the world, in design units |
/// | `pixel.parameters` | `vec4f` | the four numbers given to [`on`](Self::on) |
/// | `art_at(offset)` | `vec4f` | the art at an offset from here, in the units of `size`; clear outside it |
///
/// Colours are premultiplied sRGB. The sprite's tint, flash and blend mode apply to the result.
/// Each run of sprites with one effect takes a draw call, whatever their parameters.
#[derive(Clone, Debug)]
pub struct Effect {
    source: Arc<EffectSource>,
    margin: f32,
}

/// What [`Effect::on`] returns.
struct Applied<'a, D> {
    effect: &'a Effect,
    sprite: D,
    parameters: Vec4,
}

impl Effect {
    /// Checks the source, with no GPU. Messages call it `name`.
    ///
    /// # Errors
    /// It is not valid WGSL, it lacks `fn effect(pixel: Pixel) -> vec4f`, or it has bindings or entry points.
    pub fn new(name: &str, wgsl: &str) -> Result<Self> {
        let wgsl = check::checked_wgsl(name, wgsl)?;
        Ok(Self { source: Arc::new(EffectSource::new(name, wgsl)), margin: 0.0 })
    }

    /// Lets it paint this far outside the art, in the art's units, as an outline or a glow does.
    #[must_use]
    pub fn margin(mut self, margin: f32) -> Self {
        self.margin = margin.max(0.0);
        self
    }

    /// A sprite, a text, a panel, a retained layer or an emitter with this effect, ready to draw.
    pub fn on<'a, D: Draw + 'a>(&'a self, sprite: D, parameters: [f32; 4]) -> impl Draw + 'a {
        Applied { effect: self, sprite, parameters: parameters.into() }
    }
}

impl<D: Draw> Draw for Applied<'_, D> {
    fn draw(self, list: &mut DrawList) {
        let start = list.placements().len();
        list.push(self.sprite);
        list.edit_details(start, |detail| {
            detail.effect = Some(self.effect.source.clone());
            detail.effect_margin = self.effect.margin;
            detail.effect_parameters = self.parameters;
        });
    }
}
