//! Colour transforms, which multiply each channel and then add to it.

use glam::Vec4;
use spritekiln_animate::internal::Shade;
use spritekiln_core::Color;

use crate::ColorMatrixRows;

/// Combined terms are clamped to this size, so that deep nesting keeps them finite. It is the range of the
/// format's 8.8 fixed-point multipliers.
const MAX_TERM: Vec4 = Vec4::splat(128.0);
/// A tint that Animate writes adds up to 1, give or take this much.
const ROUNDING: f32 = 1.5 / 255.0;

/// The terms apply to straight colours, whose channels run from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub struct ColorTransform {
    pub mult_terms: Vec4,
    pub add_terms: Vec4,
}

impl Default for ColorTransform {
    fn default() -> Self {
        Self::IDENTITY
    }
}

impl ColorTransform {
    pub const IDENTITY: Self = Self { mult_terms: Vec4::ONE, add_terms: Vec4::ZERO };

    /// The transform that applies `inner` first and then this one.
    pub fn after(self, inner: Self) -> Self {
        let mult_terms = self.mult_terms * inner.mult_terms;
        let add_terms = self.mult_terms * inner.add_terms + self.add_terms;
        Self {
            mult_terms: mult_terms.clamp(-MAX_TERM, MAX_TERM),
            add_terms: add_terms.clamp(-MAX_TERM, MAX_TERM),
        }
    }

    pub fn apply(self, color: Color) -> Color {
        let channels = Vec4::from(color.to_f32()) * self.mult_terms + self.add_terms;
        Color::from(channels.to_array().map(|channel| (channel * 255.0).round() as u8))
    }

    pub fn of_opacity(opacity: f32) -> Self {
        Self { mult_terms: Vec4::ONE.with_w(opacity), ..Self::IDENTITY }
    }

    /// Whether it multiplies alpha by at most 1, and adds nothing to it.
    pub fn has_plain_alpha(self) -> bool {
        self.add_terms.w == 0.0 && self.mult_terms.w <= 1.0
    }

    /// Whether a sprite's tint and flash can do what it does to red, green and blue. No colour may leave its range.
    pub fn has_plain_colors(self) -> bool {
        let (multiply, add) = (self.mult_terms.truncate(), self.add_terms.truncate());
        multiply.min(add).min_element() >= 0.0 && (multiply + add).max_element() <= 1.0 + ROUNDING
    }

    /// The same as a shade, if its alpha and its colours are plain.
    pub fn to_shade(self) -> Shade {
        Shade { multiply: self.mult_terms.max(Vec4::ZERO), add: self.add_terms }
    }

    pub fn to_bits(self) -> [[u32; 4]; 2] {
        [self.mult_terms, self.add_terms].map(|terms| terms.to_array().map(f32::to_bits))
    }

    /// Returns the part of the transform that a layer's opacity can do, and the transform that is then left.
    pub fn split_opacity(self) -> (f32, Self) {
        if !self.has_plain_alpha() {
            return (1.0, self);
        }
        let opacity = self.mult_terms.w.max(0.0);
        (opacity, Self { mult_terms: self.mult_terms.with_w(1.0), ..self })
    }

    /// Clear pixels must stay clear, so the matrix adds to alpha in proportion to alpha.
    pub fn to_matrix(self) -> ColorMatrixRows {
        let Self { mult_terms, add_terms } = self;
        [
            [mult_terms.x, 0.0, 0.0, 0.0, add_terms.x],
            [0.0, mult_terms.y, 0.0, 0.0, add_terms.y],
            [0.0, 0.0, mult_terms.z, 0.0, add_terms.z],
            [0.0, 0.0, 0.0, mult_terms.w + add_terms.w, 0.0],
        ]
    }
}
