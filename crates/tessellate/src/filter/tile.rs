//! The tile primitive, which repeats the region of its input.

use spritekiln_vector::internal::FilterStep;
use spritekiln_vector::internal::filters::Input;

use super::request::Request;
use super::{FilterPlanner, StepResult};
use crate::Kernel;
use crate::kernel::TileParameters;

impl FilterPlanner<'_, '_> {
    pub(super) fn tile(&mut self, step: &FilterStep, request: Request) -> StepResult {
        let region = match step.inputs.first() {
            Some(Input::Result(index)) => self.filter.steps[*index].region,
            _ => self.filter.region,
        };
        // The cell is not rounded to whole pixels, since that error would add up from cell to cell.
        let cell = region.transformed(self.grid.from_layer);
        let request = request.at_full_resolution();
        let Some(source) = self.nth_input(step, 0, request.with_area(cell))? else { return Ok(None) };
        let kernel = Kernel::Tile(TileParameters { cell_origin: cell.min, cell_size: cell.size() });
        self.add_pass(kernel, [Some(source), None], Request { is_linear: source.is_linear, ..request })
    }
}
