//! Colour grading, as one matrix.

use glam::{Mat3, Vec3, Vec4};

use crate::Color;

/// How much red, green and blue add to a colour's luma, by BT.709.
const LUMA: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// Changes to the colours of a picture, which apply to its sRGB values in the order of the calls. Any number of them
/// cost the same. For a look-up table, use an effect with a second sprite. See [`PostProcess`](crate::PostProcess).
///
/// ```
/// # use spritekiln_core::*;
/// let memory = PostProcess::new().graded(ColorGrading::new().saturation(0.2).contrast(1.1));
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct ColorGrading {
    matrix: Mat3,
    offset: Vec3,
}

impl Default for ColorGrading {
    fn default() -> Self {
        Self { matrix: Mat3::IDENTITY, offset: Vec3::ZERO }
    }
}

impl ColorGrading {
    /// Changes nothing.
    pub fn new() -> Self {
        Self::default()
    }

    /// Multiplies every channel. 0 gives black, and 1 changes nothing.
    pub fn brightness(self, factor: f32) -> Self {
        self.then(Mat3::IDENTITY * factor, Vec3::ZERO)
    }

    /// Moves colours away from middle grey. 0 gives that grey, and 1 changes nothing.
    pub fn contrast(self, factor: f32) -> Self {
        self.then(Mat3::IDENTITY * factor, Vec3::splat(0.5 * (1.0 - factor)))
    }

    /// Moves colours away from their own grey. 0 gives only greys, and 1 changes nothing.
    pub fn saturation(self, factor: f32) -> Self {
        let to_grey = Mat3::from_cols(LUMA, LUMA, LUMA).transpose();
        self.then(to_grey * (1.0 - factor) + Mat3::IDENTITY * factor, Vec3::ZERO)
    }

    /// Turns hues, in radians. A third of a turn takes red to green.
    pub fn hue(self, radians: f32) -> Self {
        self.then(Mat3::from_axis_angle(Vec3::ONE.normalize(), radians), Vec3::ZERO)
    }

    /// Maps black to one colour and white to another, such as cold shadows with warm lights. Alpha is ignored.
    pub fn toned(self, shadows: Color, highlights: Color) -> Self {
        let [black, white] = [shadows, highlights].map(|color| Vec4::from(color.to_f32()).truncate());
        self.then(Mat3::from_diagonal(white - black), black)
    }

    fn then(self, matrix: Mat3, offset: Vec3) -> Self {
        Self { matrix: matrix * self.matrix, offset: matrix * self.offset + offset }
    }

    /// For each channel, the weights of red, green and blue, and what is added.
    pub(super) fn rows(&self) -> [[f32; 4]; 3] {
        std::array::from_fn(|channel| self.matrix.row(channel).extend(self.offset[channel]).to_array())
    }
}
