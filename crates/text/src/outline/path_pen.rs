//! Collects the outline of a glyph from skrifa into a path.

use std::mem;

use glam::{Affine2, Vec2};
use skrifa::instance::{LocationRef, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::{FontRef, GlyphId, MetadataProvider};
use spritekiln_core::Path;

/// The outline of a glyph, with `transform` applied to the font's units.
pub(super) fn glyph_path(
    font: &FontRef<'_>,
    id: GlyphId,
    location: LocationRef<'_>,
    transform: Affine2,
) -> Option<Path> {
    let mut pen = PathPen { path: Path::new(), transform };
    font.outline_glyphs().get(id)?.draw(DrawSettings::unhinted(Size::unscaled(), location), &mut pen).ok()?;
    Some(pen.path)
}

struct PathPen {
    path: Path,
    transform: Affine2,
}

impl PathPen {
    fn point(&self, x: f32, y: f32) -> Vec2 {
        self.transform.transform_point2(Vec2::new(x, y))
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
