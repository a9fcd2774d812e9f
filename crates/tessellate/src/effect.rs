use glam::Vec2;
use spritekiln_vector::Rect;

use crate::SurfaceId;

/// A surface as a filter sees it. Lengths are in pixels of the filter's grid.
#[derive(Clone, Copy, Debug)]
pub struct Picture {
    /// Its texels. Everything outside the surface is clear.
    pub surface: SurfaceId,
    /// The size of a texel. A wide blur works on large ones.
    pub texel: Vec2,
    /// How far it has been moved.
    pub shift: Vec2,
    /// Everything outside this is clear.
    pub clip: Rect,
    /// Whether it holds the square roots of linear light, which keep dark colours apart in 8 bits.
    pub is_linear: bool,
    /// Whether its colour reads as black.
    pub is_alpha_only: bool,
}

/// A shader that makes a surface from others.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "each is described in the shader of the same name")]
pub enum Kernel {
    Composite,
    Blend,
    Matrix,
    Transfer,
    Blur,
    Morphology,
    Convolve,
    Displace,
    Tile,
    Lighting,
    Turbulence,
}

/// One pass of a filter.
#[derive(Debug)]
pub struct Effect {
    /// What it does.
    pub kernel: Kernel,
    /// What it reads. A missing input is clear.
    pub inputs: [Option<Picture>; 2],
    /// The words that the kernel's shader describes.
    pub parameters: Vec<[f32; 4]>,
    /// The size of a texel of the result.
    pub texel: Vec2,
    /// Whether it works, and stores its result, in linear light.
    pub is_linear: bool,
}

/// Two vectors as one word of a shader's parameters.
pub fn pair(first: Vec2, second: Vec2) -> [f32; 4] {
    [first.x, first.y, second.x, second.y]
}
