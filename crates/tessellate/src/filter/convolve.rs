//! Convolution with a matrix of weights.

use glam::{IVec2, UVec2};
use spritekiln_vector::internal::FilterStep;
use spritekiln_vector::internal::filters::{ConvolveMatrix, EdgeMode, Input};

use super::request::Request;
use super::{Channels, FilterPlanner, StepResult};
use crate::Kernel;
use crate::kernel::ConvolveParameters;

/// A smaller divisor counts as 0, which SVG replaces with a default.
const MIN_DIVISOR: f32 = 1e-6;

impl FilterPlanner<'_, '_> {
    pub(super) fn convolve(
        &mut self,
        step: &FilterStep,
        matrix: &ConvolveMatrix,
        request: Request,
    ) -> StepResult {
        let order = UVec2::new(matrix.order_x, matrix.order_y);
        let middle = (order / 2).as_ivec2();
        let center =
            IVec2::new(matrix.target_x.unwrap_or(middle.x), matrix.target_y.unwrap_or(middle.y)).as_vec2();
        let is_valid = matrix.kernel.len() as u64 == u64::from(order.x) * u64::from(order.y)
            && center.min_element() >= 0.0
            && center.cmplt(order.as_vec2()).all();
        if !is_valid {
            return self.nth_input(step, 0, request);
        }
        let request = request.at_full_resolution();
        let region = self.region_of(step.inputs.first().copied().unwrap_or(Input::SourceGraphic));
        let needed = match matrix.edge_mode {
            EdgeMode::Wrap => request.with_area(region),
            _ => request.expanded(order.as_vec2()),
        };
        let source = self.resolved_input(step, needed, Channels::All)?;
        let parameters = ConvolveParameters {
            columns: order.x,
            rows: order.y,
            center,
            region: region.into(),
            bias: matrix.bias,
            edge_mode: matrix.edge_mode as u32,
            preserves_alpha: matrix.preserve_alpha.into(),
        };
        let divisor = divisor(matrix);
        // A convolution applies its matrix turned by half a turn.
        let weights = matrix.kernel.iter().rev().map(|weight| [weight / divisor; 4]).collect();
        self.add_pass(Kernel::Convolve(parameters, weights), [source, None], request)
    }
}

/// The divisor that is given, or else the sum of the weights, or else 1.
fn divisor(matrix: &ConvolveMatrix) -> f32 {
    if let Some(divisor) = matrix.divisor
        && divisor.abs() > MIN_DIVISOR
    {
        return divisor;
    }
    let sum: f32 = matrix.kernel.iter().sum();
    if sum.abs() > MIN_DIVISOR { sum } else { 1.0 }
}
