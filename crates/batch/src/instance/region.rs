//! The word of an instance that says where its texels are.

use bytemuck::{Pod, Zeroable};
use spritekiln_atlas::internal::{Pages, RegionTable};

use crate::{Alpha, Target};

const PAGE_SHIFT: u32 = 20;
// A texture has no pages, so these flags take the place of the page.
const TEXTURE_STRAIGHT_ALPHA: u32 = 1;
const TEXTURE_LINEAR_LIGHT: u32 = 2;

const _: () = assert!(RegionTable::MAX_REGIONS <= 1 << PAGE_SHIFT);
const _: () = assert!(Pages::MAX_COUNT <= 1 << (u32::BITS - PAGE_SHIFT));

/// A region's index in its table. The bits above that are free for the vertex shader to put the region's page in.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(transparent)]
pub(crate) struct PackedRegion(u32);

impl PackedRegion {
    /// For a solid rectangle, which reads no texels.
    pub const NONE: Self = Self(0);

    #[inline]
    pub fn in_atlas(index: u32) -> Self {
        Self(index)
    }

    /// For what has a record in the data table in place of a region.
    #[inline]
    pub fn in_table(start: u32) -> Self {
        Self(start)
    }

    /// The one region of a texture outside the atlas.
    pub fn of_texture(format: wgpu::TextureFormat, alpha: Alpha) -> Self {
        let mut flags = 0;
        if alpha == Alpha::Straight {
            flags |= TEXTURE_STRAIGHT_ALPHA;
        }
        if Target::new(format).is_linear {
            flags |= TEXTURE_LINEAR_LIGHT;
        }
        Self(flags << PAGE_SHIFT)
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

    use super::*;

    #[test]
    fn the_shaders_agree_on_the_bits_of_a_region() {
        let shader = Shader::parse(&SpriteModule::new(SpriteShader::Texture).wgsl());
        assert_eq!(shader.constant("REGION_PAGE_SHIFT"), PAGE_SHIFT);
        assert_eq!(shader.constant("TEXTURE_STRAIGHT_ALPHA"), TEXTURE_STRAIGHT_ALPHA);
        assert_eq!(shader.constant("TEXTURE_LINEAR_LIGHT"), TEXTURE_LINEAR_LIGHT);
    }
}
