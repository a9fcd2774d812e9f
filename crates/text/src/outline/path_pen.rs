//! Collects the outline of a glyph from skrifa into a path.

use std::mem;

use glam::Vec2;
use skrifa::outline::OutlinePen;
use spritekiln_core::Path;

/// Builds a path with one unit to the em.
pub(super) struct PathPen {
    path: Path,
    units_per_em: f32,
}

impl PathPen {
    pub fn new(units_per_em: u16) -> Self {
        Self { path: Path::new(), units_per_em: f32::from(units_per_em) }
    }

    pub fn finish(self) -> Path {
        self.path
    }

    /// Converts a point from the font's units. A font's y runs up, and a path's runs down.
    fn point(&self, x: f32, y: f32) -> Vec2 {
        Vec2::new(x / self.units_per_em, -y / self.units_per_em)
    }
}

impl OutlinePen for PathPen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.path = mem::take(&mut self.path).move_to(to);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.path = mem::take(&mut self.path).line_to(to);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let control = self.point(control_x, control_y);
        let to = self.point(x, y);
        self.path = mem::take(&mut self.path).quad_to(control, to);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let first = self.point(first_x, first_y);
        let second = self.point(second_x, second_y);
        let to = self.point(x, y);
        self.path = mem::take(&mut self.path).cubic_to(first, second, to);
    }

    fn close(&mut self) {
        self.path = mem::take(&mut self.path).close();
    }
}
