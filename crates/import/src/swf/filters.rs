//! Flash's filters, as chains of SVG filter primitives.

use glam::Vec2;
use spritekiln_core::internal::filters::CompositeOperator;
use spritekiln_core::internal::{Layer, Node};
use swf::{BlurFilter, ColorMatrixFilter, GlowFilter};

use super::color_transform::ColorTransform;
use super::records::to_color;
use crate::animation::{ColorMatrixRows, FilterChain, MATRIX_COLUMNS};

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

/// A layer that applies the filters to its children as a whole, and then the colour transform.
pub(super) fn filtered_layer(
    children: Vec<Node>,
    filters: &[swf::Filter],
    color_transform: ColorTransform,
) -> Layer {
    let mut layer = Layer::of(children);
    let bounds = layer.content_bounds();
    let mut chain = FilterChain::new(bounds);
    for filter in filters {
        add_filter(&mut chain, filter);
    }
    let (opacity, remainder) = color_transform.split_opacity();
    layer.opacity = opacity;
    if remainder != ColorTransform::IDENTITY {
        chain.color_matrix(chain.output(), remainder.to_matrix());
    }
    if !bounds.is_empty() {
        layer.filter = chain.finish();
    }
    layer
}

fn add_filter(chain: &mut FilterChain, filter: &swf::Filter) {
    match filter {
        swf::Filter::BlurFilter(blur) => _ = chain.blur(chain.output(), blur_deviation(blur)),
        swf::Filter::GlowFilter(glow) => add_glow(chain, glow, Vec2::ZERO),
        swf::Filter::DropShadowFilter(shadow) => {
            let offset = Vec2::from_angle(shadow.angle.to_f32()) * shadow.distance.to_f32();
            add_glow(chain, &shadow.inner_glow_filter(), offset);
        }
        swf::Filter::ColorMatrixFilter(filter) => {
            _ = chain.color_matrix(chain.output(), normalized_matrix(filter))
        }
        _ => {}
    }
}

/// A drop shadow is a glow with an offset.
fn add_glow(chain: &mut FilterChain, glow: &GlowFilter, offset: Vec2) {
    let source = chain.output();
    let blurred = chain.blur(source, blur_deviation(&glow.inner_blur_filter()));
    let moved = chain.offset(blurred, offset);
    // The strength is a step of its own, since its alpha is clamped to 1 before the colour's own alpha applies.
    // An inner glow inverts the alpha first.
    let strength = glow.strength.to_f32();
    let (factor, constant) = if glow.is_inner() { (-strength, strength) } else { (strength, 0.0) };
    let strengthened = chain.scale_alpha(moved, factor, constant);
    let halo = chain.colorize(strengthened, to_color(glow.color).to_f32());

    if glow.is_inner() {
        let shows_source = glow.composite_source() && !glow.is_knockout();
        let operator = if shows_source { CompositeOperator::Atop } else { CompositeOperator::In };
        chain.composite(operator, halo, source);
    } else if glow.is_knockout() {
        chain.composite(CompositeOperator::Out, halo, source);
    } else if glow.composite_source() {
        chain.composite(CompositeOperator::Over, source, halo);
    }
}

/// Flash runs a box blur once for each level of quality. This is the Gaussian of the same variance.
fn blur_deviation(blur: &BlurFilter) -> Vec2 {
    let widths = Vec2::new(blur.blur_x.to_f32(), blur.blur_y.to_f32());
    let widths = widths.clamp(Vec2::ONE, Vec2::splat(MAX_BLUR_WIDTH));
    // A box of width w has the variance (w² - 1) / 12, and the variances of the passes add up.
    let variance = (widths * widths - 1.0) * f32::from(blur.num_passes()) / 12.0;
    variance.map(f32::sqrt)
}

/// The deviations of a filter's blur, and the distance that it moves its shadow by.
pub(super) fn blur_and_distance(filter: &swf::Filter) -> (Vec2, f32) {
    match filter {
        swf::Filter::BlurFilter(blur) => (blur_deviation(blur), 0.0),
        swf::Filter::GlowFilter(glow) => (blur_deviation(&glow.inner_blur_filter()), 0.0),
        swf::Filter::DropShadowFilter(shadow) => {
            (blur_deviation(&shadow.inner_blur_filter()), shadow.distance.to_f32().abs())
        }
        _ => (Vec2::ZERO, 0.0),
    }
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
