use filtra_types::{ColorMatrix, CompositeOperator, Input, MorphologyOperator, Primitive, TransferFunction};
use glam::Vec2;

use super::Node;
use crate::Rect;

/// Beyond this many standard deviations, a blurred edge is under half of one level in 255.
pub const BLUR_REACH: f32 = 3.0;

/// Effects that turn a layer's picture into another one.
#[derive(Debug)]
pub struct Filter {
    /// Nothing outside it is read or painted.
    pub region: Rect,
    /// The last one gives the result.
    pub steps: Vec<FilterStep>,
}

/// One effect of a filter.
#[derive(Clone, Debug)]
pub struct FilterStep {
    /// What it does.
    pub primitive: Primitive<Node>,
    /// The layer, or earlier steps.
    pub inputs: Vec<Input>,
    /// Its result is cut to this.
    pub region: Rect,
    /// Whether it works in linear light rather than sRGB.
    pub is_linear: bool,
}

impl Filter {
    /// Holds what the filter paints, given the bounds of the layer's content.
    pub fn bounds(&self, source: Rect) -> Rect {
        self.extents(source).pop().unwrap_or(Rect::EMPTY)
    }

    /// Holds what each step paints. Editors make regions generous, and this is what trims them.
    pub fn extents(&self, source: Rect) -> Vec<Rect> {
        let mut extents: Vec<Rect> = Vec::with_capacity(self.steps.len());
        for step in &self.steps {
            let inputs = step.inputs.iter().map(|input| match *input {
                Input::Result(index) => extents.get(index).copied().unwrap_or(Rect::EMPTY),
                _ => source.intersection(self.region),
            });
            let extent = step.extent(&inputs.collect::<Vec<Rect>>());
            extents.push(extent.intersection(step.region).intersection(self.region));
        }
        extents
    }

    /// The length of the longest chain of steps.
    pub(super) fn depth(&self) -> u32 {
        let mut depths: Vec<u32> = Vec::new();
        for step in &self.steps {
            let inputs = step.inputs.iter().filter_map(|input| match input {
                Input::Result(index) => depths.get(*index).copied(),
                _ => None,
            });
            depths.push(inputs.max().unwrap_or(0) + 1);
        }
        depths.into_iter().max().unwrap_or(0)
    }

    pub(super) fn images(&self) -> impl Iterator<Item = &Node> {
        self.steps.iter().filter_map(|step| match &step.primitive {
            Primitive::Image(image) => Some(image),
            _ => None,
        })
    }
}

impl FilterStep {
    fn extent(&self, inputs: &[Rect]) -> Rect {
        let [first, second] = [0, 1].map(|index| inputs.get(index).copied().unwrap_or(Rect::EMPTY));
        let all = inputs.iter().copied().fold(Rect::EMPTY, Rect::union);
        let grown = |x: f32, y: f32| {
            if first.is_empty() { first } else { first.expanded(Vec2::new(x, y).max(Vec2::ZERO)) }
        };
        match &self.primitive {
            Primitive::GaussianBlur(blur) => grown(blur.std_dev_x * BLUR_REACH, blur.std_dev_y * BLUR_REACH),
            Primitive::DropShadow(shadow) => {
                grown(shadow.std_dev_x * BLUR_REACH, shadow.std_dev_y * BLUR_REACH)
                    .translated(Vec2::new(shadow.dx, shadow.dy))
                    .union(first)
            }
            Primitive::Offset(offset) => first.translated(Vec2::new(offset.dx, offset.dy)),
            Primitive::Morphology(morphology) => match morphology.operator {
                MorphologyOperator::Dilate => grown(morphology.radius_x, morphology.radius_y),
                MorphologyOperator::Erode => first,
            },
            Primitive::DisplacementMap(map) => grown(map.scale.abs() / 2.0, map.scale.abs() / 2.0),
            Primitive::Composite(composite) => match composite.operator {
                CompositeOperator::In => first.intersection(second),
                CompositeOperator::Out => first,
                CompositeOperator::Atop => second,
                CompositeOperator::Arithmetic { k4, .. } if k4 > 0.0 => self.region,
                _ => all,
            },
            Primitive::ColorMatrix(ColorMatrix::Matrix(matrix)) if matrix[19] > 0.0 => self.region,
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

/// What a transfer function makes of a value from 0 to 1.
pub fn transfer(function: &TransferFunction, value: f32) -> f32 {
    let result = match function {
        TransferFunction::Table(table) if !table.is_empty() => {
            let position = value * (table.len() - 1) as f32;
            let [low, high] = [0, 1].map(|step| table[(position as usize + step).min(table.len() - 1)]);
            low + (high - low) * position.fract()
        }
        TransferFunction::Discrete(table) if !table.is_empty() => {
            table[((value * table.len() as f32) as usize).min(table.len() - 1)]
        }
        TransferFunction::Linear { slope, intercept } => slope * value + intercept,
        TransferFunction::Gamma { amplitude, exponent, offset } => amplitude * value.powf(*exponent) + offset,
        _ => value,
    };
    result.clamp(0.0, 1.0)
}
