//! Fill styles and line styles. They keep the format's whole numbers, since a shape tween rounds to those.

use glam::{Affine2, Vec2, vec2};
use spritekiln_core::{Color, Spread};
use tiny_skia_path::{LineCap, LineJoin};

use crate::swf::CharacterId;

/// A SWF measures in twips. Its pixel is one design unit.
pub const TWIPS_PER_PIXEL: f32 = 20.0;
/// The factors of a matrix have 16 bits of fraction.
const STEPS_PER_FACTOR: f32 = 65_536.0;

#[derive(Clone, Copy)]
pub struct Matrix {
    /// The x axis and then the y axis, in fixed point.
    pub factors: [i32; 4],
    /// In twips.
    pub translation: [i32; 2],
}

impl Matrix {
    pub fn to_affine(self) -> Affine2 {
        let [a, b, c, d] = self.factors.map(|factor| factor as f32 / STEPS_PER_FACTOR);
        let translation = Vec2::from(self.translation.map(|twips| twips as f32)) / TWIPS_PER_PIXEL;
        Affine2::from_cols(vec2(a, b), vec2(c, d), translation)
    }
}

#[derive(Clone)]
pub enum FillStyle {
    Color(Color),
    Gradient(Gradient),
    Bitmap { id: CharacterId, matrix: Matrix, is_smoothed: bool, is_repeating: bool },
}

#[derive(Clone)]
pub struct Gradient {
    pub kind: GradientKind,
    pub matrix: Matrix,
    pub spread: Spread,
    pub is_in_linear_light: bool,
    /// Each colour with its offset, from 0 to 255.
    pub records: Vec<(u8, Color)>,
}

#[derive(Clone, Copy)]
pub enum GradientKind {
    Linear,
    /// With the distance of its focus from its centre, in 256ths of its radius.
    Radial(i32),
}

#[derive(Clone)]
pub struct LineStyle {
    /// In twips.
    pub width: i32,
    pub fill_style: FillStyle,
    pub cap: LineCap,
    pub join: LineJoin,
    pub miter_limit: f32,
    /// Whether its width follows the scale along each axis.
    pub scales_with_x: bool,
    pub scales_with_y: bool,
    /// Whether a line that ends where it starts is joined there.
    pub may_close: bool,
}

impl LineStyle {
    pub fn width_in_pixels(&self) -> f32 {
        (f64::from(self.width) / f64::from(TWIPS_PER_PIXEL)) as f32
    }
}
