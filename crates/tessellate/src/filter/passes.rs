//! Adds the passes of a filter, and brings their inputs into the form that a kernel reads.

use glam::Vec2;
use spritekiln_vector::Rect;
use spritekiln_vector::internal::{FilterStep, PixelRect};

use super::request::{Request, grid_area};
use super::{Channels, FilterPlanner, StepResult};
use crate::planner::PendingContent;
use crate::{FilterInput, FilterPass, Kernel, PlanError, SurfaceContent, SurfaceId, Tint};

/// A surface, and its copy in the other colour space.
pub(super) struct Conversion {
    original: SurfaceId,
    converted: SurfaceId,
}

impl FilterPlanner<'_, '_> {
    /// The inputs must be in the colour space that the kernel reads them in.
    pub(super) fn add_pass(
        &mut self,
        kernel: Kernel,
        inputs: [Option<FilterInput>; 2],
        request: Request,
    ) -> StepResult {
        let window = request.window();
        if window.is_empty() {
            return Ok(None);
        }
        let pass =
            FilterPass { kernel, inputs, texel_size: request.texel_size, is_linear: request.is_linear };
        Ok(Some(request.answered_by(self.add_surface(window, pass)?)))
    }

    /// The same, but it first brings the inputs into the request's colour space.
    pub(super) fn add_converting_pass(
        &mut self,
        kernel: Kernel,
        inputs: [Option<FilterInput>; 2],
        request: Request,
    ) -> StepResult {
        let first = self.in_color_space(inputs[0], request.is_linear)?;
        let second = self.in_color_space(inputs[1], request.is_linear)?;
        self.add_pass(kernel, [first, second], request)
    }

    pub(super) fn in_color_space(&mut self, input: Option<FilterInput>, is_linear: bool) -> StepResult {
        let Some(input) = input else { return Ok(None) };
        // A tint is converted once, and not for each texel.
        if input.is_linear == is_linear || input.tint.is_some() {
            return Ok(Some(FilterInput { is_linear, ..input }));
        }
        if let Some(earlier) = self.conversions.iter().find(|earlier| earlier.original == input.surface) {
            return Ok(Some(FilterInput { surface: earlier.converted, is_linear, ..input }));
        }
        let as_stored = FilterInput { shift: Vec2::ZERO, clip: FilterInput::NO_CLIP, ..input };
        let pass = FilterPass {
            kernel: copy_kernel(as_stored, is_linear),
            inputs: [Some(as_stored), None],
            texel_size: input.texel_size,
            is_linear,
        };
        let surface = self.add_surface(self.planner.surfaces[input.surface].window, pass)?;
        self.conversions.push(Conversion { original: input.surface, converted: surface });
        Ok(Some(FilterInput { surface, is_linear, ..input }))
    }

    /// A step's first input, with texels that can be read as they are stored. Kernels that read many texels for
    /// each pixel use it, so that any shift, clip or conversion is paid for once.
    pub(super) fn resolved_input(
        &mut self,
        step: &FilterStep,
        request: Request,
        channels: Channels,
    ) -> StepResult {
        let Some(mut input) = self.nth_input(step, 0, request.footprint())? else { return Ok(None) };
        if channels == Channels::AlphaOnly {
            input = input.tinted(Tint::BLACK);
        }
        self.resolved(input, request)
    }

    /// The same for an input that is planned already.
    pub(super) fn resolved(&mut self, input: FilterInput, request: Request) -> StepResult {
        let tint = input.tint;
        let is_linear = request.is_linear;
        let is_resolved = input.texel_size == request.texel_size
            && input.shift == Vec2::ZERO
            && input.clip.encloses(self.stored_area(input))
            && (tint.is_some() || input.is_linear == is_linear);
        if is_resolved {
            return Ok(Some(FilterInput { is_linear, ..input }));
        }
        // A tint can wait, so the copy needs only the shape.
        let copied = FilterInput { tint: tint.and(Some(Tint::BLACK)), ..input };
        let request =
            Request { is_linear: is_linear && tint.is_none(), ..request.within(self.painted_by(input)) };
        let copy = self.add_pass(copy_kernel(copied, request.is_linear), [Some(copied), None], request)?;
        Ok(copy.map(|copy| FilterInput { tint, is_linear, ..copy }))
    }

    /// Where an input is not clear, in pixels of the grid.
    pub(super) fn painted_by(&self, input: FilterInput) -> Rect {
        // Reading between texels spreads them by half of one.
        self.stored_area(input)
            .translated(input.shift)
            .expanded(input.texel_size / 2.0)
            .intersection(input.clip)
    }

    pub(super) fn stored_area(&self, input: FilterInput) -> Rect {
        grid_area(self.planner.surfaces[input.surface].window, input.texel_size)
    }

    fn add_surface(&mut self, window: PixelRect, pass: FilterPass) -> Result<SurfaceId, PlanError> {
        self.planner.add_surface(window, PendingContent::Ready(SurfaceContent::FilterPass(Box::new(pass))))
    }
}

fn copy_kernel(input: FilterInput, to_linear: bool) -> Kernel {
    if input.tint.is_some() || input.is_linear == to_linear {
        Kernel::Copy
    } else if to_linear {
        Kernel::ToLinear
    } else {
        Kernel::ToSrgb
    }
}
