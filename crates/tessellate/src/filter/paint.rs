//! Paints a filter's result on a canvas.
//!
//! The last steps of most filters only put images over each other: a shadow, and then the art. Those images are
//! painted straight on the canvas, and the art as vectors, so only the smooth parts need surfaces.

use glam::{Affine2, Vec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::filters::{CompositeOperator, Input, Primitive};
use spritekiln_vector::internal::{Node, PixelRect};

use super::request::Request;
use super::simplify::Operation;
use super::{FilterPlanner, silhouette};
use crate::planner::canvas::{Canvas, PaintItem, PlacedOutline};
use crate::{FilterInput, PlanError, Shading, Tint};

/// Steps that share an input paint it once each, which multiplies along a chain. Past this many, the rest are
/// painted from surfaces, which are shared.
const MAX_OPENED_STEPS: u32 = 32;

/// Where a filter's result goes.
pub(super) struct Destination<'a> {
    pub canvas: Canvas<'a>,
    /// From the layer to the canvas's pixels.
    pub transform: Affine2,
    /// How many steps have been looked into, to paint their inputs.
    pub opened_steps: u32,
}

/// One shape, less an image: an inner shadow.
struct InnerShadow<'a> {
    shape: PlacedOutline<'a>,
    cut_away: Input,
}

impl<'a> FilterPlanner<'_, 'a> {
    /// Paints the part of an input that is inside `clip`, which is in the layer's units.
    pub(super) fn paint(
        &mut self,
        input: Input,
        clip: Rect,
        to: &mut Destination<'a>,
    ) -> Result<(), PlanError> {
        to.opened_steps += 1;
        if to.opened_steps > MAX_OPENED_STEPS {
            return self.paint_from_surface(input, clip, to);
        }
        let Input::Result(index) = input else { return self.paint_source(input, clip, to) };
        let step = &self.filter.steps[index];
        let clip = clip.intersection(step.region);
        match (self.simple_steps[index].operation.clone(), &step.primitive) {
            // The canvas blends in sRGB.
            (Operation::Stack(inputs), _) if !step.is_linear || inputs.len() < 2 => {
                inputs.into_iter().try_for_each(|input| self.paint(input, clip, to))
            }
            (Operation::Primitive, Primitive::DropShadow(shadow)) if !step.is_linear => {
                let request = self.request_for(to.canvas.window).within(self.extent_of(input));
                let image = self.shadow_alone(step, shadow, request)?;
                self.paint_image(image, clip, to)?;
                step.inputs.iter().take(1).try_for_each(|input| self.paint(*input, clip, to))
            }
            (Operation::Tint(tinted, tint), _) => match self.inner_shadow_item(tinted, tint, clip, to)? {
                Some(item) => self.planner.push(item, &mut to.canvas),
                None => self.paint_from_surface(input, clip, to),
            },
            _ => self.paint_from_surface(input, clip, to),
        }
    }

    fn paint_source(&mut self, input: Input, clip: Rect, to: &mut Destination<'a>) -> Result<(), PlanError> {
        // Children with blend modes must not see what is under the layer.
        let can_be_vectors = input == Input::SourceGraphic && !self.children.iter().any(Node::blends);
        let Some(window) = self.vector_window(clip, to).filter(|_| can_be_vectors) else {
            return self.paint_from_surface(input, clip, to);
        };
        let children = self.planner.paint_canvas(self.children, to.transform, window)?;
        children.items.into_iter().try_for_each(|item| self.planner.push(item, &mut to.canvas))
    }

    /// The pixels of the canvas to cut the layer's children to, if that can stand in for `clip`.
    fn vector_window(&self, clip: Rect, to: &Destination<'a>) -> Option<PixelRect> {
        if self.grid.is_upright {
            let clip = self.grid.rect(clip).transformed(self.grid.from_canvas.inverse());
            return Some(PixelRect::covering(clip).intersection(to.canvas.window));
        }
        clip.encloses(self.source_bounds).then_some(to.canvas.window)
    }

    /// An item that paints a tinted input on its own shape, if the input is an inner shadow.
    fn inner_shadow_item(
        &mut self,
        input: Input,
        tint: Tint,
        clip: Rect,
        to: &Destination<'a>,
    ) -> Result<Option<PaintItem<'a>>, PlanError> {
        let Some(shadow) = self.inner_shadow(input) else { return Ok(None) };
        let Some(window) = self.vector_window(clip, to) else { return Ok(None) };
        let Some(item) = silhouette::item(shadow.shape, to.transform, window) else { return Ok(None) };
        let Some(image) = self.input(shadow.cut_away, self.request_for(item.bounds))? else {
            return Ok(None);
        };
        // The shader takes the image from all of the tint, so the image cannot have an opacity of its own.
        if image.tint.is_some_and(|earlier| earlier.opacity != 1.0) {
            return Ok(None);
        }
        Ok(Some(PaintItem { shading: self.shading(image.tinted(tint), item.bounds, true), ..item }))
    }

    /// The parts of an input that is the silhouette of a lone shape, less another image.
    fn inner_shadow(&self, input: Input) -> Option<InnerShadow<'a>> {
        let Input::Result(index) = input else { return None };
        let step = &self.filter.steps[index];
        let Primitive::Composite(composite) = &step.primitive else { return None };
        let &[first, second] = step.inputs.as_slice() else { return None };
        let [whole, cut_away] = match composite.operator {
            CompositeOperator::Arithmetic { k1: 0.0, k2: -1.0, k3: 1.0, k4: 0.0 } => [second, first],
            CompositeOperator::Out => [first, second],
            _ => return None,
        };
        let Input::Result(whole) = whole else { return None };
        let Operation::Harden(_, gain) = self.simple_steps[whole].operation else { return None };
        let is_uncut =
            [index, whole].iter().all(|step| self.filter.steps[*step].region.encloses(self.filter.region));
        match silhouette::outlines(self.children, gain)?.as_slice() {
            &[shape] if is_uncut => Some(InnerShadow { shape, cut_away }),
            _ => None,
        }
    }

    fn paint_from_surface(
        &mut self,
        input: Input,
        clip: Rect,
        to: &mut Destination<'a>,
    ) -> Result<(), PlanError> {
        let image = self.input(input, self.request_for(to.canvas.window))?;
        self.paint_image(image, clip, to)
    }

    fn paint_image(
        &mut self,
        image: Option<FilterInput>,
        clip: Rect,
        to: &mut Destination<'a>,
    ) -> Result<(), PlanError> {
        let Some(mut image) = self.in_color_space(image, false)? else { return Ok(()) };
        image.clip = image.clip.intersection(self.grid.rect(clip));
        let painted = self.painted_by(image).transformed(self.grid.from_canvas.inverse());
        let bounds = PixelRect::covering(painted).intersection(to.canvas.window);
        if bounds.is_empty() {
            return Ok(());
        }
        self.planner.push(PaintItem::quad(bounds, self.shading(image, bounds, false)), &mut to.canvas)
    }

    /// For an item within these pixels of the canvas.
    fn shading(&self, mut result: FilterInput, bounds: PixelRect, is_inverse: bool) -> Shading {
        // A result with no clip has a cheaper shader.
        if result.clip.encloses(bounds.to_rect().transformed(self.grid.from_canvas)) {
            result.clip = FilterInput::NO_CLIP;
        }
        Shading::Filtered {
            result: FilterInput { is_linear: false, ..result },
            to_filter: self.grid.from_canvas,
            is_on_atlas_grid: self.grid.is_atlas_grid,
            is_inverse,
        }
    }

    /// What painting these pixels of the canvas reads.
    fn request_for(&self, pixels: PixelRect) -> Request {
        let mut area = pixels.to_rect().transformed(self.grid.from_canvas);
        if !self.grid.is_aligned() {
            // The canvas then reads between the grid's pixels, which takes one more on each side.
            area = area.expanded(Vec2::ONE);
        }
        Request { area, texel_size: Vec2::ONE, is_linear: false }
    }
}
