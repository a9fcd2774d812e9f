//! What a step of a filter is asked for.

use glam::{IVec2, Vec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::PixelRect;

use crate::{FilterInput, SurfaceId};

/// An area of a step's result, at a resolution and in a colour space.
#[derive(Clone, Copy)]
pub(super) struct Request {
    /// In pixels of the filter's grid.
    pub area: Rect,
    /// The largest texel that is good enough. It is always a power of two.
    pub texel_size: Vec2,
    pub is_linear: bool,
}

impl Request {
    /// The texels that answer it.
    pub fn window(self) -> PixelRect {
        let in_texels = Rect { min: self.area.min / self.texel_size, max: self.area.max / self.texel_size };
        let covered = PixelRect::covering(in_texels);
        if covered.is_empty() {
            return covered;
        }
        // Reading between coarse texels takes one more on each side.
        let margin = IVec2::select(self.texel_size.cmpgt(Vec2::ONE), IVec2::ONE, IVec2::ZERO);
        covered.expanded(margin)
    }

    /// The request for all that the window's texels cover.
    pub fn footprint(self) -> Self {
        self.with_area(grid_area(self.window(), self.texel_size))
    }

    pub fn with_area(self, area: Rect) -> Self {
        Self { area, ..self }
    }

    pub fn expanded(self, margin: Vec2) -> Self {
        self.with_area(self.area.expanded(margin))
    }

    pub fn within(self, area: Rect) -> Self {
        self.with_area(self.area.intersection(area))
    }

    pub fn at_full_resolution(self) -> Self {
        Self { texel_size: Vec2::ONE, ..self.footprint() }
    }

    /// How later steps read the surface that was made for this request.
    pub fn answered_by(self, surface: SurfaceId) -> FilterInput {
        FilterInput {
            surface,
            texel_size: self.texel_size,
            shift: Vec2::ZERO,
            clip: FilterInput::NO_CLIP,
            is_linear: self.is_linear,
            tint: None,
        }
    }
}

/// What a window of texels covers, in pixels of the filter's grid.
pub(super) fn grid_area(window: PixelRect, texel_size: Vec2) -> Rect {
    let window = window.to_rect();
    Rect { min: window.min * texel_size, max: window.max * texel_size }
}
