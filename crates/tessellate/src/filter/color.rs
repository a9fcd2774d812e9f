//! The primitives that change each pixel's colour: the colour matrix and the component transfer.

use glam::{Mat3, Vec3};
use spritekiln_vector::internal::filters::{Color, ColorMatrix, ComponentTransfer};
use spritekiln_vector::internal::transfer;

use super::request::Request;
use crate::kernel::ColorMatrixParameters;
use crate::{Kernel, Tint};

// These weights are those of the Filter Effects specification.
const TO_GREY: Mat3 = Mat3::from_cols(Vec3::splat(0.213), Vec3::splat(0.715), Vec3::splat(0.072));
const QUARTER_TURN_OF_HUE: Mat3 =
    Mat3::from_cols_array(&[-0.213, 0.143, -0.787, -0.715, 0.140, 0.715, 0.928, -0.283, 0.072]);
const LUMINANCE_TO_ALPHA: ColorMatrixParameters = ColorMatrixParameters {
    red: [0.0, 0.0, 0.0, 0.2125],
    green: [0.0, 0.0, 0.0, 0.7154],
    blue: [0.0, 0.0, 0.0, 0.0721],
    alpha: [0.0; 4],
    constant: [0.0; 4],
};

pub(super) fn matrix_kernel(matrix: &ColorMatrix) -> Kernel {
    let parameters = match *matrix {
        ColorMatrix::Matrix(rows) => from_rows(&rows),
        ColorMatrix::LuminanceToAlpha => LUMINANCE_TO_ALPHA,
        ColorMatrix::Saturate(amount) => {
            keeping_alpha(TO_GREY + (Mat3::IDENTITY - TO_GREY) * amount.max(0.0))
        }
        ColorMatrix::HueRotate(degrees) => {
            let (sin, cos) = degrees.to_radians().sin_cos();
            keeping_alpha(TO_GREY + (Mat3::IDENTITY - TO_GREY) * cos + QUARTER_TURN_OF_HUE * sin)
        }
    };
    Kernel::ColorMatrix(parameters)
}

/// From four rows of five numbers.
fn from_rows(rows: &[f32; 20]) -> ColorMatrixParameters {
    let column = |column: usize| std::array::from_fn(|row| rows[row * 5 + column]);
    ColorMatrixParameters {
        red: column(0),
        green: column(1),
        blue: column(2),
        alpha: column(3),
        constant: column(4),
    }
}

fn keeping_alpha(colors: Mat3) -> ColorMatrixParameters {
    ColorMatrixParameters {
        red: colors.x_axis.extend(0.0).to_array(),
        green: colors.y_axis.extend(0.0).to_array(),
        blue: colors.z_axis.extend(0.0).to_array(),
        alpha: [0.0, 0.0, 0.0, 1.0],
        constant: [0.0; 4],
    }
}

pub(super) fn transfer_kernel(functions: &ComponentTransfer) -> Kernel {
    let channels = [&functions.red, &functions.green, &functions.blue, &functions.alpha];
    let transferred = |level: u8| channels.map(|function| transfer(function, f32::from(level) / 255.0));
    Kernel::Transfer((0..=u8::MAX).map(transferred).collect())
}

/// An sRGB colour's red, green and blue, in the colour space of a request.
pub(super) fn in_color_space(color: Color, request: Request) -> Vec3 {
    let srgb = Vec3::new(color.r, color.g, color.b);
    if request.is_linear { srgb.map(srgb_to_linear) } else { srgb }
}

/// A colour with an opacity, as a tint.
pub(super) fn tint(color: Color, opacity: f32) -> Tint {
    let color = color.with_opacity(opacity);
    Tint { color: Vec3::new(color.r, color.g, color.b), opacity: color.a.clamp(0.0, 1.0) }
}

/// The inverse of [`srgb_to_linear`].
pub(super) fn linear_to_srgb(light: f32) -> f32 {
    if light <= 0.0031308 { light * 12.92 } else { 1.055 * light.powf(2.4_f32.recip()) - 0.055 }
}

/// The transfer function of the sRGB standard.
pub(crate) fn srgb_to_linear(value: f32) -> f32 {
    if value <= 0.04045 { value / 12.92 } else { ((value + 0.055) / 1.055).powf(2.4) }
}
