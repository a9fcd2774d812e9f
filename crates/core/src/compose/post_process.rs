//! Chains of effects over a picture.

use std::sync::Arc;

use super::grading::ColorGrading;
use crate::Color;
use crate::geometry::is_length;
use crate::internal::{AppliedEffect, AsEffect, BLUR_REACH, EffectInputs};

/// Effects that run one after another over a [view](crate::DrawList::post_processed) or a
/// [group](crate::GroupStyle::post_processed). Making one in each frame is cheap, and makes no GPU object.
///
/// Lengths are in design units. Over a view they leave out the camera's [zoom](crate::Camera::zoomed), so a glow keeps
/// its size on the screen. With a number that is negative or not finite, nothing is drawn and the picture is counted
/// as invalid.
///
/// ```
/// # use spritekiln_core::*;
/// let dusk = PostProcess::new()
///     .bloom(Bloom::new(12.0).threshold(0.7))
///     .graded(ColorGrading::new().saturation(0.8).contrast(1.1))
///     .vignette(Vignette::new(0.5));
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct PostProcess {
    /// An empty chain, which most groups have, needs no memory.
    steps: Option<Arc<Vec<PostStep>>>,
}

/// One step of a chain.
#[derive(Clone, Debug)]
pub enum PostStep {
    /// A Gaussian blur with this standard deviation.
    Blur(f32),
    /// A glow around what is bright.
    Bloom {
        /// The glow's standard deviation.
        radius: f32,
        /// See [`Bloom::threshold`].
        threshold: f32,
        /// See [`Bloom::intensity`].
        intensity: f32,
    },
    /// A colour matrix, with the uniforms of `post/grading.wgsl`.
    Grading(Arc<EffectInputs>),
    /// A vignette, with the uniforms of `post/vignette.wgsl`.
    Vignette(Arc<EffectInputs>),
    /// A game's own effect.
    Effect(AppliedEffect),
}

impl PostStep {
    /// How far it spreads a picture, in design units.
    pub fn reach(&self) -> f32 {
        match self {
            Self::Blur(radius) | Self::Bloom { radius, .. } => radius * BLUR_REACH,
            Self::Effect(effect) => effect.margin,
            Self::Grading(_) | Self::Vignette(_) => 0.0,
        }
    }

    fn is_valid(&self) -> bool {
        match self {
            Self::Blur(radius) => is_length(*radius),
            Self::Bloom { radius, threshold, intensity } => {
                [*radius, *threshold, *intensity].into_iter().all(is_length)
            }
            Self::Grading(inputs) => inputs.uniforms.iter().all(|number| number.is_finite()),
            Self::Vignette(inputs) => inputs.uniforms.iter().copied().all(is_length),
            Self::Effect(effect) => is_length(effect.margin),
        }
    }
}

impl PostProcess {
    /// A chain that changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a Gaussian blur. `radius` is its standard deviation, as in CSS. A wide blur costs no more than a narrow one.
    pub fn blur(self, radius: f32) -> Self {
        self.then(PostStep::Blur(radius))
    }

    /// Adds a glow around what is bright.
    pub fn bloom(self, bloom: Bloom) -> Self {
        let Bloom { radius, threshold, intensity } = bloom;
        self.then(PostStep::Bloom { radius, threshold, intensity })
    }

    /// Changes its colours.
    pub fn graded(self, grading: ColorGrading) -> Self {
        self.then(PostStep::Grading(with_uniforms(grading.rows().as_flattened())))
    }

    /// Darkens its corners.
    pub fn vignette(self, vignette: Vignette) -> Self {
        let Vignette { color, strength, start, end } = vignette;
        self.then(PostStep::Vignette(with_uniforms(
            [color.to_f32(), [strength, start, end, 0.0]].as_flattened(),
        )))
    }

    /// Adds an `Effect` of your own. Its `pixel.color` and `art_at` read the picture so far.
    pub fn effect(self, effect: &impl AsEffect, parameters: [f32; 4]) -> Self {
        self.then(PostStep::Effect(effect.applied(parameters)))
    }

    fn then(mut self, step: PostStep) -> Self {
        Arc::make_mut(self.steps.get_or_insert_default()).push(step);
        self
    }

    pub(super) fn followed_by(self, other: &Self) -> Self {
        if self.steps.is_none() {
            other.clone()
        } else {
            other.steps().iter().cloned().fold(self, Self::then)
        }
    }

    pub(super) fn is_valid(&self) -> bool {
        self.steps().iter().all(PostStep::is_valid)
    }
}

fn with_uniforms(numbers: &[f32]) -> Arc<EffectInputs> {
    Arc::new(EffectInputs { second: None, uniforms: numbers.to_vec() })
}

/// Reaches the steps of a [`PostProcess`].
pub trait PostProcessExt {
    /// In the order that they run.
    fn steps(&self) -> &[PostStep];

    /// How far they spread a picture, in design units.
    fn reach(&self) -> f32 {
        self.steps().iter().map(PostStep::reach).sum()
    }
}

#[doc(hidden)]
impl PostProcessExt for PostProcess {
    fn steps(&self) -> &[PostStep] {
        self.steps.as_deref().map_or(&[], Vec::as_slice)
    }
}

/// A glow around the bright parts of a picture. See [`PostProcess`].
///
/// ```
/// # use spritekiln_core::*;
/// let glow = PostProcess::new().bloom(Bloom::new(12.0).threshold(0.7).intensity(1.5));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Bloom {
    radius: f32,
    threshold: f32,
    intensity: f32,
}

impl Bloom {
    /// A glow that is [blurred](PostProcess::blur) by `radius`, with a threshold of 0.6 and an intensity of 1.
    pub const fn new(radius: f32) -> Self {
        Self { radius, threshold: 0.6, intensity: 1.0 }
    }

    /// Sets where the glow starts, from 0 to 1. It grows from nothing, for a colour whose brightest channel is this,
    /// to the colour itself at 1.
    pub const fn threshold(self, threshold: f32) -> Self {
        Self { threshold, ..self }
    }

    /// Multiplies the light that is added.
    pub const fn intensity(self, intensity: f32) -> Self {
        Self { intensity, ..self }
    }
}

/// A colour that closes in from the corners of a picture. See [`PostProcess`].
///
/// ```
/// # use spritekiln_core::*;
/// let wounded = PostProcess::new().vignette(Vignette::new(0.6).color(Color::hex(0x800000)));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Vignette {
    color: Color,
    strength: f32,
    start: f32,
    end: f32,
}

impl Vignette {
    /// Black, which is this opaque in the corners, from 0 to 1.
    pub const fn new(strength: f32) -> Self {
        Self { color: Color::BLACK, strength, start: 0.4, end: 1.0 }
    }

    /// Sets its colour, such as red for a wound.
    pub const fn color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// Sets where it starts and where it is strongest, from 0 in the middle to 1 in the corners. The default is
    /// 0.4 to 1.
    pub const fn range(self, start: f32, end: f32) -> Self {
        Self { start, end, ..self }
    }
}
