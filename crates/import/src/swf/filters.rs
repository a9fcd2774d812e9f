//! Flash's filters, as chains of SVG filter primitives.

use std::sync::Arc;

use glam::Vec2;
use spritekiln_core::Rect;
use spritekiln_core::internal::filters::{
    ColorMatrix, Composite, CompositeOperator, EdgeMode, GaussianBlur, Input, Offset, Primitive,
};
use spritekiln_core::internal::{BLUR_REACH, Filter, FilterStep, Layer, Node};
use swf::{BlurFilter, ColorMatrixFilter, GlowFilter};

use super::color_transform::{ColorMatrixRows, ColorTransform};
use super::records::to_color;

/// The widest box blur that Flash draws, in pixels.
const MAX_BLUR_WIDTH: f32 = 255.0;
/// A colour matrix has four factors in each row, and then an offset.
const MATRIX_COLUMNS: usize = 5;
const OFFSET_COLUMN: usize = 4;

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
    let mut chain = FilterChain { steps: Vec::new(), region: bounds };
    for filter in filters {
        chain.push_filter(filter);
    }
    let (opacity, remainder) = color_transform.split_opacity();
    layer.opacity = opacity;
    if remainder != ColorTransform::IDENTITY {
        chain.push_color_matrix(remainder.to_matrix());
    }
    if !chain.steps.is_empty() && !bounds.is_empty() {
        layer.filter = Some(Arc::new(Filter { region: chain.region, steps: chain.steps }));
    }
    layer
}

struct FilterChain {
    steps: Vec<FilterStep>,
    /// The region holds all that the steps so far can paint.
    region: Rect,
}

impl FilterChain {
    /// The result of the steps so far.
    fn output(&self) -> Input {
        match self.steps.len() {
            0 => Input::SourceGraphic,
            count => Input::Result(count - 1),
        }
    }

    fn push(&mut self, primitive: Primitive<Node>, inputs: Vec<Input>) {
        self.steps.push(FilterStep { primitive, inputs, region: self.region, is_linear: false });
    }

    fn push_filter(&mut self, filter: &swf::Filter) {
        match filter {
            swf::Filter::BlurFilter(blur) => self.push_blur(blur),
            swf::Filter::GlowFilter(glow) => self.push_glow(glow, Vec2::ZERO),
            swf::Filter::DropShadowFilter(shadow) => {
                let offset = Vec2::from_angle(shadow.angle.to_f32()) * shadow.distance.to_f32();
                self.push_glow(&shadow.inner_glow_filter(), offset);
            }
            swf::Filter::ColorMatrixFilter(filter) => self.push_color_matrix(normalized_matrix(filter)),
            _ => {}
        }
    }

    fn push_color_matrix(&mut self, rows: ColorMatrixRows) {
        let matrix = std::array::from_fn(|index| rows[index / MATRIX_COLUMNS][index % MATRIX_COLUMNS]);
        self.push(Primitive::ColorMatrix(ColorMatrix::Matrix(matrix)), vec![self.output()]);
    }

    fn push_blur(&mut self, blur: &BlurFilter) {
        let deviation = blur_deviation(blur);
        if deviation == Vec2::ZERO {
            return;
        }
        self.region = self.region.expanded(deviation * BLUR_REACH);
        let gaussian =
            GaussianBlur { std_dev_x: deviation.x, std_dev_y: deviation.y, edge_mode: EdgeMode::None };
        self.push(Primitive::GaussianBlur(gaussian), vec![self.output()]);
    }

    /// A drop shadow is a glow with an offset.
    fn push_glow(&mut self, glow: &GlowFilter, offset: Vec2) {
        let source = self.output();
        self.push_blur(&glow.inner_blur_filter());
        self.region = self.region.union(self.region.translated(offset));
        self.push(Primitive::Offset(Offset { dx: offset.x, dy: offset.y }), vec![self.output()]);
        // These are two steps, since the strengthened alpha is clamped to 1 before the colour's own alpha
        // applies.
        self.push_color_matrix(strength_matrix(glow));
        self.push_color_matrix(colorize_matrix(glow.color));

        let halo = self.output();
        if glow.is_inner() {
            let shows_source = glow.composite_source() && !glow.is_knockout();
            let operator = if shows_source { CompositeOperator::Atop } else { CompositeOperator::In };
            self.push_composite(operator, halo, source);
        } else if glow.is_knockout() {
            self.push_composite(CompositeOperator::Out, halo, source);
        } else if glow.composite_source() {
            self.push_composite(CompositeOperator::Over, source, halo);
        }
    }

    fn push_composite(&mut self, operator: CompositeOperator, top: Input, bottom: Input) {
        self.push(Primitive::Composite(Composite { operator }), vec![top, bottom]);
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

/// Multiplies alpha by the glow's strength. An inner glow inverts the alpha first.
fn strength_matrix(glow: &GlowFilter) -> ColorMatrixRows {
    let strength = glow.strength.to_f32();
    let alpha_row =
        if glow.is_inner() { [0.0, 0.0, 0.0, -strength, strength] } else { [0.0, 0.0, 0.0, strength, 0.0] };
    let zero_row = [0.0; MATRIX_COLUMNS];
    [zero_row, zero_row, zero_row, alpha_row]
}

/// Gives every pixel the colour, and multiplies its alpha by the colour's.
fn colorize_matrix(color: swf::Color) -> ColorMatrixRows {
    let [red, green, blue, alpha] = to_color(color).to_f32();
    [
        [0.0, 0.0, 0.0, 0.0, red],
        [0.0, 0.0, 0.0, 0.0, green],
        [0.0, 0.0, 0.0, 0.0, blue],
        [0.0, 0.0, 0.0, alpha, 0.0],
    ]
}
