//! Plans filters. [`FilterPlanner::plan_primitive`] leads to the file of each primitive.
//!
//! `simplify` first finds the steps that need no pass. `paint` then pulls work from the last step: each asks its
//! inputs for just the area that it needs, and at just the resolution. A tile thus gets the same pixels as its
//! neighbour along their border.

mod blur;
pub mod color;
mod composite;
mod convolve;
mod displace;
mod grid;
mod lighting;
mod morphology;
mod paint;
mod passes;
pub mod reach;
mod request;
mod silhouette;
mod simplify;
mod tile;
mod turbulence;

use glam::{Affine2, Vec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::filters::{Input, Primitive};
use spritekiln_vector::internal::{Filter, FilterStep, Layer, Node, PixelRect};

use self::grid::Grid;
use self::paint::Destination;
use self::passes::Conversion;
use self::request::Request;
use self::simplify::{Operation, SimpleStep, simplify};
use crate::planner::Planner;
use crate::planner::canvas::Canvas;
use crate::{FilterInput, Kernel, PlanError, Tint};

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
    /// Where the layer's children can paint, in the layer's units.
    source_bounds: Rect,
    /// One for each step of the filter.
    simple_steps: Vec<SimpleStep>,
    answered: Vec<Answered>,
    conversions: Vec<Conversion>,
}

impl<'a> Planner<'a> {
    /// A canvas whose items show the filter's result. None of them has a blend mode.
    pub fn paint_filtered(
        &mut self,
        layer: &'a Layer,
        filter: &'a Filter,
        transform: Affine2,
        window: PixelRect,
    ) -> Result<Canvas<'a>, PlanError> {
        let canvas = Canvas::new(window);
        let Some(grid) = Grid::new(filter, transform, self.supersampling) else { return Ok(canvas) };
        let Some(last_step) = filter.steps.len().checked_sub(1) else { return Ok(canvas) };
        let source_bounds = layer.content_bounds();
        let smooth_deviation = blur::SMOOTH_SIGMA * grid.atlas_pixel / grid.length(Vec2::ONE);
        let mut filter_planner = FilterPlanner {
            planner: self,
            filter,
            children: &layer.children,
            grid,
            source_bounds,
            simple_steps: simplify(filter, source_bounds, smooth_deviation),
            answered: Vec::new(),
            conversions: Vec::new(),
        };
        let mut destination = Destination { canvas, transform, opened_steps: 0 };
        filter_planner.paint(Input::Result(last_step), filter.region, &mut destination)?;
        Ok(destination.canvas)
    }
}

impl<'a> FilterPlanner<'_, 'a> {
    fn plan_step(&mut self, index: usize, mut request: Request) -> StepResult {
        let step = &self.filter.steps[index];
        let SimpleStep { operation, is_smooth, .. } = self.simple_steps[index].clone();
        request.is_linear = step.is_linear;
        // A blur chooses its own resolution, since its input has detail.
        if is_smooth && !matches!(step.primitive, Primitive::GaussianBlur(_)) && self.takes_a_pass(index) {
            request.texel_size = request.texel_size.max(Vec2::splat(self.grid.atlas_pixel));
        }
        match operation {
            Operation::Stack(inputs) => self.stack(&inputs, request),
            Operation::Tint(input, tint) => Ok(self.input(input, request)?.map(|image| image.tinted(tint))),
            Operation::Harden(tint, gain) => {
                let Some(outlines) = silhouette::outlines(self.children, gain) else {
                    return self.plan_primitive(step, request);
                };
                let transform = self.to_texels(request);
                let mut canvas = Canvas::new(request.window());
                let items = outlines
                    .into_iter()
                    .filter_map(|placed| silhouette::item(placed, transform, request.window()));
                canvas.items.extend(items);
                Ok(self.add_canvas(canvas, request)?.map(|image| image.tinted(tint)))
            }
            Operation::Primitive => self.plan_primitive(step, request),
        }
    }

    fn takes_a_pass(&self, index: usize) -> bool {
        match &self.simple_steps[index].operation {
            Operation::Stack(inputs) => inputs.len() > 1,
            Operation::Tint(..) => false,
            _ => !matches!(self.filter.steps[index].primitive, Primitive::Offset(_)),
        }
    }

    fn plan_primitive(&mut self, step: &'a FilterStep, request: Request) -> StepResult {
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
            Primitive::Merge(_) => self.stack(&step.inputs, request),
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
        if input == Input::SourceAlpha {
            return Ok(self.input(Input::SourceGraphic, request)?.map(|source| source.tinted(Tint::BLACK)));
        }
        let region = self.region_of(input);
        let request = request.within(region).within(self.extent_of(input));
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
            Input::Result(index) => self.plan_step(index, request)?,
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

    /// Where an input can paint, in pixels of the grid.
    fn extent_of(&self, input: Input) -> Rect {
        let extent = match input {
            Input::Result(index) => self.simple_steps[index].extent,
            Input::SourceGraphic | Input::SourceAlpha => self.source_bounds,
        };
        if extent.is_empty() { extent } else { self.grid.rect(extent).expanded(Vec2::ONE) }
    }

    /// The whole pixels that an input is cut to.
    fn region_of(&self, input: Input) -> Rect {
        let region = match input {
            Input::Result(index) => self.filter.steps[index].region.intersection(self.filter.region),
            _ => self.filter.region,
        };
        self.grid.rect(region)
    }

    /// From the layer to the texels that answer a request.
    fn to_texels(&self, request: Request) -> Affine2 {
        Affine2::from_scale(request.texel_size.recip()) * self.grid.from_layer
    }

    fn draw(&mut self, nodes: &'a [Node], request: Request) -> StepResult {
        let canvas = self.planner.paint_canvas(nodes, self.to_texels(request), request.window())?;
        self.add_canvas(canvas, request)
    }

    fn add_canvas(&mut self, canvas: Canvas<'a>, request: Request) -> StepResult {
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
        self.add_converting_pass(kernel, [first, second], request)
    }
}
