//! How much memory the pool may take, and how much of that is free for a frame.

use glam::UVec2;

use super::Residency;
use crate::pool::shape::PoolShape;

const MEBIBYTE: u64 = 1 << 20;
/// With no budget, the pool may hold this many surfaces: a frame's layers, and the copies that are to replace them.
const DEFAULT_SURFACES: u64 = 14;
const SURFACE_PIXEL_BYTES: u64 = 4;
/// The default is a whole number of pages of the usual size.
const DEFAULT_STEP: u64 = 16 * MEBIBYTE;
const MIN_DEFAULT: u64 = 64 * MEBIBYTE;
const MAX_DEFAULT: u64 = 512 * MEBIBYTE;
/// A whole bake may fill its budget, and is never evicted. Glyphs then still get as much again, within these bounds.
const MIN_GLYPH_ROOM: u64 = MEBIBYTE;
const MAX_GLYPH_ROOM: u64 = 16 * MEBIBYTE;

fn pixels_of(size: UVec2) -> u64 {
    size.as_u64vec2().element_product()
}

impl Residency {
    /// Lets a default budget grow to suit a surface of this size.
    pub fn note_surface(&mut self, size: UVec2) {
        if pixels_of(size) > pixels_of(self.largest_surface) {
            self.largest_surface = size;
            self.apply_budget();
        }
    }

    /// The surface that a default budget suits.
    pub fn largest_surface(&self) -> UVec2 {
        self.largest_surface
    }

    fn default_budget(&self) -> u64 {
        let bytes = pixels_of(self.largest_surface).saturating_mul(SURFACE_PIXEL_BYTES * DEFAULT_SURFACES);
        (bytes / DEFAULT_STEP * DEFAULT_STEP).clamp(MIN_DEFAULT, MAX_DEFAULT)
    }

    /// Gives the pool the shape that the settings pay for.
    pub(super) fn apply_budget(&mut self) {
        let whole = self.whole_bake_bytes;
        let bytes = match (self.is_following(), self.settings.budget) {
            (true, Some(budget)) => budget,
            (true, None) => self.default_budget().max(whole),
            (false, Some(budget)) => budget.max(whole + whole.clamp(MIN_GLYPH_ROOM, MAX_GLYPH_ROOM)),
            (false, None) => self.default_budget() + whole,
        };
        self.pool.shape = PoolShape::within(bytes, self.settings.format, self.settings.max_pages);
    }

    /// The texels that neither a whole bake nor pins have for good.
    pub(super) fn free_area(&self) -> u64 {
        let whole_bytes = if self.is_following() { 0 } else { self.whole_bake_bytes };
        let taken = self.settings.format.texels_in(whole_bytes) + self.area_for_pins();
        self.pool.shape.area().saturating_sub(taken)
    }
}
