//! Copies finished pixels from the GPU into an image.

use glam::IVec2;
use image::RgbaImage;
use spritekiln_atlas::internal::{GpuContext, catch_gpu_errors, poll};
use spritekiln_core::Result;
use spritekiln_core::internal::PixelRect;

use super::TILE_SIDE;
use crate::Renderer;
use crate::gpu::platform;

const TEXEL_BYTES: usize = 4;

/// Reads a premultiplied RGBA texture on the renderer's device, with straight alpha.
pub fn read_texture(renderer: &Renderer, texture: &wgpu::Texture) -> Result<RgbaImage> {
    read_layer(renderer.gpu(), texture, 0)
}

pub(super) fn read_layer(gpu: &GpuContext, texture: &wgpu::Texture, layer: u32) -> Result<RgbaImage> {
    let image = catch_gpu_errors(&gpu.device, || {
        let mut image = RgbaImage::new(texture.width(), texture.height());
        for tile in PixelRect::new(IVec2::ZERO, image.dimensions().into()).tiles(TILE_SIDE) {
            let corner = tile.min.as_uvec2();
            let source = wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: layer },
                ..texture.as_image_copy()
            };
            let encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor {
                label: Some("spritekiln read-back encoder"),
            });
            read_into(gpu, encoder, source, &mut image, tile)?;
        }
        Ok(image)
    });
    gpu.unless_lost(image)
}

/// Submits `encoder`, and fills an area of `image` from the premultiplied texels of `source`, with straight alpha.
pub(super) fn read_into(
    gpu: &GpuContext,
    mut encoder: wgpu::CommandEncoder,
    source: wgpu::TexelCopyTextureInfo<'_>,
    image: &mut RgbaImage,
    area: PixelRect,
) -> Result<()> {
    let size = area.size();
    let stride = (size.x * TEXEL_BYTES as u32).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("spritekiln read-back"),
        size: u64::from(stride) * u64::from(size.y),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
    let extent = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    encoder.copy_texture_to_buffer(source, wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, extent);
    gpu.queue.submit([encoder.finish()]);

    // A mapping that fails shows below, when there is no range to get.
    buffer.map_async(wgpu::MapMode::Read, .., |_| ());
    poll(&gpu.device, wgpu::PollType::wait_indefinitely()).map_err(platform("the GPU did not finish"))?;
    let bytes = buffer.get_mapped_range(..).map_err(platform("the picture cannot be read"))?;

    let corner = area.min.as_uvec2();
    for (y, row) in (corner.y..).zip(bytes.chunks(stride as usize)) {
        let (texels, _) = row.as_chunks::<TEXEL_BYTES>();
        for (x, texel) in (corner.x..corner.x + size.x).zip(texels) {
            image[(x, y)].0 = unpremultiply(*texel);
        }
    }
    Ok(())
}

fn unpremultiply(texel: [u8; 4]) -> [u8; 4] {
    let [red, green, blue, alpha] = texel;
    // Additive sprites leave light with no alpha, which a straight colour cannot hold.
    let alpha = alpha.max(red).max(green).max(blue);
    if alpha == 0 || alpha == u8::MAX {
        return [red, green, blue, alpha];
    }
    let divisor = u32::from(alpha);
    let straight = |value: u8| ((u32::from(value) * 255 + divisor / 2) / divisor).min(255) as u8;
    [straight(red), straight(green), straight(blue), alpha]
}
