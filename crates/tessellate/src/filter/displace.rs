//! The displacement map, which moves each pixel of one input by the colour of another.

use glam::Vec2;
use spritekiln_vector::internal::FilterStep;
use spritekiln_vector::internal::filters::DisplacementMap;

use super::request::Request;
use super::{FilterPlanner, StepResult};
use crate::Kernel;
use crate::kernel::DisplaceParameters;

impl FilterPlanner<'_, '_> {
    pub(super) fn displace(
        &mut self,
        step: &FilterStep,
        map: &DisplacementMap,
        request: Request,
    ) -> StepResult {
        let request = request.at_full_resolution();
        let scale = self.grid.length(Vec2::splat(map.scale));
        // A pixel moves by up to half the scale, and is then read between two texels.
        let reach = scale.abs() / 2.0 + 1.0;
        let Some(source) = self.nth_input(step, 0, request.expanded(reach))? else { return Ok(None) };
        let map_input = self.nth_input(step, 1, request)?;
        let map_input = self.in_color_space(map_input, request.is_linear)?;
        let kernel = Kernel::Displace(DisplaceParameters {
            scale,
            x_channel: map.x_channel as u32,
            y_channel: map.y_channel as u32,
        });
        // Only the map is read in the step's colour space. The pixels that move stay in their own.
        self.add_pass(kernel, [Some(source), map_input], Request { is_linear: source.is_linear, ..request })
    }
}
