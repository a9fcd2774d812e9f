//! Gaussian blur, as one pass along each axis, and the drop shadow that is built on it.
//!
//! A wide blur draws its input smaller, so no pixel ever takes more than about 70 taps.

use glam::Vec2;
use spritekiln_vector::internal::filters::DropShadow;
use spritekiln_vector::internal::{BLUR_REACH, FilterStep};

use super::request::{Request, grid_area};
use super::{Channels, FilterPlanner, StepResult, color, composite};
use crate::Kernel;
use crate::kernel::BlurParameters;

/// The input is halved until the standard deviation is under this many texels.
const MAX_SIGMA: f32 = 12.0;
/// From this deviation on, the result is smooth enough to be kept at half the resolution.
const HALVING_SIGMA: f32 = 6.0;
/// Under this deviation, no neighbour gets any weight.
const MIN_SIGMA: f32 = 0.25;
/// A larger deviation, in pixels, looks the same and could overflow.
const MAX_DEVIATION: f32 = 1e8;

impl FilterPlanner<'_, '_> {
    /// `deviation` is the standard deviation in the layer's units.
    pub(super) fn blur(
        &mut self,
        step: &FilterStep,
        deviation: Vec2,
        request: Request,
        channels: Channels,
    ) -> StepResult {
        let deviation = self.grid.length(deviation).clamp(Vec2::ZERO, Vec2::splat(MAX_DEVIATION));
        let texel_size = (deviation / MAX_SIGMA).map(power_of_two_above).max(request.texel_size);
        let sigma = deviation / texel_size;
        let stride = sigma.map(|sigma| if sigma >= HALVING_SIGMA { 2.0 } else { 1.0 });
        let reach = sigma.map(|sigma| if sigma < MIN_SIGMA { 0.0 } else { (sigma * BLUR_REACH).ceil() });

        let output = Request { texel_size: texel_size * stride, ..request };
        let needed = Request { texel_size, ..output.footprint().expanded(reach * texel_size) };
        let Some(mut image) = self.resolved_input(step, needed, channels)? else { return Ok(None) };
        for axis in 0..2 {
            if reach[axis] <= 0.0 {
                continue;
            }
            let mut pass = output;
            if axis == 0 && reach.y > 0.0 {
                // The first pass makes only the rows that the second will read and that hold anything.
                let stored = grid_area(self.planner.surfaces[image.surface].window, texel_size);
                pass.texel_size.y = texel_size.y;
                pass.area.min.y = needed.area.min.y.max(stored.min.y);
                pass.area.max.y = needed.area.max.y.min(stored.max.y);
            }
            let kernel = blur_kernel(Vec2::AXES[axis], sigma[axis], reach[axis], stride[axis]);
            let Some(blurred) = self.add_pass(kernel, [Some(image), None], pass)? else { return Ok(None) };
            image = blurred;
        }
        Ok(Some(image))
    }

    pub(super) fn drop_shadow(
        &mut self,
        step: &FilterStep,
        shadow: &DropShadow,
        request: Request,
    ) -> StepResult {
        let deviation = Vec2::new(shadow.std_dev_x, shadow.std_dev_y);
        let shape = self.offset(Vec2::new(shadow.dx, shadow.dy), request.footprint(), |planner, moved| {
            planner.blur(step, deviation, moved, Channels::AlphaOnly)
        })?;
        let source = self.nth_input(step, 0, request.footprint())?;
        let color = color::premultiplied(shadow.color.with_opacity(shadow.opacity), request);
        self.add_pass(composite::over_shadow_kernel(color), [source, shape], request)
    }
}

fn power_of_two_above(number: f32) -> f32 {
    (number.log2().floor() + 1.0).exp2()
}

/// Lengths are in texels of the input.
fn blur_kernel(axis: Vec2, sigma: f32, reach: f32, stride: f32) -> Kernel {
    let falloff = -0.5 / sigma.powi(2);
    // With a stride of two, the middle of a result lies between two taps.
    let radius = reach - (stride - 1.0) / 2.0;
    let distances = (0..=(radius * 2.0) as u32).map(|tap| tap as f32 - radius);
    let total_weight: f32 = distances.map(|distance| (distance * distance * falloff).exp()).sum();
    Kernel::Blur(BlurParameters { axis, radius, stride, falloff, normalization: total_weight.recip() })
}
