//! Converts line styles to the scene's stroke styles.

use glam::{Affine2, Vec2};
use spritekiln_core::internal::StrokeStyle;
use swf::{LineCapStyle, LineJoinStyle, LineStyle};
use tiny_skia_path::{LineCap, LineJoin, Stroke};

/// No miter is shorter than its line is wide, so a lower limit has no meaning.
const MIN_MITER_LIMIT: f32 = 1.0;

/// The stroke for a path to which `transform` is already applied.
pub(super) fn stroke_style(line: &LineStyle, transform: Affine2) -> StrokeStyle {
    let line_cap = match line.start_cap() {
        LineCapStyle::Round => LineCap::Round,
        LineCapStyle::None => LineCap::Butt,
        LineCapStyle::Square => LineCap::Square,
    };
    let line_join = match line.join_style() {
        LineJoinStyle::Round => LineJoin::Round,
        LineJoinStyle::Bevel => LineJoin::Bevel,
        LineJoinStyle::Miter(_) => LineJoin::MiterClip,
    };
    let miter_limit = match line.join_style() {
        LineJoinStyle::Miter(limit) => limit.to_f32().max(MIN_MITER_LIMIT),
        LineJoinStyle::Round | LineJoinStyle::Bevel => MIN_MITER_LIMIT,
    };
    let width = line.width().to_pixels() as f32 * width_scale(line, transform);
    // A player draws no line thinner than a pixel, and artists count on it.
    StrokeStyle::hairline(Stroke { width, miter_limit, line_cap, line_join, dash: None })
}

/// How much a transform widens a line. A line style may ignore the scale on either axis.
fn width_scale(line: &LineStyle, transform: Affine2) -> f32 {
    let scales = transform.transform_vector2(Vec2::ONE).abs();
    match (line.allow_scale_x(), line.allow_scale_y()) {
        (true, true) => scales.length() / Vec2::ONE.length(),
        (true, false) => scales.x,
        (false, true) => scales.y,
        (false, false) => 1.0,
    }
}
