use spritekiln_core::scene::effects::{self, ColorInterpolation, Primitive};
use spritekiln_core::scene::{Filter, Layer, Step};
use spritekiln_core::{Rect, Result};

use super::Converter;

fn rect(rect: effects::Rect) -> Rect {
    Rect::new([rect.x, rect.y], [rect.width, rect.height])
}

impl<'a> Converter<'a> {
    pub(super) fn filter(&mut self, filter: &'a usvg::filter::Filter) -> Result<Filter> {
        let mut steps = Vec::new();
        for (node, region) in filter.nodes().iter().zip(filter.subregions()) {
            let region = rect(region);
            let primitive: Primitive<_> = node.primitive.as_ref().try_map_image(|group| {
                let image = Layer::of(vec![self.group(group)?]);
                self.layer(Layer { transform: glam::Affine2::from_translation(region.min), ..image })
            })?;
            let is_linear = node.color_interpolation == ColorInterpolation::LinearRgb;
            steps.push(Step { primitive, inputs: node.inputs.clone(), region, is_linear });
        }
        Ok(Filter { region: rect(filter.region), steps })
    }
}
