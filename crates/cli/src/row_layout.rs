//! Lays boxes out in rows.

use spritekiln::prelude::*;

/// Places boxes from left to right, and begins a new row when the next would pass a width.
pub struct RowLayout {
    cursor: Vec2,
    width: f32,
    gap: f32,
    /// The box around all that has been placed.
    pub bounds: Rect,
}

impl RowLayout {
    pub fn new(width: f32, gap: f32) -> Self {
        Self { cursor: Vec2::ZERO, width, gap, bounds: Rect::default() }
    }

    /// Places a box, and returns its top left corner.
    pub fn place(&mut self, size: Vec2) -> Vec2 {
        if self.cursor.x > 0.0 && self.cursor.x + size.x > self.width {
            self.cursor = vec2(0.0, self.bounds.max.y + self.gap);
        }
        let corner = self.cursor;
        self.cursor.x += size.x + self.gap;
        self.bounds = self.bounds.union(Rect::new(corner, size));
        corner
    }
}
