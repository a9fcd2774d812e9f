//! Colour transforms.

use glam::Vec4;
use spritekiln_core::Color;

/// Works on straight colours, from 0 to 1.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Tint {
    pub multiply: Vec4,
    pub add: Vec4,
}

impl Default for Tint {
    fn default() -> Self {
        Self { multiply: Vec4::ONE, add: Vec4::ZERO }
    }
}

impl From<&swf::ColorTransform> for Tint {
    fn from(transform: &swf::ColorTransform) -> Self {
        Self {
            multiply: transform.mult_rgba_normalized().into(),
            add: transform.add_rgba_normalized().into(),
        }
    }
}

impl Tint {
    pub fn after(self, inner: Self) -> Self {
        let bounded = |value: Vec4| value.clamp(Vec4::splat(-128.0), Vec4::splat(128.0));
        Self {
            multiply: bounded(self.multiply * inner.multiply),
            add: bounded(self.multiply * inner.add + self.add),
        }
    }

    pub fn apply(self, color: Color) -> Color {
        let color = Vec4::from(color.to_f32()) * self.multiply + self.add;
        Color::from(color.to_array().map(|value| (value * 255.0).round() as u8))
    }

    /// As an opacity, and the rest.
    pub fn split(self) -> (f32, Self) {
        match self.add.w == 0.0 && self.multiply.w <= 1.0 {
            true => (self.multiply.w.max(0.0), Self { multiply: self.multiply.with_w(1.0), ..self }),
            false => (1.0, self),
        }
    }

    /// Clear pixels stay clear, so what is added to alpha is in proportion to it.
    pub fn matrix(self) -> [f32; 20] {
        let mut matrix = [0.0; 20];
        for channel in 0..3 {
            (matrix[channel * 6], matrix[channel * 5 + 4]) = (self.multiply[channel], self.add[channel]);
        }
        matrix[18] = self.multiply.w + self.add.w;
        matrix
    }
}
