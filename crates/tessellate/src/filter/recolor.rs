//! Effects in which a pixel depends only on the same pixel of the inputs.

use glam::{Mat3, Vec3};
use spritekiln_vector::internal::filters::{
    Blend, Color, ColorMatrix, ComponentTransfer, CompositeOperator, Flood,
};
use spritekiln_vector::internal::{FilterStep, transfer};

use super::{Demand, Outcome, Run};
use crate::Kernel;

pub(super) const OVER: [[f32; 4]; 4] = terms([0.0, 1.0, 1.0], [0.0, -1.0], [0.0; 4]);

/// The result is `k₀AB + k₁A + k₂B + f₀·A·αB + f₁·B·αA + constant`, which covers every operator.
const fn terms(k: [f32; 3], f: [f32; 2], constant: [f32; 4]) -> [[f32; 4]; 4] {
    [[k[0], k[1], k[2], 0.0], [f[0], f[1], 0.0, 0.0], constant, [0.0; 4]]
}

pub(super) fn composite(operator: &CompositeOperator) -> Vec<[f32; 4]> {
    let words = match *operator {
        CompositeOperator::Over => OVER,
        CompositeOperator::In => terms([0.0; 3], [1.0, 0.0], [0.0; 4]),
        CompositeOperator::Out => terms([0.0, 1.0, 0.0], [-1.0, 0.0], [0.0; 4]),
        CompositeOperator::Atop => terms([0.0, 0.0, 1.0], [1.0, -1.0], [0.0; 4]),
        CompositeOperator::Xor => terms([0.0, 1.0, 1.0], [-1.0, -1.0], [0.0; 4]),
        CompositeOperator::Lighter => terms([0.0, 1.0, 1.0], [0.0; 2], [0.0; 4]),
        CompositeOperator::Arithmetic { k1, k2, k3, k4 } => terms([k1, k2, k3], [0.0; 2], [k4; 4]),
    };
    words.to_vec()
}

/// The first input over the second one's shape, in a colour.
pub(super) fn over_shadow(color: [f32; 4]) -> Vec<[f32; 4]> {
    vec![[0.0, 1.0, 1.0, 1.0], OVER[1], [0.0; 4], color]
}

pub(super) fn blend(blend: &Blend) -> Vec<[f32; 4]> {
    vec![[f32::from(blend.mode as u8), f32::from(blend.no_composite), 0.0, 0.0]]
}

/// Five columns. The weights are those of the Filter Effects specification.
pub(super) fn matrix(matrix: &ColorMatrix) -> Vec<[f32; 4]> {
    let grey = Mat3::from_cols(Vec3::splat(0.213), Vec3::splat(0.715), Vec3::splat(0.072));
    let colors = match *matrix {
        ColorMatrix::Matrix(rows) => {
            return (0..5).map(|column| std::array::from_fn(|row| rows[row * 5 + column])).collect();
        }
        ColorMatrix::LuminanceToAlpha => {
            return [0.2125, 0.7154, 0.0721, 0.0, 0.0].map(|weight| [0.0, 0.0, 0.0, weight]).to_vec();
        }
        ColorMatrix::Saturate(amount) => grey + (Mat3::IDENTITY - grey) * amount.max(0.0),
        ColorMatrix::HueRotate(degrees) => {
            let quarter_turn =
                Mat3::from_cols_array(&[-0.213, 0.143, -0.787, -0.715, 0.140, 0.715, 0.928, -0.283, 0.072]);
            let (sin, cos) = degrees.to_radians().sin_cos();
            grey + (Mat3::IDENTITY - grey) * cos + quarter_turn * sin
        }
    };
    let columns = (0..3).map(|column| colors.col(column).extend(0.0).to_array());
    columns.chain([[0.0, 0.0, 0.0, 1.0], [0.0; 4]]).collect()
}

/// What each of the 256 levels becomes.
pub(super) fn table(functions: &ComponentTransfer) -> Vec<[f32; 4]> {
    let channels = [&functions.red, &functions.green, &functions.blue, &functions.alpha];
    (0..=255u8).map(|level| channels.map(|function| transfer(function, f32::from(level) / 255.0))).collect()
}

pub(super) fn premultiplied(color: Color, is_linear: bool) -> [f32; 4] {
    let convert = |value: f32| match value {
        _ if !is_linear => value,
        ..=0.04045 => value / 12.92,
        _ => ((value + 0.055) / 1.055).powf(2.4),
    };
    [convert(color.r), convert(color.g), convert(color.b), 1.0].map(|value| value * color.a)
}

impl Run<'_, '_> {
    pub(super) fn pointwise(
        &mut self,
        step: &FilterStep,
        kernel: Kernel,
        parameters: Vec<[f32; 4]>,
        demand: Demand,
    ) -> Outcome {
        let inputs =
            [self.nth_input(step, 0, demand.footprint())?, self.nth_input(step, 1, demand.footprint())?];
        self.effect(kernel, inputs, parameters, demand)
    }

    pub(super) fn flood(&mut self, flood: &Flood, demand: Demand) -> Outcome {
        let color = premultiplied(flood.color.with_opacity(flood.opacity), false);
        // One colour needs few texels.
        let coarse = Demand { texel: demand.texel.max(glam::Vec2::splat(64.0)), is_linear: false, ..demand };
        self.effect(Kernel::Composite, [None, None], terms([0.0; 3], [0.0; 2], color).to_vec(), coarse)
    }

    pub(super) fn merge(&mut self, step: &FilterStep, demand: Demand) -> Outcome {
        let mut merged = None;
        for input in &step.inputs {
            merged = match (self.input(*input, demand.footprint())?, merged) {
                (Some(top), Some(_)) => {
                    self.effect(Kernel::Composite, [Some(top), merged], OVER.to_vec(), demand)?
                }
                (top, _) => top.or(merged),
            };
        }
        Ok(merged)
    }
}
