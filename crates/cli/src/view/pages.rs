use spritekiln::prelude::*;
use spritekiln::wgpu;

use crate::Outcome;

/// The file's own atlas. The window's holds the markers too, and changes with the view.
pub fn page_textures(file: &Library, window: &Renderer, zoom: f32) -> Outcome<Vec<wgpu::Texture>> {
    let (device, queue) = (window.device(), window.queue());
    let mut headless = Headless::with_device(device, queue)?;
    let pages = headless.bake(file, super::bake_options(zoom))?.pages;
    let (atlas, mut encoder) =
        (headless.renderer().atlas_texture(), device.create_command_encoder(&Default::default()));
    let size = wgpu::Extent3d { depth_or_array_layers: 1, ..atlas.size() };
    let copy = |page: u32| {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("atlas page"),
            size,
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: atlas.format(),
            usage: wgpu::TextureUsages::COPY_DST | wgpu::TextureUsages::TEXTURE_BINDING,
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        let source = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: 0, y: 0, z: page },
            ..atlas.as_image_copy()
        };
        encoder.copy_texture_to_texture(source, texture.as_image_copy(), size);
        texture
    };
    let textures = (0..pages).map(copy).collect();
    queue.submit([encoder.finish()]);
    Ok(textures)
}
