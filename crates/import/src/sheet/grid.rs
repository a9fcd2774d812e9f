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

    /// Each cel, and the step down to the next row. With `has_masks`, every other row is left out.
    pub(super) fn cels(&self, image: UVec2, has_masks: bool) -> Result<(Vec<PixelRect>, u32), String> {
        let [cel, origin, margin, spacing] =
            [self.cel, self.origin, self.margin, self.spacing].map(|size| size.as_u64vec2());
        let (start, step) = (origin + margin, cel + spacing);
        let rows_each = 1 + u64::from(has_masks);
        let mut fit = (image.as_u64vec2() + spacing).saturating_sub(start)
            / step.max(U64Vec2::ONE)
            / U64Vec2::new(1, rows_each);
        fit.x = fit.x.min(self.columns.map_or(u64::MAX, u64::from));
        let (room, count) = (fit.element_product(), self.count.map_or(fit.element_product(), u64::from));
        if cel.min_element() == 0 || count == 0 || count > room {
            return Err(format!(
                "the image, {} x {}, holds {} cels of {} x {} in this grid, and {} are asked for",
                image.x,
                image.y,
                if cel.min_element() == 0 { 0 } else { room },
                cel.x,
                cel.y,
                self.count.map_or("some".to_owned(), |count| count.to_string())
            ));
        }
        if count > limits::GRID_CELLS {
            return Err(format!("a grid of {count} cels is past the limit of {}", limits::GRID_CELLS));
        }
        let place = |number: u64| start + U64Vec2::new(number % fit.x, number / fit.x * rows_each) * step;
        Ok((
            (0..count).map(|number| PixelRect::new(place(number).as_ivec2(), self.cel)).collect(),
            step.y as u32,
        ))
    }
}
