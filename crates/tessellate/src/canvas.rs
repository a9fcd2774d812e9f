//! Paint that is waiting to become a surface.

use glam::Affine2;
use spritekiln_vector::Color;
use spritekiln_vector::internal::{Outline, PixelRect};

use crate::Shading;

/// One thing to paint.
#[derive(Clone)]
pub(crate) struct Item<'a> {
    /// Nothing is painted outside these pixels.
    pub bounds: PixelRect,
    /// The area and its map to pixels. Without one, all of `bounds` is painted.
    pub outline: Option<(&'a Outline, Affine2)>,
    pub color: Color,
    pub opacity: f32,
    pub shading: Shading,
}

impl Item<'_> {
    pub fn quad(bounds: PixelRect, shading: Shading) -> Self {
        Self { bounds, outline: None, color: Color::WHITE, opacity: 1.0, shading }
    }
}

/// Items over a transparent window, bottom first.
pub(crate) struct Canvas<'a> {
    pub window: PixelRect,
    pub items: Vec<Item<'a>>,
    /// The area of the surfaces that the items keep alive.
    pub held_area: u64,
}

impl Canvas<'_> {
    pub fn new(window: PixelRect) -> Self {
        Self { window, items: Vec::new(), held_area: 0 }
    }
}
