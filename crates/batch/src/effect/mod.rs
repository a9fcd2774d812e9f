//! Effects: a user's WGSL, applied to sprites.

mod check;
mod names;
mod uniforms;

use std::sync::Arc;

use spritekiln_core::internal::{
    AppliedEffect, AsEffect, DrawListExt, EffectInputs, EffectSource, unknown_name,
};
use spritekiln_core::{Draw, DrawList, Error, Result, SpriteId};

use self::uniforms::Uniform;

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
/// | `art_at(offset: vec2f)` | `vec4f` | the art at an offset from here, in the units of `size`; clear outside it |
/// | `second_at(uv: vec2f)` | `vec4f` | the [second sprite](Self::with_second), from 0 to 1 across its bounds; it repeats outside them |
/// | each `var<uniform>` of yours | any | what [`set_uniform`](Self::set_uniform) gave it, or zeros |
///
/// Colours are premultiplied sRGB, the second sprite's too. The sprite's tint, flash and blend mode apply to the result.
/// Each run of sprites with one effect takes a draw call, whatever their parameters, uniforms and second sprites.
#[derive(Clone, Debug)]
pub struct Effect {
    source: Arc<EffectSource>,
    margin: f32,
    uniforms: Arc<[Uniform]>,
    inputs: Option<Arc<EffectInputs>>,
}

/// What [`Effect::on`] returns.
struct Applied<'a, D> {
    effect: &'a Effect,
    sprite: D,
    parameters: [f32; 4],
}

impl Effect {
    /// Checks the source, with no GPU. Messages call it `name`.
    ///
    /// # Errors
    /// It is not valid WGSL, it lacks `fn effect(pixel: Pixel) -> vec4f`, it has bindings or entry points, or its
    /// uniforms are too large.
    pub fn new(name: &str, wgsl: &str) -> Result<Self> {
        let checked = check::checked(name, wgsl)?;
        let zeros = EffectInputs { second: None, uniforms: vec![0.0; checked.number_count] };
        Ok(Self {
            source: Arc::new(EffectSource::new(name, checked.wgsl)),
            margin: 0.0,
            uniforms: checked.uniforms.into(),
            inputs: (checked.number_count > 0).then(|| Arc::new(zeros)),
        })
    }

    /// Gives it a sprite to read with `second_at`, such as noise, a palette or a normal map. With none, or with one
    /// that shows a texture of its own, that reads as clear.
    ///
    /// Vector art is baked for it at the view's scale, but with a texel at least to each design unit, and at most
    /// 1,024 to a side.
    #[must_use]
    pub fn with_second(mut self, sprite: SpriteId) -> Self {
        Arc::make_mut(self.inputs.get_or_insert_default()).second = Some(sprite);
        self
    }

    /// Sets a uniform for all that is drawn with the effect from now on.
    ///
    /// The source declares it with no binding, as any mix of numbers, vectors, matrices, arrays and structs. `name`
    /// is all of it or a part, such as `glow`, `settings.glow` or `palette[2]`. `numbers` are in the order of the
    /// declaration, with no padding. An effect's uniforms hold at most 256 numbers.
    ///
    /// ```
    /// # use spritekiln_batch::Effect;
    /// let mut fog = Effect::new("fog.wgsl", "
    ///     struct Fog { color: vec3f, density: f32 }
    ///     var<uniform> fog: Fog;
    ///     fn effect(pixel: Pixel) -> vec4f {
    ///         return mix(pixel.color, vec4f(fog.color, 1.0) * pixel.color.a, fog.density);
    ///     }
    /// ")?;
    /// fog.set_uniform("fog.color", &[0.7, 0.8, 0.9])?;
    /// fog.set_uniform("fog.density", &[0.4])?;
    /// # Ok::<(), spritekiln_core::Error>(())
    /// ```
    ///
    /// # Errors
    /// It has no such uniform, or that holds another count of numbers, or a number is not finite.
    pub fn set_uniform(&mut self, name: &str, numbers: &[f32]) -> Result<()> {
        let Some(uniform) = self.uniforms.iter().find(|uniform| uniform.name == name) else {
            return Err(unknown_name(name, self.uniforms.iter().map(|uniform| uniform.name.as_str())));
        };
        let error =
            |cause: String| Error::file(self.source.name(), Some(&format!("uniform `{name}`")), cause);
        if numbers.len() != uniform.numbers.len() {
            return Err(error(format!(
                "it holds {} numbers, and was given {}",
                uniform.numbers.len(),
                numbers.len()
            )));
        }
        if !numbers.iter().all(|number| number.is_finite()) {
            return Err(error("a number is not finite".to_owned()));
        }
        Arc::make_mut(self.inputs.get_or_insert_default()).uniforms[uniform.numbers.clone()]
            .copy_from_slice(numbers);
        Ok(())
    }

    /// Lets it paint this far outside the art, in the art's units, as an outline or a glow does.
    #[must_use]
    pub fn margin(mut self, margin: f32) -> Self {
        self.margin = margin.max(0.0);
        self
    }

    /// A sprite of any kind with this effect, ready to draw.
    pub fn on<'a, D: Draw + 'a>(&'a self, sprite: D, parameters: [f32; 4]) -> impl Draw + 'a {
        Applied { effect: self, sprite, parameters }
    }
}

#[doc(hidden)]
impl AsEffect for Effect {
    fn applied(&self, parameters: [f32; 4]) -> AppliedEffect {
        let Self { source, margin, inputs, .. } = self;
        AppliedEffect {
            source: source.clone(),
            margin: *margin,
            parameters: parameters.into(),
            inputs: inputs.clone(),
        }
    }
}

impl<D: Draw> Draw for Applied<'_, D> {
    fn draw(self, list: &mut DrawList) {
        let start = list.placements().len();
        list.push(self.sprite);
        let effect = self.effect.applied(self.parameters);
        list.edit_details(start, |detail| effect.apply_to(detail));
    }
}
