//! A sprite as a draw list keeps it.

use glam::Vec2;

use super::style::{SpriteKind, SpriteStyle};
use crate::{Color, SpriteId};

/// A [`Sprite`](crate::Sprite) with its transform worked out.
#[derive(Clone, Copy, Debug)]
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
}

// A frame's time goes mostly on moving placements through memory, so they must not grow.
const _: () = assert!(size_of::<Placement>() == 48);
