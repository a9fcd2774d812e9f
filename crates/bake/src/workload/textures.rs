//! The scratch textures that a workload draws on, as plain data.

use std::collections::HashSet;

use glam::UVec2;
use spritekiln_tessellate::MAX_SURFACE_SIDE;

const BYTES_PER_PIXEL: u64 = 4;
/// The only count above 1 that every device has.
pub(crate) const MSAA_SAMPLES: u32 = 4;

/// A pass clears and stores its whole target, so a little work gets a little one. Few sizes keep their total small.
pub(super) const SIZES: [UVec2; 7] = [
    fraction_of_largest(16, 16),
    fraction_of_largest(8, 8),
    fraction_of_largest(4, 4),
    fraction_of_largest(2, 4),
    fraction_of_largest(2, 2),
    fraction_of_largest(1, 2),
    fraction_of_largest(1, 1),
];

const fn fraction_of_largest(across: u32, down: u32) -> UVec2 {
    UVec2::new(MAX_SURFACE_SIDE / across, MAX_SURFACE_SIDE / down)
}

/// The smallest size that holds a rectangle, which must be no larger than a surface can be.
pub(super) fn size_holding(size: UVec2) -> UVec2 {
    SIZES.into_iter().find(|candidate| size.cmple(*candidate).all()).unwrap_or(UVec2::splat(MAX_SURFACE_SIDE))
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum TextureKind {
    /// Premultiplied sRGB.
    Color,
    /// Premultiplied linear light. Its format stores that on sRGB's curve, which keeps dark colours apart in 8 bits.
    LinearColor,
    /// What meshes are drawn on. It lives only within a pass.
    Multisampled,
    /// The stencil buffer that goes with that.
    Stencil,
    /// It is never written, and so is clear.
    Blank,
}

/// Names one scratch texture. It is made when it is first used.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) struct ScratchTexture {
    pub kind: TextureKind,
    pub size: UVec2,
    /// It tells apart those of one kind and size.
    pub number: u32,
}

impl ScratchTexture {
    /// Bound where a draw reads no surface.
    pub const NO_INPUT: Self = Self::first(TextureKind::Blank, UVec2::ONE);

    pub const fn first(kind: TextureKind, size: UVec2) -> Self {
        Self { kind, size, number: 0 }
    }

    pub fn bytes(self) -> u64 {
        let per_pixel = match self.kind {
            TextureKind::Multisampled => BYTES_PER_PIXEL * u64::from(MSAA_SAMPLES),
            TextureKind::Stencil => u64::from(MSAA_SAMPLES),
            _ => BYTES_PER_PIXEL,
        };
        self.size.as_u64vec2().element_product() * per_pixel
    }
}

/// Hands out the textures that hold surfaces. One that is given back is used again, so that there are few.
#[derive(Default)]
pub(super) struct TexturePool {
    taken: HashSet<ScratchTexture>,
}

impl TexturePool {
    pub fn take(&mut self, kind: TextureKind, size: UVec2) -> ScratchTexture {
        let mut texture = ScratchTexture::first(kind, size);
        while self.taken.contains(&texture) {
            texture.number += 1;
        }
        self.taken.insert(texture);
        texture
    }

    pub fn give_back(&mut self, texture: ScratchTexture) {
        self.taken.remove(&texture);
    }
}
