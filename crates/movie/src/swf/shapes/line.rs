//! Converts line styles to the scene's stroke styles.

use glam::{Affine2, Vec2};
use spritekiln_core::internal::StrokeStyle;
use tiny_skia_path::Stroke;

use crate::swf::LineStyle;

/// The stroke for a path to which `transform` is already applied.
pub fn stroke_style(line: &LineStyle, transform: Affine2) -> StrokeStyle {
    let width = line.width_in_pixels() * width_scale(line, transform);
    // A player draws no line thinner than a pixel, and artists count on it.
    StrokeStyle::hairline(Stroke {
        width,
        miter_limit: line.miter_limit,
        line_cap: line.cap,
        line_join: line.join,
        dash: None,
    })
}

/// How much a transform widens a line. A line style may ignore the scale on either axis.
fn width_scale(line: &LineStyle, transform: Affine2) -> f32 {
    let scales = transform.transform_vector2(Vec2::ONE).abs();
    match (line.scales_with_x, line.scales_with_y) {
        (true, true) => scales.length() / Vec2::ONE.length(),
        (true, false) => scales.x,
        (false, true) => scales.y,
        (false, false) => 1.0,
    }
}
