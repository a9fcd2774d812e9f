//! The primitives that put images together: composite, blend, merge and flood.

use glam::Vec2;
use spritekiln_vector::internal::LayerBlend;
use spritekiln_vector::internal::filters::{Blend, CompositeOperator, Flood, Input};

use super::request::Request;
use super::{FilterPlanner, StepResult, color};
use crate::Kernel;
use crate::kernel::{BlendParameters, CompositeParameters, blend_mode_number};

/// A flood is one colour, so its texels can be this many pixels across.
const FLOOD_TEXEL_SIZE: f32 = 64.0;

pub(super) fn kernel(operator: &CompositeOperator) -> Kernel {
    Kernel::Composite(weights(operator))
}

/// The first input over the second.
pub(super) fn over_kernel() -> Kernel {
    kernel(&CompositeOperator::Over)
}

/// Porter and Duff's operators, multiplied out.
fn weights(operator: &CompositeOperator) -> CompositeParameters {
    let nothing = CompositeParameters::default();
    let sum = CompositeParameters { source: 1.0, backdrop: 1.0, ..nothing };
    match *operator {
        CompositeOperator::Over => CompositeParameters { backdrop_in_source: -1.0, ..sum },
        CompositeOperator::In => CompositeParameters { source_in_backdrop: 1.0, ..nothing },
        CompositeOperator::Out => CompositeParameters { source: 1.0, source_in_backdrop: -1.0, ..nothing },
        CompositeOperator::Atop => CompositeParameters {
            backdrop: 1.0,
            source_in_backdrop: 1.0,
            backdrop_in_source: -1.0,
            ..nothing
        },
        CompositeOperator::Xor => {
            CompositeParameters { source_in_backdrop: -1.0, backdrop_in_source: -1.0, ..sum }
        }
        CompositeOperator::Lighter => sum,
        CompositeOperator::Arithmetic { k1, k2, k3, k4 } => {
            CompositeParameters { product: k1, source: k2, backdrop: k3, constant: k4, ..nothing }
        }
    }
}

pub(super) fn blend_kernel(blend: &Blend) -> Kernel {
    let mode = blend_mode_number(LayerBlend::Mix(blend.mode));
    Kernel::Blend(BlendParameters { mode, omits_backdrop: blend.no_composite.into() })
}

impl FilterPlanner<'_, '_> {
    pub(super) fn flood(&mut self, flood: &Flood, request: Request) -> StepResult {
        let texel_size = request.texel_size.max(Vec2::splat(FLOOD_TEXEL_SIZE));
        let coarse = Request { texel_size, ..request };
        let flood = color::tint(flood.color, flood.opacity).premultiplied(request.is_linear);
        let kernel = Kernel::Composite(CompositeParameters { flood, ..CompositeParameters::default() });
        self.add_pass(kernel, [None, None], coarse)
    }

    /// Puts each input over those before it.
    pub(super) fn stack(&mut self, inputs: &[Input], request: Request) -> StepResult {
        let mut stacked = None;
        for input in inputs {
            let Some(top) = self.input(*input, request.footprint())? else { continue };
            stacked = match stacked {
                Some(below) => self.add_converting_pass(over_kernel(), [Some(top), Some(below)], request)?,
                None => Some(top),
            };
        }
        Ok(stacked)
    }
}
