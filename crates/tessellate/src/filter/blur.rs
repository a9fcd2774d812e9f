//! Gaussian blur, as one pass along each axis.
//!
//! A wide blur draws its input smaller, so no pixel ever takes more than about 70 taps.

use glam::Vec2;
use spritekiln_vector::internal::filters::DropShadow;
use spritekiln_vector::internal::{BLUR_REACH, FilterStep};

use super::{Demand, Outcome, Run, recolor};
use crate::{Kernel, Picture};

/// The input is halved until the standard deviation is under this many texels.
const WIDEST: f32 = 12.0;
/// From this deviation on, the result is smooth enough to be kept at half the resolution.
const SMOOTH: f32 = 6.0;
/// Under this, no neighbour gets any weight.
const NARROWEST: f32 = 0.25;

impl Run<'_, '_> {
    pub(super) fn blur(
        &mut self,
        step: &FilterStep,
        deviation: [f32; 2],
        demand: Demand,
        is_alpha_only: bool,
    ) -> Outcome {
        let deviation = self.grid.length(deviation).clamp(Vec2::ZERO, Vec2::splat(1e8));
        let texel = (deviation / WIDEST).map(|excess| (excess.log2().floor() + 1.0).exp2()).max(demand.texel);
        let sigma = deviation / texel;
        let stride = sigma.map(|sigma| if sigma >= SMOOTH { 2.0 } else { 1.0 });
        let reach = sigma.map(|sigma| if sigma < NARROWEST { 0.0 } else { (sigma * BLUR_REACH).ceil() });

        let output = Demand { texel: texel * stride, ..demand };
        let input = Demand { texel, ..output.footprint().expanded(reach * texel) };
        let Some(mut picture) = self.plain_input(step, input, is_alpha_only)? else { return Ok(None) };
        for axis in (0..2).filter(|&axis| reach[axis] > 0.0) {
            let mut pass = output;
            if axis == 0 && reach.y > 0.0 {
                // The first pass makes only the rows that the second will read and that hold anything.
                let rows = self.planner.surfaces[picture.surface].window.to_rect();
                pass.texel.y = texel.y;
                pass.area.min.y = input.area.min.y.max(rows.min.y * texel.y);
                pass.area.max.y = input.area.max.y.min(rows.max.y * texel.y);
            }
            let direction = Vec2::AXES[axis];
            let falloff = -0.5 / sigma[axis].powi(2);
            // With a stride of two, the middle of a result lies between two taps.
            let outermost = reach[axis] - (stride[axis] - 1.0) / 2.0;
            let distances = (0..=(outermost * 2.0) as u32).map(|tap| tap as f32 - outermost);
            let total: f32 = distances.map(|distance| (distance * distance * falloff).exp()).sum();
            let parameters =
                vec![[direction.x, direction.y, outermost, stride[axis]], [falloff, total.recip(), 0.0, 0.0]];
            let Some(blurred) = self.effect(Kernel::Blur, [Some(picture), None], parameters, pass)? else {
                return Ok(None);
            };
            picture = blurred;
        }
        Ok(Some(picture))
    }

    pub(super) fn drop_shadow(&mut self, step: &FilterStep, shadow: &DropShadow, demand: Demand) -> Outcome {
        let shape: Option<Picture> =
            self.offset([shadow.dx, shadow.dy], demand.footprint(), |run, demand| {
                run.blur(step, [shadow.std_dev_x, shadow.std_dev_y], demand, true)
            })?;
        let source = self.nth_input(step, 0, demand.footprint())?;
        let color = recolor::premultiplied(shadow.color.with_opacity(shadow.opacity), demand.is_linear);
        self.effect(Kernel::Composite, [source, shape], recolor::over_shadow(color), demand)
    }
}
