//! Converts Flash's filters.

use glam::Vec2;
use spritekiln_movie::swf::{Filter, Glow};
use spritekiln_movie::{ColorMatrixRows, MATRIX_COLUMNS};
use swf::{BlurFilter, ColorMatrixFilter, GlowFilter};

use super::records::to_color;

/// The widest box blur that Flash draws, in pixels.
const MAX_BLUR_WIDTH: f32 = 255.0;
const OFFSET_COLUMN: usize = MATRIX_COLUMNS - 1;

/// The name of a filter that is left out, or `None` for a filter that is drawn.
pub(super) fn unsupported_name(filter: &swf::Filter) -> Option<&'static str> {
    match filter {
        swf::Filter::BevelFilter(_) => Some("bevel"),
        swf::Filter::GradientGlowFilter(_) => Some("gradient glow"),
        swf::Filter::GradientBevelFilter(_) => Some("gradient bevel"),
        swf::Filter::ConvolutionFilter(_) => Some("convolution"),
        _ => None,
    }
}

pub(super) fn to_filter(filter: &swf::Filter) -> Filter {
    match filter {
        swf::Filter::BlurFilter(blur) => Filter::Blur(blur_deviation(blur)),
        swf::Filter::GlowFilter(glow) => to_glow(glow, Vec2::ZERO),
        swf::Filter::DropShadowFilter(shadow) => to_glow(
            &shadow.inner_glow_filter(),
            Vec2::from_angle(shadow.angle.to_f32()) * shadow.distance.to_f32(),
        ),
        swf::Filter::ColorMatrixFilter(filter) => Filter::ColorMatrix(normalized_matrix(filter)),
        _ => Filter::LeftOut,
    }
}

fn to_glow(glow: &GlowFilter, offset: Vec2) -> Filter {
    Filter::Glow(Glow {
        deviation: blur_deviation(&glow.inner_blur_filter()),
        offset,
        strength: glow.strength.to_f32(),
        color: to_color(glow.color),
        is_inner: glow.is_inner(),
        is_knockout: glow.is_knockout(),
        shows_source: glow.composite_source(),
    })
}

/// Flash runs a box blur once for each level of quality. This is the Gaussian of the same variance.
fn blur_deviation(blur: &BlurFilter) -> Vec2 {
    let widths = Vec2::new(blur.blur_x.to_f32(), blur.blur_y.to_f32());
    let widths = widths.clamp(Vec2::ONE, Vec2::splat(MAX_BLUR_WIDTH));
    // A box of width w has the variance (w² - 1) / 12, and the variances of the passes add up.
    let variance = (widths * widths - 1.0) * f32::from(blur.num_passes()) / 12.0;
    variance.map(f32::sqrt)
}

/// Flash's offsets run to 255, and SVG's to 1. A number that is not finite becomes 0.
fn normalized_matrix(filter: &ColorMatrixFilter) -> ColorMatrixRows {
    let mut rows = ColorMatrixRows::default();
    for (entry, value) in rows.as_flattened_mut().iter_mut().zip(filter.matrix) {
        if value.is_finite() {
            *entry = value;
        }
    }
    for row in &mut rows {
        row[OFFSET_COLUMN] /= 255.0;
    }
    rows
}
