//! Plans filters. [`FilterPlanner::plan_step`] leads to the file of each primitive.
//!
//! Work is pulled from the last step: each asks its inputs for just the area that it needs, and at
//! just the resolution. A tile thus gets the same pixels as its neighbour along their border.

mod blur;
mod color;
mod composite;
mod convolve;
mod displace;
mod grid;
mod lighting;
mod morphology;
mod request;
mod tile;
mod turbulence;

use glam::{Affine2, Vec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::filters::{Input, Primitive};
use spritekiln_vector::internal::{Filter, FilterStep, Layer, Node, PixelRect};

use self::grid::Grid;
use self::request::{Request, grid_area};
use crate::planner::canvas::{Canvas, PaintItem};
use crate::planner::{PendingContent, Planner};
use crate::{FilterInput, FilterPass, Kernel, PlanError, Shading, SurfaceContent};

/// What a step gives. `None` is an image that is clear everywhere.
type StepResult = Result<Option<FilterInput>, PlanError>;

/// Which channels of an input a pass reads.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Channels {
    All,
    AlphaOnly,
}

/// A request that has been planned already, so that steps which share an input share its surface.
struct Answered {
    input: Input,
    request: Request,
    result: Option<FilterInput>,
}

/// Plans one filter for one window.
struct FilterPlanner<'p, 'a> {
    planner: &'p mut Planner<'a>,
    filter: &'a Filter,
    children: &'a [Node],
    grid: Grid,
    /// Where the layer's children can paint, in pixels of the grid.
    source_extent: Rect,
    /// Where each step can paint.
    step_extents: Vec<Rect>,
    answered: Vec<Answered>,
}

impl<'a> Planner<'a> {
    /// A canvas with one item that shows the filter's result, or with none if that is clear.
    pub fn paint_filtered(
        &mut self,
        layer: &'a Layer,
        filter: &'a Filter,
        transform: Affine2,
        window: PixelRect,
    ) -> Result<Canvas<'a>, PlanError> {
        let mut canvas = Canvas::new(window);
        let Some(grid) = Grid::new(filter, transform, self.supersampling) else { return Ok(canvas) };
        let Some(last_step) = filter.steps.len().checked_sub(1) else { return Ok(canvas) };
        let content = layer.content_bounds();
        let on_grid = |area: Rect| if area.is_empty() { area } else { grid.rect(area).expanded(Vec2::ONE) };
        let mut filter_planner = FilterPlanner {
            planner: self,
            filter,
            children: &layer.children,
            grid,
            source_extent: on_grid(content),
            step_extents: filter.extents(content).into_iter().map(on_grid).collect(),
            answered: Vec::new(),
        };
        let mut area = window.to_rect().transformed(grid.from_canvas);
        if !grid.is_aligned() {
            // The canvas then reads between the grid's pixels, which takes one more on each side.
            area = area.expanded(Vec2::ONE);
        }
        let request = Request { area, texel_size: Vec2::ONE, is_linear: false };
        if let Some(result) = filter_planner.input(Input::Result(last_step), request)? {
            let shading = Shading::Filtered {
                result,
                to_filter: grid.from_canvas,
                is_on_atlas_grid: grid.is_atlas_grid,
            };
            canvas.items.push(PaintItem::quad(window, shading));
        }
        Ok(canvas)
    }
}

impl<'a> FilterPlanner<'_, 'a> {
    fn plan_step(&mut self, step: &'a FilterStep, request: Request) -> StepResult {
        match &step.primitive {
            Primitive::Image(image) => self.draw(std::slice::from_ref(image), request),
            Primitive::Offset(offset) => {
                self.offset(Vec2::new(offset.dx, offset.dy), request, |planner, moved| {
                    planner.nth_input(step, 0, moved)
                })
            }
            Primitive::GaussianBlur(blur) => {
                self.blur(step, Vec2::new(blur.std_dev_x, blur.std_dev_y), request, Channels::All)
            }
            Primitive::DropShadow(shadow) => self.drop_shadow(step, shadow, request),
            Primitive::Flood(flood) => self.flood(flood, request),
            Primitive::Merge(_) => self.merge(step, request),
            Primitive::Composite(parameters) => {
                self.per_pixel(step, composite::kernel(&parameters.operator), request)
            }
            Primitive::Blend(blend) => self.per_pixel(step, composite::blend_kernel(blend), request),
            Primitive::ColorMatrix(matrix) => self.per_pixel(step, color::matrix_kernel(matrix), request),
            Primitive::ComponentTransfer(functions) => {
                self.per_pixel(step, color::transfer_kernel(functions), request)
            }
            Primitive::Morphology(morphology) => self.morphology(step, morphology, request),
            Primitive::ConvolveMatrix(convolution) => self.convolve(step, convolution, request),
            Primitive::DisplacementMap(map) => self.displace(step, map, request),
            Primitive::Tile(_) => self.tile(step, request),
            Primitive::DiffuseLighting(light) => self.lighting(step, light.into(), request),
            Primitive::SpecularLighting(light) => self.lighting(step, light.into(), request),
            Primitive::Turbulence(noise) => {
                let kernel = turbulence::kernel(noise, step.region, self.grid);
                self.add_pass(kernel, [None, None], request.at_full_resolution())
            }
        }
    }

    /// Plans the layer's children or an earlier step, unless an earlier request has covered this one.
    fn input(&mut self, input: Input, request: Request) -> StepResult {
        self.planner.count_pass()?;
        let extent = match input {
            Input::SourceAlpha => {
                let source = self.input(Input::SourceGraphic, request)?;
                return Ok(source.map(|source| FilterInput { is_alpha_only: true, ..source }));
            }
            Input::SourceGraphic => self.source_extent,
            Input::Result(index) => self.step_extents[index],
        };
        let region = self.region_of(input);
        let request = request.within(region).within(extent);
        if request.area.is_empty() {
            return Ok(None);
        }
        let earlier = self.answered.iter().find(|earlier| {
            earlier.input == input
                && earlier.request.texel_size == request.texel_size
                && earlier.request.area.encloses(request.area)
        });
        if let Some(earlier) = earlier {
            return Ok(earlier.result);
        }
        let unclipped = match input {
            Input::Result(index) => {
                let step = &self.filter.steps[index];
                self.plan_step(step, Request { is_linear: step.is_linear, ..request })?
            }
            _ => self.draw(self.children, request)?,
        };
        let clipped =
            unclipped.map(|result| FilterInput { clip: result.clip.intersection(region), ..result });
        let result = clipped.filter(|result| !result.clip.is_empty());
        self.answered.push(Answered { input, request, result });
        Ok(result)
    }

    fn nth_input(&mut self, step: &FilterStep, position: usize, request: Request) -> StepResult {
        match step.inputs.get(position) {
            Some(input) => self.input(*input, request),
            None => Ok(None),
        }
    }

    /// A step's first input, with texels that can be read as they are stored. Kernels that read many texels for
    /// each pixel use it, so that any shift, clip or conversion is paid for once.
    fn resolved_input(&mut self, step: &FilterStep, request: Request, channels: Channels) -> StepResult {
        let Some(mut input) = self.nth_input(step, 0, request.footprint())? else { return Ok(None) };
        input.is_alpha_only |= channels == Channels::AlphaOnly;
        let stored = grid_area(self.planner.surfaces[input.surface].window, input.texel_size);
        let is_resolved = input.texel_size == request.texel_size
            && input.shift == Vec2::ZERO
            && input.clip.encloses(stored)
            && (input.is_alpha_only || input.is_linear == request.is_linear);
        if is_resolved {
            return Ok(Some(input));
        }
        let painted =
            stored.translated(input.shift).expanded(input.texel_size / 2.0).intersection(input.clip);
        self.add_pass(composite::over_kernel(), [Some(input), None], request.within(painted))
    }

    /// The whole pixels that an input is cut to.
    fn region_of(&self, input: Input) -> Rect {
        let region = match input {
            Input::Result(index) => self.filter.steps[index].region.intersection(self.filter.region),
            _ => self.filter.region,
        };
        self.grid.rect(region)
    }

    fn draw(&mut self, nodes: &'a [Node], request: Request) -> StepResult {
        let transform = Affine2::from_scale(request.texel_size.recip()) * self.grid.from_layer;
        let canvas = self.planner.paint_canvas(nodes, transform, request.window())?;
        if canvas.items.is_empty() {
            return Ok(None);
        }
        let surface = self.planner.add_canvas(canvas)?;
        Ok(Some(Request { is_linear: false, ..request }.answered_by(surface)))
    }

    /// Moves what `plan_input` gives by `distance`, in the layer's units. That takes no pass.
    fn offset(
        &mut self,
        distance: Vec2,
        request: Request,
        plan_input: impl FnOnce(&mut Self, Request) -> StepResult,
    ) -> StepResult {
        let shift = self.grid.length(distance);
        let before_shift = request.with_area(request.footprint().area.translated(-shift));
        let Some(input) = plan_input(self, before_shift)? else { return Ok(None) };
        Ok(Some(FilterInput { shift: input.shift + shift, clip: input.clip.translated(shift), ..input }))
    }

    /// Plans a kernel in which a pixel depends only on the same pixel of the inputs.
    fn per_pixel(&mut self, step: &FilterStep, kernel: Kernel, request: Request) -> StepResult {
        let first = self.nth_input(step, 0, request.footprint())?;
        let second = self.nth_input(step, 1, request.footprint())?;
        self.add_pass(kernel, [first, second], request)
    }

    fn add_pass(&mut self, kernel: Kernel, inputs: [Option<FilterInput>; 2], request: Request) -> StepResult {
        let window = request.window();
        if window.is_empty() {
            return Ok(None);
        }
        let pass =
            FilterPass { kernel, inputs, texel_size: request.texel_size, is_linear: request.is_linear };
        let surface =
            self.planner.add_surface(window, PendingContent::Ready(SurfaceContent::FilterPass(pass)))?;
        Ok(Some(request.answered_by(surface)))
    }
}
