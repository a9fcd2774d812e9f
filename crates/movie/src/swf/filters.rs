//! Flash's filters, as chains of SVG filter primitives.

use glam::Vec2;
use spritekiln_core::Color;
use spritekiln_core::internal::filters::CompositeOperator;
use spritekiln_core::internal::{Layer, Node};

use crate::swf::ColorTransform;
use crate::{ColorMatrixRows, FilterChain};

#[derive(Clone, Debug)]
pub enum Filter {
    /// With its standard deviations.
    Blur(Vec2),
    Glow(Glow),
    ColorMatrix(ColorMatrixRows),
    /// It draws nothing, but its instance is still a layer of its own.
    LeftOut,
}

/// A drop shadow is a glow with an offset.
#[derive(Clone, Debug)]
pub struct Glow {
    pub deviation: Vec2,
    pub offset: Vec2,
    pub strength: f32,
    pub color: Color,
    pub is_inner: bool,
    pub is_knockout: bool,
    pub shows_source: bool,
}

/// A layer that applies the filters to its children as a whole, and then the colour transform.
pub fn filtered_layer(children: Vec<Node>, filters: &[Filter], color_transform: ColorTransform) -> Layer {
    let mut layer = Layer::of(children);
    let bounds = layer.content_bounds();
    let mut chain = FilterChain::new(bounds);
    for filter in filters {
        match filter {
            Filter::Blur(deviation) => _ = chain.blur(chain.output(), *deviation),
            Filter::Glow(glow) => glow.add_steps(&mut chain),
            Filter::ColorMatrix(rows) => _ = chain.color_matrix(chain.output(), *rows),
            Filter::LeftOut => {}
        }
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

impl Glow {
    fn add_steps(&self, chain: &mut FilterChain) {
        let source = chain.output();
        let blurred = chain.blur(source, self.deviation);
        let moved = chain.offset(blurred, self.offset);
        // The strength is a step of its own, since its alpha is clamped to 1 before the colour's own alpha applies.
        // An inner glow inverts the alpha first.
        let (factor, constant) =
            if self.is_inner { (-self.strength, self.strength) } else { (self.strength, 0.0) };
        let strengthened = chain.scale_alpha(moved, factor, constant);
        let halo = chain.colorize(strengthened, self.color.to_f32());

        if self.is_inner {
            let shows_source = self.shows_source && !self.is_knockout;
            let operator = if shows_source { CompositeOperator::Atop } else { CompositeOperator::In };
            chain.composite(operator, halo, source);
        } else if self.is_knockout {
            chain.composite(CompositeOperator::Out, halo, source);
        } else if self.shows_source {
            chain.composite(CompositeOperator::Over, source, halo);
        }
    }
}
