use glam::{Affine2, Mat2, Vec2};

use crate::{Color, Placement, SpriteId};

/// How texels are read when a sprite does not line up with the screen's pixels.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Sampling {
    /// Blend the nearest four.
    #[default]
    Smooth,
    /// Take the nearest one, for a blocky look.
    Nearest,
}

/// One copy of some art on the screen.
///
/// Whatever the order of the calls, the art is flipped and scaled, then skewed, then rotated, all
/// around its pivot, and the pivot is put at the position.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Sprite {
    id: SpriteId,
    position: Vec2,
    turn: [Vec2; 2],
    scale: Vec2,
    slant: Vec2,
    multiply: Color,
    add: Color,
    layer: i32,
    sampling: Sampling,
}

impl Sprite {
    /// The art as it was drawn, with its pivot at (0, 0), on layer 0.
    #[inline]
    pub fn new(id: SpriteId) -> Self {
        Self {
            id,
            position: Vec2::ZERO,
            turn: [Vec2::X, Vec2::Y],
            scale: Vec2::ONE,
            slant: Vec2::ZERO,
            multiply: Color::WHITE,
            add: Color::TRANSPARENT,
            layer: 0,
            sampling: Sampling::Smooth,
        }
    }

    /// Puts the pivot at a point of the world, in design units.
    #[inline]
    pub fn at(mut self, position: impl Into<Vec2>) -> Self {
        self.position = position.into();
        self
    }

    /// Turns it clockwise, in radians.
    #[inline]
    pub fn rotated(mut self, radians: f32) -> Self {
        let heading = Vec2::from_angle(radians);
        self.turn = self.turn.map(|axis| heading.rotate(axis));
        self
    }

    /// Scales it. Art drawn much larger than it was baked looks soft.
    #[inline]
    pub fn scaled(self, factor: f32) -> Self {
        self.stretched([factor, factor])
    }

    /// Scales its width and its height apart.
    #[inline]
    pub fn stretched(mut self, factors: impl Into<Vec2>) -> Self {
        self.scale *= factors.into();
        self
    }

    /// Sets the slant along x and along y, in radians, like CSS `skew`.
    #[inline]
    pub fn skewed(mut self, radians: impl Into<Vec2>) -> Self {
        self.slant = radians.into().map(f32::tan);
        self
    }

    /// Mirrors it left to right if `flip` is true.
    #[inline]
    pub fn flipped_x(self, flip: bool) -> Self {
        self.stretched([if flip { -1.0 } else { 1.0 }, 1.0])
    }

    /// Mirrors it top to bottom if `flip` is true.
    #[inline]
    pub fn flipped_y(self, flip: bool) -> Self {
        self.stretched([1.0, if flip { -1.0 } else { 1.0 }])
    }

    /// Applies a transform, such as a parent's, on top of what is set so far.
    #[inline]
    pub fn transformed(mut self, transform: Affine2) -> Self {
        self.position = transform.transform_point2(self.position);
        self.turn = self.turn.map(|axis| transform.transform_vector2(axis));
        self
    }

    /// Multiplies its colour and its alpha. `Color::WHITE.with_alpha(0.5)` fades it by half.
    #[inline]
    pub fn tinted(mut self, multiply: Color) -> Self {
        self.multiply = multiply;
        self
    }

    /// Adds a colour after the tint, as strongly as that colour's alpha, and keeps the sprite's
    /// own alpha. `Color::WHITE` gives the white silhouette of a hit flash.
    #[inline]
    pub fn flashed(mut self, add: Color) -> Self {
        self.add = add;
        self
    }

    /// Higher layers cover lower ones. Within a layer, later sprites cover earlier ones.
    #[inline]
    pub fn layer(mut self, layer: i32) -> Self {
        self.layer = layer;
        self
    }

    /// Chooses smooth or blocky texels.
    #[inline]
    pub fn sampling(mut self, sampling: Sampling) -> Self {
        self.sampling = sampling;
        self
    }

    /// From the sprite's own space to the world.
    #[inline]
    pub fn transform(&self) -> Affine2 {
        let [x, y] = self.axes();
        Affine2::from_mat2_translation(Mat2::from_cols(x, y), self.position)
    }

    #[inline]
    fn axes(&self) -> [Vec2; 2] {
        let [x, y] = self.turn;
        [(x + y * self.slant.y) * self.scale.x, (x * self.slant.x + y) * self.scale.y]
    }

    #[inline]
    pub(crate) fn placement(&self) -> Placement {
        let Self { id, position, multiply, add, layer, sampling, .. } = *self;
        Placement { id, axes: self.axes(), position, multiply, add, layer, sampling }
    }
}

impl From<SpriteId> for Sprite {
    fn from(id: SpriteId) -> Self {
        Self::new(id)
    }
}
