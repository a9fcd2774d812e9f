//! The methods that set an emitter up.

use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::{Vec2, Vec4};

use super::curve::Curve;
use super::style::{EmitterShape, ParticleStyle};
use crate::{Color, Emitter};

/// No life is longer than an hour, so that an age always fits in the ticks of a birth.
const MAX_LIFE: f32 = 3600.0;
/// No setting is larger than this, so that no product of them overflows in the shader.
const MAX_SETTING: f32 = 1e9;

/// A NaN is 0, and any other number is brought within the limit.
pub(super) fn tamed(number: f32) -> f32 {
    if number.is_nan() { 0.0 } else { number.clamp(-MAX_SETTING, MAX_SETTING) }
}

fn ends(range: RangeInclusive<f32>) -> Vec2 {
    Vec2::new(*range.start(), *range.end()).map(tamed)
}

/// Each particle takes a value of its own from each range. The settings apply to the particles that are alive too.
impl Emitter {
    fn styled(mut self, edit: impl FnOnce(&mut ParticleStyle)) -> Self {
        edit(Arc::make_mut(&mut Arc::make_mut(&mut self.state).style));
        self
    }

    /// Chooses the random numbers. Two emitters with the same seed and the same calls give the same particles,
    /// so give each of a row of torches a seed of its own.
    pub fn seed(self, seed: u32) -> Self {
        self.styled(|style| style.seed = seed)
    }

    /// Sets where particles are born. It is a point at first.
    pub fn shape(self, shape: EmitterShape) -> Self {
        let shape = match shape {
            EmitterShape::Point => shape,
            EmitterShape::Disc(radius) => EmitterShape::Disc(tamed(radius).abs()),
            EmitterShape::Ring(radius) => EmitterShape::Ring(tamed(radius).abs()),
            EmitterShape::Rect(size) => EmitterShape::Rect(size.map(tamed).abs()),
        };
        self.styled(|style| style.shape = shape)
    }

    /// Sets the seconds that a particle lives for, up to an hour. It is 1 at first.
    pub fn life(self, seconds: RangeInclusive<f32>) -> Self {
        self.styled(|style| style.life = ends(seconds).clamp(Vec2::ZERO, Vec2::splat(MAX_LIFE)))
    }

    /// Sets the speed at birth, in design units a second. It is 0 at first.
    pub fn speed(self, speed: RangeInclusive<f32>) -> Self {
        self.styled(|style| style.speed = ends(speed))
    }

    /// Sends particles in a fan that is `spread` wide, around an angle that is clockwise from the emitter's x axis.
    /// Both are in radians. At first they go in all directions.
    pub fn direction(self, angle: f32, spread: f32) -> Self {
        self.styled(|style| {
            style.direction = tamed(angle);
            style.spread = tamed(spread);
            style.is_outwards = false;
        })
    }

    /// Sends each particle away from the middle of the [shape](Self::shape), in a fan that is `spread` radians wide.
    pub fn outwards(self, spread: f32) -> Self {
        self.direction(0.0, spread).styled(|style| style.is_outwards = true)
    }

    /// Sets a steady acceleration, in design units a second in each second. Positive y is down.
    pub fn gravity(self, acceleration: impl Into<Vec2>) -> Self {
        self.styled(|style| style.gravity = acceleration.into().map(tamed))
    }

    /// Slows particles in proportion to their speed. With a drag of 1, a speed falls to 37% in each second.
    pub fn drag(self, drag: f32) -> Self {
        self.styled(|style| style.drag = tamed(drag).max(0.0))
    }

    /// Sets the rotation at birth, clockwise, in radians.
    pub fn rotation(self, radians: RangeInclusive<f32>) -> Self {
        self.styled(|style| style.rotation = ends(radians))
    }

    /// Sets how fast a particle turns, in radians a second.
    pub fn spin(self, radians_per_second: RangeInclusive<f32>) -> Self {
        self.styled(|style| style.spin = ends(radians_per_second))
    }

    /// Points the x axis of each particle the way that it moves, as for sparks and rain. Its rotation is on top.
    pub fn facing_motion(self) -> Self {
        self.styled(|style| style.is_facing_motion = true)
    }

    /// Sets a factor on the size of the art. It is 1 at first.
    pub fn size(self, factor: RangeInclusive<f32>) -> Self {
        self.styled(|style| style.size = ends(factor).max(Vec2::ZERO))
    }

    /// Multiplies that size by factors at even steps from birth to death. More than 16 are thinned to 16.
    pub fn size_over_life(self, factors: impl IntoIterator<Item = f32>) -> Self {
        let keys = factors.into_iter().map(|factor| Vec4::splat(tamed(factor).max(0.0)));
        self.styled(|style| style.size_over_life = Curve::new(keys))
    }

    /// Tints a particle with colours at even steps from birth to death. More than 16 are thinned to 16.
    pub fn color_over_life(self, colors: impl IntoIterator<Item = Color>) -> Self {
        let keys = colors.into_iter().map(|color| Vec4::from(color.to_array().map(f32::from)) / 255.0);
        self.styled(|style| style.color_over_life = Curve::new(keys))
    }

    /// Stretches one run of the clip over each particle's life. It otherwise plays at its own speed.
    pub fn clip_over_life(self) -> Self {
        self.styled(|style| style.is_clip_over_life = true)
    }
}
