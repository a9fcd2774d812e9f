//! Plans filters.
//!
//! Work is pulled from the last step: each asks its inputs for just the area that it needs, and at
//! just the resolution. A tile thus gets the same pixels as its neighbour along their border.

mod blur;
mod grid;
mod lighting;
mod neighbours;
mod recolor;
mod turbulence;

use glam::{Affine2, IVec2, Vec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::filters::{Input, Primitive};
use spritekiln_vector::internal::{Filter, FilterStep, Layer, Node, PixelRect};

use self::grid::Grid;
use crate::canvas::{Canvas, Item};
use crate::planner::{Planner, Recipe};
use crate::{Content, Effect, Kernel, Picture, PlanError, Shading};

/// `None` is a clear picture.
type Outcome = Result<Option<Picture>, PlanError>;

/// What is wanted of a step.
#[derive(Clone, Copy)]
struct Demand {
    /// In pixels of the filter's grid.
    area: Rect,
    /// The largest texel that is good enough. Always a power of two.
    texel: Vec2,
    is_linear: bool,
}

impl Demand {
    fn window(self) -> PixelRect {
        let covered =
            PixelRect::covering(Rect { min: self.area.min / self.texel, max: self.area.max / self.texel });
        // Reading between coarse texels takes a neighbour.
        let margin = IVec2::new(i32::from(self.texel.x > 1.0), i32::from(self.texel.y > 1.0));
        if covered.is_empty() { covered } else { covered.expanded(margin) }
    }

    /// All that the window's texels cover.
    fn footprint(self) -> Self {
        let window = self.window().to_rect();
        Self { area: Rect { min: window.min * self.texel, max: window.max * self.texel }, ..self }
    }

    fn expanded(self, margin: Vec2) -> Self {
        Self { area: self.area.expanded(margin), ..self }
    }

    fn within(self, area: Rect) -> Self {
        Self { area: self.area.intersection(area), ..self }
    }

    fn at_full_resolution(self) -> Self {
        Self { texel: Vec2::ONE, ..self.footprint() }
    }
}

/// One filter, being planned for one window.
struct Run<'p, 'a> {
    planner: &'p mut Planner<'a>,
    filter: &'a Filter,
    children: &'a [Node],
    grid: Grid,
    /// Where the layer and each step can paint, in grid pixels.
    source_extent: Rect,
    extents: Vec<Rect>,
    done: Vec<(Input, Demand, Option<Picture>)>,
}

impl<'a> Planner<'a> {
    pub fn paint_filtered(
        &mut self,
        layer: &'a Layer,
        filter: &'a Filter,
        transform: Affine2,
        window: PixelRect,
    ) -> Result<Canvas<'a>, PlanError> {
        let mut canvas = Canvas::new(window);
        let (Some(grid), Some(last)) =
            (Grid::new(filter, transform, self.supersampling), filter.steps.len().checked_sub(1))
        else {
            return Ok(canvas);
        };
        let content = layer.content_bounds();
        let extent = |area: Rect| if area.is_empty() { area } else { grid.rect(area).expanded(Vec2::ONE) };
        let mut run = Run {
            planner: self,
            filter,
            children: &layer.children,
            grid,
            source_extent: extent(content),
            extents: filter.extents(content).into_iter().map(extent).collect(),
            done: Vec::new(),
        };
        let area = window
            .to_rect()
            .transformed(grid.from_canvas)
            .expanded(Vec2::splat(f32::from(!grid.is_aligned())));
        if let Some(picture) =
            run.input(Input::Result(last), Demand { area, texel: Vec2::ONE, is_linear: false })?
        {
            let shading =
                Shading::Filtered { picture, to_filter: grid.from_canvas, is_blocky: grid.is_blocky };
            canvas.items.push(Item::quad(window, shading));
        }
        Ok(canvas)
    }
}

impl<'a> Run<'_, 'a> {
    fn input(&mut self, input: Input, demand: Demand) -> Outcome {
        self.planner.count_pass()?;
        let clip = self.region_of(input);
        let extent = match input {
            Input::SourceAlpha => {
                let source = self.input(Input::SourceGraphic, demand)?;
                return Ok(source.map(|picture| Picture { is_alpha_only: true, ..picture }));
            }
            Input::SourceGraphic => self.source_extent,
            Input::Result(index) => self.extents[index],
        };
        let demand = demand.within(clip).within(extent);
        if demand.area.is_empty() {
            return Ok(None);
        }
        let serves = |(other, met, _): &&(Input, Demand, Option<Picture>)| {
            *other == input && met.texel == demand.texel && met.area.encloses(demand.area)
        };
        if let Some((.., picture)) = self.done.iter().find(serves) {
            return Ok(*picture);
        }
        let picture = match input {
            Input::Result(index) => {
                let step = &self.filter.steps[index];
                self.step(step, Demand { is_linear: step.is_linear, ..demand })?
            }
            _ => self.draw(self.children, demand)?,
        };
        let picture = picture.map(|picture| Picture { clip: picture.clip.intersection(clip), ..picture });
        let picture = picture.filter(|picture| !picture.clip.is_empty());
        self.done.push((input, demand, picture));
        Ok(picture)
    }

    /// The whole pixels that an input is cut to.
    fn region_of(&self, input: Input) -> Rect {
        let region = match input {
            Input::Result(index) => self.filter.steps[index].region.intersection(self.filter.region),
            _ => self.filter.region,
        };
        self.grid.rect(region)
    }

    fn nth_input(&mut self, step: &FilterStep, position: usize, demand: Demand) -> Outcome {
        step.inputs.get(position).map_or(Ok(None), |input| self.input(*input, demand))
    }

    fn step(&mut self, step: &'a FilterStep, demand: Demand) -> Outcome {
        match &step.primitive {
            Primitive::Image(image) => self.draw(std::slice::from_ref(image), demand),
            Primitive::Offset(offset) => {
                self.offset([offset.dx, offset.dy], demand, |run, demand| run.nth_input(step, 0, demand))
            }
            Primitive::GaussianBlur(blur) => self.blur(step, [blur.std_dev_x, blur.std_dev_y], demand, false),
            Primitive::DropShadow(shadow) => self.drop_shadow(step, shadow, demand),
            Primitive::Flood(flood) => self.flood(flood, demand),
            Primitive::Merge(_) => self.merge(step, demand),
            Primitive::Composite(composite) => {
                self.pointwise(step, Kernel::Composite, recolor::composite(&composite.operator), demand)
            }
            Primitive::Blend(blend) => self.pointwise(step, Kernel::Blend, recolor::blend(blend), demand),
            Primitive::ColorMatrix(matrix) => {
                self.pointwise(step, Kernel::Matrix, recolor::matrix(matrix), demand)
            }
            Primitive::ComponentTransfer(functions) => {
                self.pointwise(step, Kernel::Transfer, recolor::table(functions), demand)
            }
            Primitive::Morphology(morphology) => self.morphology(step, morphology, demand),
            Primitive::ConvolveMatrix(convolution) => self.convolve(step, convolution, demand),
            Primitive::DisplacementMap(map) => self.displace(step, map, demand),
            Primitive::Tile(_) => self.tile(step, demand),
            Primitive::DiffuseLighting(light) => self.lighting(step, light.into(), demand),
            Primitive::SpecularLighting(light) => self.lighting(step, light.into(), demand),
            Primitive::Turbulence(noise) => {
                let parameters = turbulence::parameters(noise, step.region, self.grid);
                self.effect(Kernel::Turbulence, [None, None], parameters, demand.at_full_resolution())
            }
        }
    }

    fn draw(&mut self, nodes: &'a [Node], demand: Demand) -> Outcome {
        let transform = Affine2::from_scale(demand.texel.recip()) * self.grid.from_layer;
        let canvas = self.planner.paint_all(nodes, transform, demand.window())?;
        if canvas.items.is_empty() {
            return Ok(None);
        }
        Ok(Some(picture(self.planner.finish(canvas)?, Demand { is_linear: false, ..demand })))
    }

    /// Moving a picture takes no pass.
    fn offset(
        &mut self,
        by: [f32; 2],
        demand: Demand,
        input: impl FnOnce(&mut Self, Demand) -> Outcome,
    ) -> Outcome {
        let shift = self.grid.length(by);
        let moved = input(self, Demand { area: demand.footprint().area.translated(-shift), ..demand })?;
        Ok(moved.map(|picture| Picture {
            shift: picture.shift + shift,
            clip: picture.clip.translated(shift),
            ..picture
        }))
    }

    fn effect(
        &mut self,
        kernel: Kernel,
        inputs: [Option<Picture>; 2],
        parameters: Vec<[f32; 4]>,
        demand: Demand,
    ) -> Outcome {
        if demand.window().is_empty() {
            return Ok(None);
        }
        let effect = Effect { kernel, inputs, parameters, texel: demand.texel, is_linear: demand.is_linear };
        let surface = self.planner.add_surface(demand.window(), Recipe::Ready(Content::Effect(effect)))?;
        Ok(Some(picture(surface, demand)))
    }

    /// An input whose texels can be read as they are, for effects that read many for each pixel.
    fn plain_input(&mut self, step: &FilterStep, demand: Demand, is_alpha_only: bool) -> Outcome {
        let Some(mut picture) = self.nth_input(step, 0, demand.footprint())? else { return Ok(None) };
        picture.is_alpha_only |= is_alpha_only;
        let window = self.planner.surfaces[picture.surface].window.to_rect();
        let held = Rect { min: window.min * picture.texel, max: window.max * picture.texel };
        let is_plain = picture.texel == demand.texel
            && picture.shift == Vec2::ZERO
            && picture.clip.encloses(held)
            && (picture.is_alpha_only || picture.is_linear == demand.is_linear);
        if is_plain {
            return Ok(Some(picture));
        }
        let painted = held.translated(picture.shift).expanded(picture.texel / 2.0).intersection(picture.clip);
        self.effect(Kernel::Composite, [Some(picture), None], recolor::OVER.to_vec(), demand.within(painted))
    }
}

fn picture(surface: usize, demand: Demand) -> Picture {
    let everywhere = Rect { min: Vec2::splat(-1e9), max: Vec2::splat(1e9) };
    Picture {
        surface,
        texel: demand.texel,
        shift: Vec2::ZERO,
        clip: everywhere,
        is_linear: demand.is_linear,
        is_alpha_only: false,
    }
}
