//! Converts the format's basic records (points, rectangles, matrices and colours) to the scene's types.

use glam::{Affine2, Vec2, vec2};
use spritekiln_core::{Color, Rect};
use swf::{Matrix, Rectangle, Twips};

/// A SWF measures in twips. Its pixel is one design unit.
pub(super) const TWIPS_PER_PIXEL: f32 = 20.0;

fn to_point(x: Twips, y: Twips) -> Vec2 {
    vec2(x.get() as f32, y.get() as f32) / TWIPS_PER_PIXEL
}

pub(super) fn to_rect(rect: &Rectangle<Twips>) -> Rect {
    Rect { min: to_point(rect.x_min, rect.y_min), max: to_point(rect.x_max, rect.y_max) }
}

pub(super) fn to_affine(matrix: &Matrix) -> Affine2 {
    let x_axis = vec2(matrix.a.to_f32(), matrix.b.to_f32());
    let y_axis = vec2(matrix.c.to_f32(), matrix.d.to_f32());
    Affine2::from_cols(x_axis, y_axis, to_point(matrix.tx, matrix.ty))
}

pub(super) fn to_color(color: swf::Color) -> Color {
    Color::rgba(color.r, color.g, color.b, color.a)
}
