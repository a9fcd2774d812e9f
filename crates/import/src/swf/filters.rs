//! Flash's filters, as chains of SVG's.

use glam::Vec2;
use spritekiln_core::Rect;
use spritekiln_core::internal::filters::{
    ColorMatrix, Composite, CompositeOperator, EdgeMode, GaussianBlur, Input, Offset, Primitive,
};
use spritekiln_core::internal::{BLUR_REACH, Filter, FilterStep, Layer, Node};
use swf::{BlurFilter, GlowFilter};

use super::movie::color;
use super::tint::Tint;

/// The name of a filter that is not drawn.
pub(super) fn unsupported(filter: &swf::Filter) -> Option<&'static str> {
    match filter {
        swf::Filter::BevelFilter(_) => Some("bevel"),
        swf::Filter::GradientGlowFilter(_) => Some("gradient glow"),
        swf::Filter::GradientBevelFilter(_) => Some("gradient bevel"),
        swf::Filter::ConvolutionFilter(_) => Some("convolution"),
        _ => None,
    }
}

/// The children, filtered and then tinted as one picture.
pub(super) fn layer(children: Vec<Node>, filters: &[swf::Filter], tint: Tint) -> Layer {
    let ((opacity, tint), layer) = (tint.split(), Layer::of(children));
    let mut chain = Chain { steps: Vec::new(), region: layer.content_bounds() };
    for filter in filters {
        match filter {
            swf::Filter::BlurFilter(blur) => chain.blur(blur),
            swf::Filter::GlowFilter(glow) => chain.glow(glow, Vec2::ZERO),
            swf::Filter::DropShadowFilter(shadow) => {
                chain.glow(
                    &shadow.inner_glow_filter(),
                    Vec2::from_angle(shadow.angle.to_f32()) * shadow.distance.to_f32(),
                );
            }
            swf::Filter::ColorMatrixFilter(filter) => chain.matrix(std::array::from_fn(|position| {
                let value = Some(filter.matrix[position]).filter(|value| value.is_finite()).unwrap_or(0.0);
                if position % 5 == 4 { value / 255.0 } else { value }
            })),
            _ => {}
        }
    }
    if tint != Tint::default() {
        chain.matrix(tint.matrix());
    }
    let Chain { steps, region } = chain;
    let filter =
        (!steps.is_empty() && !layer.content_bounds().is_empty()).then(|| Filter { region, steps }.into());
    Layer { filter, opacity, ..layer }
}

struct Chain {
    steps: Vec<FilterStep>,
    /// Holds all that the steps so far can paint.
    region: Rect,
}

impl Chain {
    fn last(&self) -> Input {
        self.steps.len().checked_sub(1).map_or(Input::SourceGraphic, Input::Result)
    }

    fn push(&mut self, primitive: Primitive<Node>, inputs: Vec<Input>) {
        self.steps.push(FilterStep { primitive, inputs, region: self.region, is_linear: false });
    }

    fn matrix(&mut self, matrix: [f32; 20]) {
        self.push(Primitive::ColorMatrix(ColorMatrix::Matrix(matrix)), vec![self.last()]);
    }

    /// Flash runs a box blur once for each level of quality. This is the Gaussian of the same variance.
    fn blur(&mut self, blur: &BlurFilter) {
        let widths =
            Vec2::new(blur.blur_x.to_f32(), blur.blur_y.to_f32()).clamp(Vec2::ONE, Vec2::splat(255.0));
        let deviation = ((widths * widths - 1.0) * f32::from(blur.num_passes()) / 12.0).map(f32::sqrt);
        if deviation != Vec2::ZERO {
            self.region = self.region.expanded(deviation * BLUR_REACH);
            let blur =
                GaussianBlur { std_dev_x: deviation.x, std_dev_y: deviation.y, edge_mode: EdgeMode::None };
            self.push(Primitive::GaussianBlur(blur), vec![self.last()]);
        }
    }

    fn glow(&mut self, glow: &GlowFilter, offset: Vec2) {
        let source = self.last();
        self.blur(&glow.inner_blur_filter());
        self.region = self.region.union(self.region.translated(offset));
        self.push(Primitive::Offset(Offset { dx: offset.x, dy: offset.y }), vec![self.last()]);
        // The strength is cut off at full cover before the colour's own alpha applies.
        let (strength, mut cover, mut paint) = (glow.strength.to_f32(), [0.0; 20], [0.0; 20]);
        [cover[18], cover[19]] = if glow.is_inner() { [-strength, strength] } else { [strength, 0.0] };
        [paint[4], paint[9], paint[14], paint[18]] = color(glow.color).to_f32();
        self.matrix(cover);
        self.matrix(paint);
        let (operator, inputs) = match (glow.is_inner(), glow.is_knockout(), glow.composite_source()) {
            (true, false, true) => (CompositeOperator::Atop, [self.last(), source]),
            (true, ..) => (CompositeOperator::In, [self.last(), source]),
            (false, true, _) => (CompositeOperator::Out, [self.last(), source]),
            (false, false, true) => (CompositeOperator::Over, [source, self.last()]),
            (false, false, false) => return,
        };
        self.push(Primitive::Composite(Composite { operator }), inputs.into());
    }
}
