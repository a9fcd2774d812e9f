//! Effects that fetch pixels from elsewhere in their input.

use glam::{UVec2, Vec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::FilterStep;
use spritekiln_vector::internal::filters::{
    ConvolveMatrix, DisplacementMap, EdgeMode, Input, Morphology, MorphologyOperator,
};

use super::{Demand, Outcome, Run};
use crate::{Kernel, pair};

impl Run<'_, '_> {
    fn input_region(&self, step: &FilterStep) -> Rect {
        self.region_of(step.inputs.first().copied().unwrap_or(Input::SourceGraphic))
    }

    pub(super) fn morphology(
        &mut self,
        step: &FilterStep,
        morphology: &Morphology,
        demand: Demand,
    ) -> Outcome {
        let region = self.region_of(Input::SourceGraphic);
        let radius = self.grid.length([morphology.radius_x, morphology.radius_y]).min(region.size());
        if radius.min_element() <= 0.0 {
            return self.nth_input(step, 0, demand);
        }
        let demand = demand.at_full_resolution();
        let source = self.plain_input(step, demand.expanded(radius.ceil()), false)?;
        let dilates = f32::from(morphology.operator == MorphologyOperator::Dilate);
        let parameters = |axis: usize| {
            vec![pair(Vec2::AXES[axis], Vec2::new(radius[axis], dilates)), pair(region.min, region.max)]
        };
        let rows = demand.expanded(Vec2::Y * radius.ceil()).within(region);
        let across = self.effect(Kernel::Morphology, [source, None], parameters(0), rows)?;
        self.effect(Kernel::Morphology, [across, None], parameters(1), demand)
    }

    pub(super) fn convolve(&mut self, step: &FilterStep, matrix: &ConvolveMatrix, demand: Demand) -> Outcome {
        let order = UVec2::new(matrix.order_x, matrix.order_y);
        let middle = (order / 2).as_ivec2();
        let target =
            Vec2::new(matrix.target_x.unwrap_or(middle.x) as f32, matrix.target_y.unwrap_or(middle.y) as f32);
        let is_valid = matrix.kernel.len() as u64 == u64::from(order.x) * u64::from(order.y)
            && target.min_element() >= 0.0
            && target.cmplt(order.as_vec2()).all();
        if !is_valid {
            return self.nth_input(step, 0, demand);
        }
        let (demand, region) = (demand.at_full_resolution(), self.input_region(step));
        let needed = match matrix.edge_mode {
            EdgeMode::Wrap => Demand { area: region, ..demand },
            _ => demand.expanded(order.as_vec2()),
        };
        let source = self.plain_input(step, needed, false)?;
        let sum: f32 = matrix.kernel.iter().sum();
        let divisor =
            matrix.divisor.into_iter().chain([sum]).find(|divisor| divisor.abs() > 1e-6).unwrap_or(1.0);
        let mut parameters = vec![
            pair(order.as_vec2(), target),
            pair(region.min, region.max),
            [matrix.bias, f32::from(matrix.edge_mode as u8), f32::from(matrix.preserve_alpha), 0.0],
        ];
        parameters.extend(matrix.kernel.iter().rev().map(|weight| [weight / divisor; 4]));
        self.effect(Kernel::Convolve, [source, None], parameters, demand)
    }

    pub(super) fn displace(&mut self, step: &FilterStep, map: &DisplacementMap, demand: Demand) -> Outcome {
        let (demand, scale) = (demand.at_full_resolution(), self.grid.length([map.scale; 2]));
        let Some(source) = self.nth_input(step, 0, demand.expanded(scale.abs() / 2.0 + 1.0))? else {
            return Ok(None);
        };
        let channels = Vec2::new(f32::from(map.x_channel as u8), f32::from(map.y_channel as u8));
        // Only the map is read in the step's colour space.
        let parameters = vec![pair(scale, channels), [f32::from(demand.is_linear); 4]];
        let inputs = [Some(source), self.nth_input(step, 1, demand)?];
        self.effect(Kernel::Displace, inputs, parameters, Demand { is_linear: source.is_linear, ..demand })
    }

    pub(super) fn tile(&mut self, step: &FilterStep, demand: Demand) -> Outcome {
        let cell = match step.inputs.first() {
            Some(Input::Result(index)) => self.filter.steps[*index].region,
            _ => self.filter.region,
        };
        // The period is exact, or the error of whole pixels would add up from cell to cell.
        let (demand, cell) = (demand.at_full_resolution(), cell.transformed(self.grid.from_layer));
        let Some(source) = self.nth_input(step, 0, Demand { area: cell, ..demand })? else { return Ok(None) };
        let parameters = vec![pair(cell.min, cell.size())];
        self.effect(
            Kernel::Tile,
            [Some(source), None],
            parameters,
            Demand { is_linear: source.is_linear, ..demand },
        )
    }
}
