//! One run of a filter's shader over a surface.

use glam::Vec2;
use spritekiln_vector::Rect;

use crate::{Kernel, SurfaceId};

/// A surface as a filter reads it. Lengths are in pixels of the filter's grid.
#[derive(Clone, Copy, Debug)]
pub struct FilterInput {
    /// Its texels. Everything outside the surface is clear.
    pub surface: SurfaceId,
    /// The size of a texel. A wide blur works on large ones.
    pub texel_size: Vec2,
    /// How far it has been moved.
    pub shift: Vec2,
    /// Everything outside this is clear.
    pub clip: Rect,
    /// Whether it holds the square roots of linear light, which keep dark colours apart in 8 bits.
    pub is_linear: bool,
    /// Whether its colour reads as black.
    pub is_alpha_only: bool,
}

/// One pass of a filter. A step of the filter takes any number of them: an offset none, and a blur two.
#[derive(Debug)]
pub struct FilterPass {
    /// What it does.
    pub kernel: Kernel,
    /// What it reads. A missing input is clear.
    pub inputs: [Option<FilterInput>; 2],
    /// The size of a texel of the result.
    pub texel_size: Vec2,
    /// Whether it works, and stores its result, in linear light.
    pub is_linear: bool,
}
