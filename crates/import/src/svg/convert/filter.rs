//! Converts filters.

use glam::Affine2;
use spritekiln_core::internal::filters::{self, ColorInterpolation, Primitive};
use spritekiln_core::internal::{Filter, FilterStep, Layer};
use spritekiln_core::{Rect, Result};

use super::Converter;

fn rect(rect: filters::Rect) -> Rect {
    Rect::new([rect.x, rect.y], [rect.width, rect.height])
}

impl<'a> Converter<'a> {
    pub(super) fn filter(&mut self, filter: &'a usvg::filter::Filter) -> Result<Filter> {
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
        Ok(Filter { region: rect(filter.region), steps })
    }
}
