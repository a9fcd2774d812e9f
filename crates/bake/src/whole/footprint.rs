//! The texels that a drawing needs. Art that is larger than a page takes none for its empty parts.

use std::collections::BTreeMap;

use glam::{Affine2, IVec2};
use spritekiln_atlas::internal::AtlasFormat;
use spritekiln_core::Drawing;
use spritekiln_core::internal::{DrawingExt, PixelRect};

/// Large art keeps this many clear texels around its parts, for effects that paint beside it.
const MARGIN: i32 = 64;
/// Looking into a part that is shorter than this, in texels, would save little.
const SMALL_PART_SIDE: f32 = 256.0;

pub(crate) struct Footprint {
    bounds: PixelRect,
    /// Areas within the bounds that hold all the paint. There is no list for art that fits in one piece.
    parts: Option<Vec<PixelRect>>,
}

impl Footprint {
    /// `transform` maps the drawing to texels.
    pub fn new(drawing: &Drawing, transform: Affine2, format: AtlasFormat) -> Self {
        let bounds = PixelRect::covering(drawing.bounds_under(transform).transformed(transform));
        let is_large = format.pieces(bounds).nth(1).is_some();
        let parts = is_large.then(|| {
            let parts = drawing.painted_parts(transform, SMALL_PART_SIDE).into_iter();
            parts
                .map(|part| PixelRect::covering(part).expanded(IVec2::splat(MARGIN)).intersection(bounds))
                .collect()
        });
        Self { bounds, parts }
    }

    /// About how many texels hold paint. It costs little even for art that would be billions of pieces.
    pub fn area(&self) -> u64 {
        let Some(parts) = &self.parts else { return self.bounds.area() };
        parts.iter().map(|part| part.area()).fold(0, u64::saturating_add).min(self.bounds.area())
    }

    /// The windows to bake, row by row.
    pub fn pieces(&self, format: AtlasFormat) -> Vec<PixelRect> {
        let Some(parts) = &self.parts else { return format.pieces(self.bounds).collect() };
        let mut by_row_and_column: BTreeMap<[i32; 2], PixelRect> = BTreeMap::new();
        for part in parts {
            for (cell, window) in format.pieces_of_part(self.bounds, *part) {
                let piece = by_row_and_column.entry([cell.y, cell.x]).or_default();
                *piece = piece.union(window);
            }
        }
        by_row_and_column.into_values().collect()
    }
}
