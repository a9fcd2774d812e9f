//! Erosion and dilation, as one pass along each axis.

use glam::Vec2;
use spritekiln_vector::internal::FilterStep;
use spritekiln_vector::internal::filters::{Input, Morphology, MorphologyOperator};

use super::request::Request;
use super::{Channels, FilterPlanner, StepResult};
use crate::Kernel;
use crate::kernel::MorphologyParameters;

impl FilterPlanner<'_, '_> {
    pub(super) fn morphology(
        &mut self,
        step: &FilterStep,
        morphology: &Morphology,
        request: Request,
    ) -> StepResult {
        let region = self.region_of(Input::SourceGraphic);
        let radius = self.grid.length(Vec2::new(morphology.radius_x, morphology.radius_y)).min(region.size());
        if radius.min_element() <= 0.0 {
            return self.nth_input(step, 0, request);
        }
        let request = request.at_full_resolution();
        let source = self.resolved_input(step, request.expanded(radius.ceil()), Channels::All)?;
        let dilates = morphology.operator == MorphologyOperator::Dilate;
        let along_x = MorphologyParameters {
            axis: Vec2::X,
            radius: radius.x,
            dilates: dilates.into(),
            region: region.into(),
        };
        let along_y = MorphologyParameters { axis: Vec2::Y, radius: radius.y, ..along_x };
        let rows = request.expanded(Vec2::Y * radius.ceil()).within(region);
        let first_pass = self.add_pass(Kernel::Morphology(along_x), [source, None], rows)?;
        self.add_pass(Kernel::Morphology(along_y), [first_pass, None], request)
    }
}
