//! Lays out a grid of cels on an image.

use glam::{U64Vec2, UVec2};
use spritekiln_core::internal::PixelRect;
use spritekiln_files::limits;

/// Cels of one size in an image, read row by row. Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Grid {
    cel: UVec2,
    origin: UVec2,
    margin: UVec2,
    spacing: UVec2,
    count: Option<u32>,
    columns: Option<u32>,
}

impl Grid {
    /// Every whole cel of this size, from the top left.
    pub fn new(cel_size: impl Into<UVec2>) -> Self {
        Self {
            cel: cel_size.into(),
            origin: UVec2::ZERO,
            margin: UVec2::ZERO,
            spacing: UVec2::ZERO,
            count: None,
            columns: None,
        }
    }

    /// Starts the grid here, for an image that holds other things too.
    pub fn origin(mut self, corner: impl Into<UVec2>) -> Self {
        self.origin = corner.into();
        self
    }

    /// Leaves this much between the origin and the first cel.
    pub fn margin(mut self, margin: impl Into<UVec2>) -> Self {
        self.margin = margin.into();
        self
    }

    /// Leaves this much between cels.
    pub fn spacing(mut self, spacing: impl Into<UVec2>) -> Self {
        self.spacing = spacing.into();
        self
    }

    /// Takes exactly this many cels. By default it takes all, except clear ones at the end.
    pub fn count(mut self, count: u32) -> Self {
        self.count = Some(count);
        self
    }

    /// Starts a new row after this many cels. By default that is at the image's edge.
    pub fn columns(mut self, columns: u32) -> Self {
        self.columns = Some(columns);
        self
    }

    pub(super) fn has_count(&self) -> bool {
        self.count.is_some()
    }

    /// The distance from the top of one row to the top of the next.
    pub(super) fn row_step(&self) -> u32 {
        self.cel.y.wrapping_add(self.spacing.y)
    }

    /// Lists the cels. `row_stride` is 1 to take every row, or 2 to skip the mask row under each.
    pub(super) fn cels(&self, image_size: UVec2, row_stride: u32) -> Result<Vec<PixelRect>, String> {
        // The sums are in 64 bits, since the caller may have set any of these lengths to `u32::MAX`.
        let row_stride = u64::from(row_stride);
        let spacing = self.spacing.as_u64vec2();
        let start = self.origin.as_u64vec2() + self.margin.as_u64vec2();
        let step = self.cel.as_u64vec2() + spacing;

        // The last cel has no spacing after it.
        let fit = (image_size.as_u64vec2() + spacing).saturating_sub(start) / step.max(U64Vec2::ONE);
        let columns = fit.x.min(self.columns.map_or(u64::MAX, u64::from));
        let rows = fit.y / row_stride;
        let capacity = if self.cel.min_element() == 0 { 0 } else { columns * rows };
        let count = self.count.map_or(capacity, u64::from);
        if count == 0 || count > capacity {
            let asked = self.count.map_or("some".to_owned(), |count| count.to_string());
            return Err(format!(
                "the image, {} x {}, holds {capacity} cels of {} x {} in this grid, and {asked} are asked for",
                image_size.x, image_size.y, self.cel.x, self.cel.y
            ));
        }
        if count > limits::GRID_CELLS {
            return Err(format!("a grid of {count} cels is past the limit of {}", limits::GRID_CELLS));
        }

        let mut cels = Vec::new();
        for number in 0..count {
            let place = U64Vec2::new(number % columns, number / columns * row_stride);
            cels.push(PixelRect::new((start + place * step).as_ivec2(), self.cel));
        }
        Ok(cels)
    }
}
