//! A rectangle as shaders read it.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;

use crate::Rect;

/// A [`Rect`] with a fixed layout, which takes one texel. Its twin is in `shaders/aabb.wgsl`.
#[derive(Clone, Copy, Debug, PartialEq, Pod, Zeroable)]
#[repr(C)]
pub struct Aabb {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Aabb {
    /// An area that cuts nothing off. It is finite, because a shader may assume that there are no infinities.
    pub const EVERYWHERE: Self = Self { min: Vec2::splat(-1e30), max: Vec2::splat(1e30) };

    /// Applies a function to both corners.
    #[inline]
    pub fn map(self, convert: impl Fn(Vec2) -> Vec2) -> Self {
        Self { min: convert(self.min), max: convert(self.max) }
    }
}

impl From<Rect> for Aabb {
    #[inline]
    fn from(rect: Rect) -> Self {
        Self { min: rect.min, max: rect.max }
    }
}
