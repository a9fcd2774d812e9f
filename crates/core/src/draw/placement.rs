//! A sprite as a draw list keeps it.

use glam::{Affine2, Vec2};

use super::style::{SpriteKind, SpriteStyle};
use super::tint::multiply_tints;
use crate::{Color, SpriteId};

/// A [`Sprite`](crate::Sprite) with its transform worked out.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Placement {
    /// The art.
    pub id: SpriteId,
    /// Where the sprite's x and y units point in the world.
    pub axes: [Vec2; 2],
    /// Where its pivot is.
    pub position: Vec2,
    /// See [`Sprite::tinted`](crate::Sprite::tinted).
    pub tint: Color,
    /// See [`Sprite::flashed`](crate::Sprite::flashed).
    pub flash: Color,
    /// See [`Sprite::layer`](crate::Sprite::layer).
    pub layer: i32,
    /// Its kind, sampling, blend mode and detail.
    pub style: SpriteStyle,
}

impl Placement {
    /// From the sprite's own space to the world.
    #[inline]
    pub fn transform(&self) -> Affine2 {
        Affine2::from_cols(self.axes[0], self.axes[1], self.position)
    }

    /// Whether its axes and its position are finite. Any other sprite must not reach the GPU.
    #[inline]
    pub fn is_finite(&self) -> bool {
        self.axes[0].is_finite() && self.axes[1].is_finite() && self.position.is_finite()
    }

    /// The same placement, for art with a bad number. It draws nothing, and is counted as invalid.
    #[must_use]
    pub fn invalidated(self) -> Self {
        Self { axes: [Vec2::NAN; 2], ..self }
    }

    /// The placement of a sprite that is a part of a composite. Its twin is `place_inside` in `retained/placing.wgsl`.
    #[must_use]
    pub fn inside(&self, composite: &Self) -> Self {
        let transform = composite.transform();
        Self {
            id: self.id,
            axes: self.axes.map(|axis| transform.transform_vector2(axis)),
            position: transform.transform_point2(self.position),
            tint: multiply_tints(self.tint, composite.tint),
            flash: if composite.flash.alpha() > 0.0 { composite.flash } else { self.flash },
            layer: composite.layer,
            style: self.style.inside(composite.style),
        }
    }

    /// The same placement, showing an entry of a view's table.
    #[must_use]
    pub fn showing_entry(self, entry: u32) -> Self {
        Self { id: SpriteId::carrying(entry), style: self.style.with_kind(SpriteKind::Entry), ..self }
    }

    /// The entry of a placement that [shows one](Self::showing_entry).
    #[inline]
    pub fn entry(&self) -> u32 {
        self.id.carried()
    }

    /// The index of a shape among those of its list.
    #[inline]
    pub fn shape(&self) -> usize {
        self.id.carried() as usize
    }
}

// A frame's time goes mostly on moving placements through memory, so they must not grow.
const _: () = assert!(size_of::<Placement>() == 48);
