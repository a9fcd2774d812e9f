//! The texture that holds the texels of an atlas.

use glam::{IVec2, UVec2};
use spritekiln_core::internal::{GenerationalId, PixelRect};
use wgpu::{TextureUsages, TextureViewDimension};

use crate::gpu::context::GpuContext;
use crate::packing::allocator::{PageAllocator, Slot};

/// The pages of an atlas: the layers of one texture, so that any mix of them is one draw call.
#[derive(Clone, Debug)]
pub struct Pages {
    /// Tells whether a bind group holds this texture.
    pub id: GenerationalId,
    texture: wgpu::Texture,
    view: wgpu::TextureView,
}

impl Pages {
    /// Premultiplied sRGB, blended as it is stored, which is how art tools composite.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// The most pages of an atlas. The batch checks that its shaders can address them all.
    pub const MAX_COUNT: u32 = 1 << 11;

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
        Self { id: GenerationalId::unique(), texture, view }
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

    /// The number of pages.
    pub fn count(&self) -> u32 {
        self.texture.depth_or_array_layers()
    }

    /// Whether they are the pages that an allocator shares out.
    pub(crate) fn fits(&self, allocator: &PageAllocator) -> bool {
        self.size() == allocator.page_size() && self.count() == allocator.page_count().max(1)
    }

    /// Copies every texel to the same place in larger pages.
    pub(crate) fn copy_all(&self, gpu: &GpuContext, larger: &Self) {
        let whole = PixelRect::new(IVec2::ZERO, self.size());
        let places = (0..self.count()).map(|page| Place { page, rect: whole });
        self.copy(gpu, larger, places.map(|place| [place; 2]));
    }

    /// Copies each first slot of these pages into the second, in other pages.
    pub fn copy_slots(&self, gpu: &GpuContext, others: &Self, moves: &[(Slot, Slot)]) {
        if !moves.is_empty() {
            self.copy(gpu, others, moves.iter().map(|(from, to)| [from, to].map(Place::of)));
        }
    }

    fn copy(&self, gpu: &GpuContext, others: &Self, moves: impl Iterator<Item = [Place; 2]>) {
        let label = Some("spritekiln atlas: copy to new pages");
        let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
        for [source, destination] in moves {
            for mip_level in 0..=self.mip_levels() {
                let size = source.rect.size() >> mip_level;
                encoder.copy_texture_to_texture(
                    self.corner(source, mip_level),
                    others.corner(destination, mip_level),
                    wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
                );
            }
        }
        gpu.queue.submit([encoder.finish()]);
    }

    /// The top left of a slot, to copy to.
    pub fn slot_corner(&self, slot: &Slot) -> wgpu::TexelCopyTextureInfo<'_> {
        self.corner(Place::of(slot), 0)
    }

    fn corner(&self, place: Place, mip_level: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        let corner = place.rect.min.as_uvec2() >> mip_level;
        let origin = wgpu::Origin3d { x: corner.x, y: corner.y, z: place.page };
        wgpu::TexelCopyTextureInfo { mip_level, origin, ..self.texture.as_image_copy() }
    }
}

/// A rectangle of one page.
#[derive(Clone, Copy)]
struct Place {
    page: u32,
    rect: PixelRect,
}

impl Place {
    fn of(slot: &Slot) -> Self {
        Self { page: slot.page, rect: slot.rect }
    }
}
