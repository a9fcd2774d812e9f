//! One run of a filter's shader over a surface.

use glam::{Vec2, Vec3};
use spritekiln_vector::Rect;

use crate::filter::color::srgb_to_linear;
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
    /// Whether it reads as linear light, and not as sRGB.
    pub is_linear: bool,
    /// If there is one, only the alpha of the texels counts.
    pub tint: Option<Tint>,
}

/// One colour for all of an image's shape. It takes no pass, since whatever reads the image applies it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Tint {
    /// Straight sRGB.
    pub color: Vec3,
    /// It scales the image's alpha, and is at most 1.
    pub opacity: f32,
}

impl Tint {
    pub(crate) const BLACK: Self = Self { color: Vec3::ZERO, opacity: 1.0 };

    /// The colour where the image is opaque, in linear light or in sRGB.
    pub fn premultiplied(self, is_linear: bool) -> [f32; 4] {
        let color = if is_linear { self.color.map(srgb_to_linear) } else { self.color };
        (color * self.opacity).extend(self.opacity).to_array()
    }
}

impl FilterInput {
    /// A clip that cuts nothing. It is finite, so that shaders can do arithmetic on it.
    pub(crate) const NO_CLIP: Rect = Rect { min: Vec2::splat(-1e9), max: Vec2::splat(1e9) };

    /// Whether it has no clip.
    pub fn is_unclipped(&self) -> bool {
        self.clip == Self::NO_CLIP
    }

    pub(crate) fn tinted(self, tint: Tint) -> Self {
        let opacity = tint.opacity * self.tint.map_or(1.0, |earlier| earlier.opacity);
        Self { tint: Some(Tint { opacity, ..tint }), ..self }
    }
}

/// One pass of a filter. A step of the filter takes any number of them: an offset none, and a blur two.
#[derive(Debug)]
pub struct FilterPass {
    /// What it does.
    pub kernel: Kernel,
    /// What it reads. A missing input is clear. Only the kernels that convert read another colour space.
    pub inputs: [Option<FilterInput>; 2],
    /// The size of a texel of the result.
    pub texel_size: Vec2,
    /// Whether it works, and stores its result, in linear light.
    pub is_linear: bool,
}
