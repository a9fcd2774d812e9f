//! What a bone's curves give: a transform in a form that can be blended, and a change of colour.

use std::f32::consts::TAU;

use glam::{Affine2, Vec2, Vec3, Vec4};
use spritekiln_core::Color;
use spritekiln_core::internal::heading;

use super::curve::Curve;

/// A bone's place in its parent. The art is moved so that its anchor is at the origin, then scaled and sheared, then
/// rotated, and then moved to the position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[expect(missing_docs, reason = "the type describes its fields")]
pub struct LocalTransform {
    pub position: Vec2,
    /// Clockwise, in radians.
    pub rotation: f32,
    /// How far along x a unit of y goes.
    pub shear: f32,
    pub scale: Vec2,
    pub anchor: Vec2,
}

impl LocalTransform {
    /// Leaves all where it is.
    pub const IDENTITY: Self =
        Self { position: Vec2::ZERO, rotation: 0.0, shear: 0.0, scale: Vec2::ONE, anchor: Vec2::ZERO };

    /// Takes a matrix apart. One that mirrors gets a scale below 0 along y.
    pub fn from_affine(transform: Affine2) -> Self {
        let along = transform.x_axis.try_normalize().or(transform.y_axis.try_normalize().map(|y| -y.perp()));
        let along = along.unwrap_or(Vec2::X);
        Self {
            position: transform.translation,
            rotation: along.to_angle(),
            shear: along.dot(transform.y_axis),
            scale: Vec2::new(along.dot(transform.x_axis), along.perp_dot(transform.y_axis)),
            anchor: Vec2::ZERO,
        }
    }

    /// The same as a matrix.
    #[inline]
    pub fn to_affine(self) -> Affine2 {
        let along = if self.rotation == 0.0 { Vec2::X } else { heading(self.rotation) };
        let x_axis = along * self.scale.x;
        let y_axis = along * self.shear + along.perp() * self.scale.y;
        Affine2::from_cols(x_axis, y_axis, self.position - x_axis * self.anchor.x - y_axis * self.anchor.y)
    }

    /// The same transform with whole turns added, so that its rotation is as near as can be to `radians`.
    #[must_use]
    pub fn wound_towards(self, radians: f32) -> Self {
        Self { rotation: self.rotation + ((radians - self.rotation) / TAU).round() * TAU, ..self }
    }

    /// The transform that lies a share of the way to another. It turns the shorter way round.
    pub(crate) fn blended(self, other: Self, share: f32) -> Self {
        let from = self.to_channels();
        let to = other.wound_towards(self.rotation).to_channels();
        Self::from_channels(std::array::from_fn(|channel| {
            from[channel] + (to[channel] - from[channel]) * share
        }))
    }

    /// Its numbers, as a curve holds them.
    #[inline]
    pub fn to_channels(self) -> [f32; 8] {
        let Self { position, rotation, shear, scale, anchor } = self;
        [position.x, position.y, rotation, shear, scale.x, scale.y, anchor.x, anchor.y]
    }

    #[inline]
    pub(crate) fn from_channels(channels: [f32; 8]) -> Self {
        let [x, y, rotation, shear, scale_x, scale_y, anchor_x, anchor_y] = channels;
        Self {
            position: Vec2::new(x, y),
            rotation,
            shear,
            scale: Vec2::new(scale_x, scale_y),
            anchor: Vec2::new(anchor_x, anchor_y),
        }
    }
}

/// A change of colour that a sprite's tint and flash can make. Channels run from 0 to 1.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shade {
    /// The factors of red, green, blue and alpha.
    pub multiply: Vec4,
    /// What is then added to red, green and blue. The fourth number is 0.
    pub add: Vec4,
}

impl Shade {
    /// Changes nothing.
    pub const NONE: Self = Self { multiply: Vec4::ONE, add: Vec4::ZERO };

    /// Only fades.
    pub fn of_opacity(opacity: f32) -> Self {
        Self { multiply: Vec3::ONE.extend(opacity), ..Self::NONE }
    }

    /// The factor of alpha.
    #[inline]
    pub fn opacity(self) -> f32 {
        self.multiply.w
    }

    /// The shade that applies `inner` first, and then this one.
    #[inline]
    pub(crate) fn after(self, inner: Self) -> Self {
        Self { multiply: self.multiply * inner.multiply, add: self.multiply * inner.add + self.add }
    }

    pub(crate) fn blended(self, other: Self, share: f32) -> Self {
        Self { multiply: self.multiply.lerp(other.multiply, share), add: self.add.lerp(other.add, share) }
    }

    /// A sprite's tint, with its alpha multiplied by `opacity`.
    #[inline]
    pub(crate) fn tint(self, opacity: f32) -> Color {
        let tint = self.multiply * Vec3::ONE.extend(opacity);
        if tint == Vec4::ONE { Color::WHITE } else { to_color(tint) }
    }

    /// A sprite's flash.
    #[inline]
    pub(crate) fn flash(self) -> Color {
        if self.add == Vec4::ZERO { Color::TRANSPARENT } else { to_color(self.add.with_w(1.0)) }
    }

    /// Its numbers, as a curve holds them.
    #[inline]
    pub fn to_channels(self) -> [f32; 8] {
        let [multiply, add] = [self.multiply, self.add].map(|terms| terms.to_array());
        std::array::from_fn(|channel| if channel < 4 { multiply[channel] } else { add[channel - 4] })
    }

    /// A fitted curve can pass 0 and 1 by a little, so the numbers are clamped.
    #[inline]
    pub(crate) fn from_channels(channels: [f32; 8]) -> Self {
        let terms = |numbers: &[f32]| Vec4::from_slice(numbers).clamp(Vec4::ZERO, Vec4::ONE);
        Self { multiply: terms(&channels[..4]), add: terms(&channels[4..]) }
    }
}

impl From<LocalTransform> for Curve<8> {
    fn from(transform: LocalTransform) -> Self {
        Self::Constant(transform.to_channels())
    }
}

impl From<Shade> for Curve<8> {
    fn from(shade: Shade) -> Self {
        Self::Constant(shade.to_channels())
    }
}

#[inline]
fn to_color(channels: Vec4) -> Color {
    Color::from((channels * 255.0 + 0.5).to_array().map(|channel| channel as u8))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_matrix_is_put_together_as_it_was_taken_apart() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..1000 {
            // Zeros make flat matrices.
            let numbers =
                std::array::from_fn(|_| if random.u8(..4) == 0 { 0.0 } else { random.f32() * 8.0 - 4.0 });
            let matrix = Affine2::from_cols_array(&numbers);
            assert!(LocalTransform::from_affine(matrix).to_affine().abs_diff_eq(matrix, 1e-5), "{matrix}");
        }
    }
}
