//! Finds what each step of a filter comes to, before any is planned.
//!
//! Editors write long graphs for simple effects. Figma's shadow is a clear flood, two colour matrices, an offset, a
//! blur and two blends, of which only the blur needs a pass.

use glam::{Vec2, Vec3};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::filters::{BlendMode, ColorMatrix, CompositeOperator, Input, Primitive};
use spritekiln_vector::internal::{Filter, FilterStep};

use super::color;
use crate::Tint;

/// A colour matrix with a greater weight than this can make an edge out of a smooth slope.
const MAX_GENTLE_WEIGHT: f32 = 2.0;

/// What a step does.
#[derive(Clone)]
pub(super) enum Operation {
    /// It puts each of these inputs over those before it. With one input or none, that takes no pass.
    Stack(Vec<Input>),
    /// It gives an input one colour.
    Tint(Input, Tint),
    /// It gives the layer's children one colour, and multiplies their alpha by this gain, which is above 1.
    Harden(Tint, f32),
    /// It is planned as its primitive says.
    Primitive,
}

#[derive(Clone)]
pub(super) struct SimpleStep {
    pub operation: Operation,
    /// Where it can paint, in the layer's units.
    pub extent: Rect,
    /// Whether it has no detail that the atlas's own pixels would lose.
    pub is_smooth: bool,
}

/// One for each step of the filter. `source` bounds the layer's children, and a blur of `smooth_deviation` or more
/// gives a smooth image.
pub(super) fn simplify(filter: &Filter, source: Rect, smooth_deviation: Vec2) -> Vec<SimpleStep> {
    let source = source.intersection(filter.region);
    let mut graph = Graph { filter, source, smooth_deviation, steps: Vec::with_capacity(filter.steps.len()) };
    for step in &filter.steps {
        let extent = graph.extent(step).intersection(step.region).intersection(filter.region);
        let simple =
            SimpleStep { operation: graph.operation(step), extent, is_smooth: graph.is_smooth(step) };
        graph.steps.push(simple);
    }
    graph.steps
}

struct Graph<'a> {
    filter: &'a Filter,
    source: Rect,
    smooth_deviation: Vec2,
    /// Those that have been simplified so far.
    steps: Vec<SimpleStep>,
}

impl Graph<'_> {
    fn extent_of(&self, input: Input) -> Rect {
        match input {
            Input::Result(index) => self.steps.get(index).map_or(Rect::EMPTY, |step| step.extent),
            Input::SourceGraphic | Input::SourceAlpha => self.source,
        }
    }

    fn is_clear(&self, input: Input) -> bool {
        self.extent_of(input).is_empty()
    }

    /// It is tighter than the step's own extent, which sprites take their size from.
    fn extent(&self, step: &FilterStep) -> Rect {
        let inputs: Vec<Rect> = step.inputs.iter().map(|input| self.extent_of(*input)).collect();
        match (&step.primitive, inputs.as_slice()) {
            (Primitive::Flood(flood), _) if color::tint(flood.color, flood.opacity).opacity == 0.0 => {
                Rect::EMPTY
            }
            (Primitive::Composite(composite), &[first, second]) => match composite.operator {
                CompositeOperator::Arithmetic { k1, k2, k3, k4 } if k4 <= 0.0 => {
                    let terms = [(k1, first.intersection(second)), (k2, first), (k3, second)];
                    let adding = terms.into_iter().filter(|(weight, _)| *weight > 0.0);
                    adding.map(|(_, extent)| extent).fold(Rect::EMPTY, Rect::union)
                }
                _ => step.extent(&inputs),
            },
            _ => step.extent(&inputs),
        }
    }

    fn operation(&self, step: &FilterStep) -> Operation {
        match (&step.primitive, step.inputs.as_slice()) {
            (Primitive::Merge(_), inputs) => self.stack(inputs),
            (Primitive::Blend(blend), &[top, under]) if !blend.no_composite => {
                let only_covers =
                    blend.mode == BlendMode::Normal || self.is_clear(top) || self.is_clear(under);
                if only_covers { self.stack(&[under, top]) } else { Operation::Primitive }
            }
            (Primitive::Composite(composite), &[top, under]) => match composite.operator {
                CompositeOperator::Over => self.stack(&[under, top]),
                CompositeOperator::In => match self.flood_color(top, self.extent_of(under)) {
                    Some(tint) => Operation::Tint(under, tint),
                    None => Operation::Primitive,
                },
                _ => Operation::Primitive,
            },
            (Primitive::Offset(offset), &[input]) if offset.dx == 0.0 && offset.dy == 0.0 => {
                self.stack(&[input])
            }
            (Primitive::GaussianBlur(blur), &[input]) if blur.std_dev_x == 0.0 && blur.std_dev_y == 0.0 => {
                self.stack(&[input])
            }
            (Primitive::ColorMatrix(ColorMatrix::Matrix(matrix)), &[input])
                if *matrix == ColorMatrix::IDENTITY =>
            {
                self.stack(&[input])
            }
            (Primitive::ColorMatrix(ColorMatrix::Matrix(matrix)), &[input]) => {
                recoloring(matrix, input, step.is_linear)
            }
            _ => Operation::Primitive,
        }
    }

    fn stack(&self, inputs: &[Input]) -> Operation {
        Operation::Stack(inputs.iter().copied().filter(|input| !self.is_clear(*input)).collect())
    }

    /// The colour of an input, if it is a flood that covers all of an area.
    fn flood_color(&self, input: Input, area: Rect) -> Option<Tint> {
        let Input::Result(index) = input else { return None };
        let Primitive::Flood(flood) = &self.filter.steps.get(index)?.primitive else { return None };
        self.extent_of(input).encloses(area).then(|| color::tint(flood.color, flood.opacity))
    }

    fn is_smooth(&self, step: &FilterStep) -> bool {
        let keeps_smoothness = match &step.primitive {
            Primitive::GaussianBlur(blur) => {
                return Vec2::new(blur.std_dev_x, blur.std_dev_y).cmpge(self.smooth_deviation).all();
            }
            Primitive::ColorMatrix(ColorMatrix::Matrix(matrix)) => {
                matrix.iter().all(|weight| weight.abs() <= MAX_GENTLE_WEIGHT)
            }
            Primitive::Composite(composite) => {
                !matches!(composite.operator, CompositeOperator::Arithmetic { .. })
            }
            Primitive::Flood(_) | Primitive::Offset(_) | Primitive::Blend(_) | Primitive::Merge(_) => true,
            Primitive::ColorMatrix(_) => true,
            _ => false,
        };
        keeps_smoothness && step.inputs.iter().all(|input| self.is_smooth_input(*input))
    }

    fn is_smooth_input(&self, input: Input) -> bool {
        let Input::Result(index) = input else { return false };
        let Some(simple) = self.steps.get(index) else { return true };
        // A region of the step's own cuts it off with a sharp edge.
        let is_uncut = self.filter.steps[index].region.encloses(self.filter.region);
        simple.extent.is_empty() || (simple.is_smooth && is_uncut)
    }
}

/// What a colour matrix does, if that is only to set the colour and to scale the alpha.
fn recoloring(matrix: &[f32; 20], input: Input, is_linear: bool) -> Operation {
    #[rustfmt::skip]
    let [
        0.0, 0.0, 0.0, 0.0, red,
        0.0, 0.0, 0.0, 0.0, green,
        0.0, 0.0, 0.0, 0.0, blue,
        0.0, 0.0, 0.0, gain, 0.0,
    ] = *matrix else { return Operation::Primitive };
    let color = Vec3::new(red, green, blue).clamp(Vec3::ZERO, Vec3::ONE);
    let color = if is_linear { color.map(color::linear_to_srgb) } else { color };
    let tint = Tint { color, opacity: gain.clamp(0.0, 1.0) };
    match input {
        _ if gain <= 1.0 => Operation::Tint(input, tint),
        Input::SourceGraphic | Input::SourceAlpha => Operation::Harden(tint, gain),
        Input::Result(_) => Operation::Primitive,
    }
}
