//! Paint that is waiting to become a surface.

use glam::Affine2;
use spritekiln_vector::Color;
use spritekiln_vector::internal::{Outline, PixelRect};

use crate::{FixedBlend, Shading, SurfaceId};

/// An area, and its map to the pixels of a canvas.
#[derive(Clone, Copy)]
pub(crate) struct PlacedOutline<'a> {
    pub outline: &'a Outline,
    pub transform: Affine2,
}

/// One thing to paint.
#[derive(Clone)]
pub(crate) struct PaintItem<'a> {
    /// Nothing is painted outside these pixels.
    pub bounds: PixelRect,
    /// An item with no outline paints all of `bounds`.
    pub outline: Option<PlacedOutline<'a>>,
    pub color: Color,
    pub opacity: f32,
    pub shading: Shading,
    pub blend: FixedBlend,
}

impl PaintItem<'_> {
    pub fn quad(bounds: PixelRect, shading: Shading) -> Self {
        Self { bounds, outline: None, color: Color::WHITE, opacity: 1.0, shading, blend: FixedBlend::Over }
    }
}

/// Items over a transparent window, bottom first.
pub(crate) struct Canvas<'a> {
    pub window: PixelRect,
    pub items: Vec<PaintItem<'a>>,
    /// The area of the surfaces that the items keep alive.
    pub held_area: u64,
    /// The surface that earlier items were merged into. The first item then shows it.
    pub merged: Option<SurfaceId>,
    /// How often its items have been drawn again, as the backdrop of a blend mode.
    pub redraws: u32,
}

impl Canvas<'_> {
    pub fn new(window: PixelRect) -> Self {
        Self { window, items: Vec::new(), held_area: 0, merged: None, redraws: 0 }
    }

    /// The pixels that its items may paint.
    pub fn painted(&self) -> PixelRect {
        self.items.iter().map(|item| item.bounds).fold(PixelRect::default(), PixelRect::union)
    }
}
