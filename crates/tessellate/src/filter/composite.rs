//! The primitives that put images together: composite, blend, merge and flood.

use glam::Vec2;
use spritekiln_vector::internal::filters::{Blend, CompositeOperator, Flood};
use spritekiln_vector::internal::{FilterStep, LayerBlend};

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

/// The first input over the second one's shape, in a premultiplied colour.
pub(super) fn over_shadow_kernel(shadow_color: [f32; 4]) -> Kernel {
    let over = weights(&CompositeOperator::Over);
    Kernel::Composite(CompositeParameters { backdrop_is_shadow: 1, shadow_color, ..over })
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
            CompositeParameters { product: k1, source: k2, backdrop: k3, constant: [k4; 4], ..nothing }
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
        let coarse = Request { texel_size, is_linear: false, ..request };
        let constant = color::premultiplied(flood.color.with_opacity(flood.opacity), coarse);
        let kernel = Kernel::Composite(CompositeParameters { constant, ..CompositeParameters::default() });
        self.add_pass(kernel, [None, None], coarse)
    }

    pub(super) fn merge(&mut self, step: &FilterStep, request: Request) -> StepResult {
        let mut merged = None;
        for input in &step.inputs {
            let Some(top) = self.input(*input, request.footprint())? else { continue };
            merged = match merged {
                Some(below) => self.add_pass(over_kernel(), [Some(top), Some(below)], request)?,
                None => Some(top),
            };
        }
        Ok(merged)
    }
}
