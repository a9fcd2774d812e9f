//! The texture that holds the texels of an atlas.

use glam::UVec2;
use wgpu::{TextureUsages, TextureViewDimension};

use crate::packing::allocator::{PageAllocator, Slot};

/// The pages of an atlas: the layers of one texture, so that any mix of them is one draw call.
#[derive(Clone, Debug)]
pub struct Pages {
    texture: wgpu::Texture,
    view: wgpu::TextureView,
}

impl Pages {
    /// Premultiplied sRGB, blended as it is stored, which is how art tools composite.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// Makes clear pages. There is always at least one.
    pub fn new(device: &wgpu::Device, allocator: &PageAllocator) -> Self {
        let size = allocator.page_size();
        let count = allocator.page_count();
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("spritekiln atlas pages"),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: count.max(1) },
            mip_level_count: allocator.format().mip_levels() + 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: Self::FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT
                | TextureUsages::TEXTURE_BINDING
                | TextureUsages::COPY_SRC
                | TextureUsages::COPY_DST,
            view_formats: &[],
            // GL would otherwise guess a plain texture from one layer, and a cube from six.
            texture_binding_view_dimension: Some(TextureViewDimension::D2Array),
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some("spritekiln atlas pages view"),
            dimension: Some(TextureViewDimension::D2Array),
            ..Default::default()
        });
        Self { texture, view }
    }

    /// The size of every page.
    pub fn size(&self) -> UVec2 {
        UVec2::new(self.texture.width(), self.texture.height())
    }

    /// All the pages, to sample.
    pub fn view(&self) -> &wgpu::TextureView {
        &self.view
    }

    /// The levels below the full size.
    pub fn mip_levels(&self) -> u32 {
        self.texture.mip_level_count() - 1
    }

    /// Copies a slot of these pages into a slot of others, at every level.
    pub fn copy_slot(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        source: Slot,
        others: &Self,
        destination: Slot,
    ) {
        for mip_level in 0..=self.mip_levels() {
            let size = destination.rect.size() >> mip_level;
            encoder.copy_texture_to_texture(
                self.slot_corner(source, mip_level),
                others.slot_corner(destination, mip_level),
                wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
            );
        }
    }

    fn slot_corner(&self, slot: Slot, mip_level: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        let corner = slot.rect.min.as_uvec2() >> mip_level;
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: slot.page };
        wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.texture.as_image_copy() }
    }
}
