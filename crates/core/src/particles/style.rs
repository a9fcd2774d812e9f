//! What all the particles of an emitter have in common.

use std::f32::consts::TAU;

use glam::Vec2;

pub use super::curve::{Curve, MAX_KEYS};
use crate::clip::sprite_art::SpriteArt;

/// Where an [`Emitter`](crate::Emitter)'s particles are born, around its position. The shape turns with the emitter.
///
/// ```
/// # use spritekiln_core::*;
/// fn shock_wave(spark: SpriteId) -> Emitter {
///     Emitter::new(spark).shape(EmitterShape::Ring(20.0)).outwards(0.0)
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum EmitterShape {
    /// At the position itself.
    #[default]
    Point,
    /// Anywhere in a circle of this radius.
    Disc(f32),
    /// On the edge of a circle of this radius.
    Ring(f32),
    /// Anywhere in a rectangle of this width and height. With no height, it is a line.
    Rect(Vec2),
}

impl EmitterShape {
    /// How far it reaches along each axis.
    pub(super) fn half_size(self) -> Vec2 {
        match self {
            Self::Point => Vec2::ZERO,
            Self::Disc(radius) | Self::Ring(radius) => Vec2::splat(radius),
            Self::Rect(size) => size / 2.0,
        }
    }
}

/// The settings of an emitter. All its numbers are finite. A `Vec2` that is not a vector holds the two ends of a range.
#[derive(Clone, Debug, PartialEq)]
#[expect(missing_docs, reason = "the emitter's methods of the same names describe them")]
pub struct ParticleStyle {
    pub art: SpriteArt,
    pub seed: u32,
    pub shape: EmitterShape,
    pub life: Vec2,
    pub speed: Vec2,
    pub direction: f32,
    pub spread: f32,
    pub is_outwards: bool,
    pub gravity: Vec2,
    pub drag: f32,
    pub rotation: Vec2,
    pub spin: Vec2,
    pub is_facing_motion: bool,
    pub size: Vec2,
    /// Each key has the size in all its components.
    pub size_over_life: Curve,
    /// Each key is a straight colour, from 0 to 1.
    pub color_over_life: Curve,
    pub is_clip_over_life: bool,
}

impl ParticleStyle {
    pub(super) fn new(art: SpriteArt) -> Self {
        Self {
            art,
            seed: 0,
            shape: EmitterShape::Point,
            life: Vec2::ONE,
            speed: Vec2::ZERO,
            direction: 0.0,
            spread: TAU,
            is_outwards: false,
            gravity: Vec2::ZERO,
            drag: 0.0,
            rotation: Vec2::ZERO,
            spin: Vec2::ZERO,
            is_facing_motion: false,
            size: Vec2::ONE,
            size_over_life: Curve::new([]),
            color_over_life: Curve::new([]),
            is_clip_over_life: false,
        }
    }

    /// The smallest and the largest scale that a particle can have.
    pub fn scale_range(&self) -> Vec2 {
        let keys = self.size_over_life.keys().iter().map(|key| key.x);
        let smallest = keys.clone().fold(f32::MAX, f32::min);
        let largest = keys.fold(0.0, f32::max);
        Vec2::new(smallest * self.size.min_element(), largest * self.size.max_element())
    }

    /// How far the shape reaches along each axis.
    pub fn half_size(&self) -> Vec2 {
        self.shape.half_size()
    }
}
