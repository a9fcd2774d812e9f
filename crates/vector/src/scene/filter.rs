//! SVG filters as graphs of primitives, and the area that each step paints.

use filtra_types::{ColorMatrix, CompositeOperator, Input, MorphologyOperator, Primitive, TransferFunction};
use glam::Vec2;

use super::Node;
use crate::Rect;

/// Beyond this many standard deviations, a blurred edge is under half of one level in 255.
pub const BLUR_REACH: f32 = 3.0;

/// The place in a 4 x 5 colour matrix of the constant that is added to alpha.
const ALPHA_OFFSET_INDEX: usize = 19;

/// A graph of steps that turns a layer's pixels into others.
#[derive(Debug)]
pub struct Filter {
    /// Nothing outside this region is read or painted.
    pub region: Rect,
    /// The last step gives the result.
    pub steps: Vec<FilterStep>,
}

/// One primitive of a filter, with its inputs.
#[derive(Clone, Debug)]
pub struct FilterStep {
    /// What the step does.
    pub primitive: Primitive<Node>,
    /// The layer, or earlier steps.
    pub inputs: Vec<Input>,
    /// The step's result is cut to this region.
    pub region: Rect,
    /// Whether the step works in linear light rather than sRGB.
    pub is_linear: bool,
}

impl Filter {
    /// The bounds of what the filter paints, given the bounds of the layer's content.
    pub fn bounds(&self, source: Rect) -> Rect {
        self.extents(source).pop().unwrap_or(Rect::EMPTY)
    }

    /// The bounds of what each step paints. They are often far smaller than the regions, which editors make
    /// generous.
    fn extents(&self, source: Rect) -> Vec<Rect> {
        let mut extents: Vec<Rect> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            let mut inputs = Vec::with_capacity(step.inputs.len());
            for input in &step.inputs {
                inputs.push(match *input {
                    Input::Result(index) => extents.get(index).copied().unwrap_or(Rect::EMPTY),
                    Input::SourceGraphic | Input::SourceAlpha => source.intersection(self.region),
                });
            }
            let extent = step.extent(&inputs);
            extents.push(extent.intersection(step.region).intersection(self.region));
        }
        extents
    }

    /// The length of the longest chain of steps.
    pub(super) fn depth(&self) -> u32 {
        let mut depths: Vec<u32> = Vec::new();
        for step in &self.steps {
            let input_depths = step.inputs.iter().filter_map(|input| match input {
                Input::Result(index) => depths.get(*index).copied(),
                _ => None,
            });
            depths.push(input_depths.max().unwrap_or(0) + 1);
        }
        depths.into_iter().max().unwrap_or(0)
    }

    /// The nodes that the filter's `feImage` steps draw.
    pub(super) fn images(&self) -> impl Iterator<Item = &Node> {
        self.steps.iter().filter_map(|step| match &step.primitive {
            Primitive::Image(image) => Some(image),
            _ => None,
        })
    }
}

impl FilterStep {
    /// The bounds of what the step paints, given those of its inputs. A step that can turn a clear pixel
    /// into a visible one fills its whole region.
    pub fn extent(&self, inputs: &[Rect]) -> Rect {
        let first = inputs.first().copied().unwrap_or(Rect::EMPTY);
        let second = inputs.get(1).copied().unwrap_or(Rect::EMPTY);
        let all = inputs.iter().copied().fold(Rect::EMPTY, Rect::union);
        match &self.primitive {
            Primitive::GaussianBlur(blur) => {
                grown(first, Vec2::new(blur.std_dev_x, blur.std_dev_y) * BLUR_REACH)
            }
            Primitive::DropShadow(shadow) => {
                let blurred = grown(first, Vec2::new(shadow.std_dev_x, shadow.std_dev_y) * BLUR_REACH);
                blurred.translated(Vec2::new(shadow.dx, shadow.dy)).union(first)
            }
            Primitive::Offset(offset) => first.translated(Vec2::new(offset.dx, offset.dy)),
            Primitive::Morphology(morphology) => match morphology.operator {
                MorphologyOperator::Dilate => {
                    grown(first, Vec2::new(morphology.radius_x, morphology.radius_y))
                }
                MorphologyOperator::Erode => first,
            },
            Primitive::DisplacementMap(map) => grown(first, Vec2::splat(map.scale.abs() / 2.0)),
            Primitive::Composite(composite) => match composite.operator {
                CompositeOperator::In => first.intersection(second),
                CompositeOperator::Out => first,
                CompositeOperator::Atop => second,
                CompositeOperator::Arithmetic { k4, .. } if k4 > 0.0 => self.region,
                _ => all,
            },
            Primitive::ColorMatrix(ColorMatrix::Matrix(matrix)) if matrix[ALPHA_OFFSET_INDEX] > 0.0 => {
                self.region
            }
            Primitive::ComponentTransfer(functions) if transfer(&functions.alpha, 0.0) > 0.0 => self.region,
            Primitive::Blend(_)
            | Primitive::Merge(_)
            | Primitive::ColorMatrix(_)
            | Primitive::ComponentTransfer(_) => all,
            Primitive::Image(image) => image.loose_bounds(),
            _ => self.region,
        }
    }
}

/// Expands bounds that are not empty. A negative margin counts as 0.
fn grown(bounds: Rect, margin: Vec2) -> Rect {
    if bounds.is_empty() { bounds } else { bounds.expanded(margin.max(Vec2::ZERO)) }
}

/// What a transfer function makes of a value from 0 to 1.
pub fn transfer(function: &TransferFunction, value: f32) -> f32 {
    let result = match function {
        TransferFunction::Table(table) if !table.is_empty() => {
            let last = table.len() - 1;
            let position = value * last as f32;
            let low = table[(position as usize).min(last)];
            let high = table[(position as usize + 1).min(last)];
            low + (high - low) * position.fract()
        }
        TransferFunction::Discrete(table) if !table.is_empty() => {
            let index = (value * table.len() as f32) as usize;
            table[index.min(table.len() - 1)]
        }
        TransferFunction::Linear { slope, intercept } => slope * value + intercept,
        TransferFunction::Gamma { amplitude, exponent, offset } => amplitude * value.powf(*exponent) + offset,
        _ => value,
    };
    result.clamp(0.0, 1.0)
}
