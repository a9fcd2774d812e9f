//! Converts filters.

use glam::{Affine2, Vec2};
use spritekiln_core::internal::filters::{self, ColorInterpolation, Primitive};
use spritekiln_core::internal::{Filter, FilterStep, Layer};
use spritekiln_core::{Rect, Result};

use super::Converter;
use crate::svg::css::FUNCTION_ID_PREFIX;

fn rect(rect: filters::Rect) -> Rect {
    Rect::new([rect.x, rect.y], [rect.width, rect.height])
}

impl<'a> Converter<'a> {
    /// `content` is the bounds of what is filtered.
    pub(super) fn filter(&mut self, filter: &'a usvg::filter::Filter, content: Rect) -> Result<Filter> {
        let mut steps = Vec::new();
        for (node, region) in filter.nodes().iter().zip(filter.subregions()) {
            let region = rect(region);
            let primitive: Primitive<_> = node.primitive.as_ref().try_map_image(|group| {
                let image = Layer::of(vec![self.group(group)?]);
                self.layer(Layer { transform: Affine2::from_translation(region.min), ..image })
            })?;
            let is_linear = node.color_interpolation == ColorInterpolation::LinearRgb;
            steps.push(FilterStep { primitive, inputs: node.inputs.clone(), region, is_linear });
        }
        if filter.id().starts_with(FUNCTION_ID_PREFIX) && !content.is_empty() {
            return Ok(uncut(steps, content));
        }
        Ok(Filter { region: rect(filter.region), steps })
    }
}

/// A filter whose region holds both its content and all that it makes of that.
fn uncut(steps: Vec<FilterStep>, content: Rect) -> Filter {
    let unbounded = with_region(steps, Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY });
    let region = unbounded.bounds(content).union(content);
    with_region(unbounded.steps, region)
}

fn with_region(mut steps: Vec<FilterStep>, region: Rect) -> Filter {
    for step in &mut steps {
        step.region = region;
    }
    Filter { region, steps }
}
