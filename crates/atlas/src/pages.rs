use glam::UVec2;
use wgpu::{TextureUsages, TextureViewDimension};

/// The pages of an atlas: the layers of one texture, so that any mix of them is one draw call.
#[derive(Clone, Debug)]
pub struct Pages {
    texture: wgpu::Texture,
    view: wgpu::TextureView,
}

impl Pages {
    /// Premultiplied sRGB, blended as it is stored, which is how art tools composite.
    pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

    /// Clear pages. There is always at least one.
    pub fn new(device: &wgpu::Device, size: UVec2, count: u32) -> Self {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("spritekiln atlas pages"),
            size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: count.max(1) },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: Self::FORMAT,
            usage: TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            // GL would otherwise guess a plain texture from one layer, and a cube from six.
            texture_binding_view_dimension: Some(TextureViewDimension::D2Array),
        });
        let view = texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some("spritekiln atlas pages"),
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

    /// One page, to draw on.
    pub fn attachment(&self, page: u32) -> wgpu::TextureView {
        self.texture.create_view(&wgpu::TextureViewDescriptor {
            label: Some("spritekiln atlas page"),
            dimension: Some(TextureViewDimension::D2),
            usage: Some(TextureUsages::RENDER_ATTACHMENT),
            base_array_layer: page,
            array_layer_count: Some(1),
            ..Default::default()
        })
    }
}
