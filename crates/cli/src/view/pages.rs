//! Bakes a file's atlas pages into textures that the window can show.

use spritekiln::prelude::*;
use spritekiln::wgpu;

use crate::CommandResult;

/// Bakes the file by itself, and copies each page to a texture. The window's own atlas would not do, since
/// it holds the markers too and changes with the zoom.
pub fn page_textures(file: &Library, renderer: &Renderer, zoom: f32) -> CommandResult<Vec<wgpu::Texture>> {
    let device = renderer.device();
    let queue = renderer.queue();
    let mut headless = Headless::with_device(device, queue)?;
    let pages = headless.bake(file, super::bake_options(zoom))?.pages;
    let atlas = headless.renderer().atlas_texture();
    let mut encoder = device.create_command_encoder(&wgpu::CommandEncoderDescriptor {
        label: Some("spritekiln view page copies"),
    });
    let size = wgpu::Extent3d { depth_or_array_layers: 1, ..atlas.size() };
    let mut textures = Vec::new();
    for page in 0..pages {
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some("spritekiln view page"),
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
        textures.push(texture);
    }
    queue.submit([encoder.finish()]);
    Ok(textures)
}
