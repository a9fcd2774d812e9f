use spritekiln::prelude::*;

/// Places things in rows, like words.
pub struct Flow {
    pen: Vec2,
    width: f32,
    gap: f32,
    /// Of all that has been placed.
    pub bounds: Rect,
}

impl Flow {
    pub fn new(width: f32, gap: f32) -> Self {
        Self { pen: Vec2::ZERO, width, gap, bounds: Rect::default() }
    }

    /// Returns the top left corner.
    pub fn place(&mut self, size: Vec2) -> Vec2 {
        if self.pen.x > 0.0 && self.pen.x + size.x > self.width {
            self.pen = vec2(0.0, self.bounds.max.y + self.gap);
        }
        let corner = self.pen;
        self.pen.x += size.x + self.gap;
        self.bounds = self.bounds.union(Rect::new(corner, size));
        corner
    }
}
