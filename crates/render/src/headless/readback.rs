//! Copies finished pixels from the GPU into an image.

use glam::UVec2;
use image::RgbaImage;
use spritekiln_core::Result;

use crate::gpu::platform;

/// Submits `encoder`, and writes `size` premultiplied texels of `source` to `image` with straight alpha.
pub(crate) fn read_into(
    (device, queue): (&wgpu::Device, &wgpu::Queue),
    mut encoder: wgpu::CommandEncoder,
    source: wgpu::TexelCopyTextureInfo<'_>,
    size: UVec2,
    (image, corner): (&mut RgbaImage, UVec2),
) -> Result<()> {
    let stride = (size.x * 4).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
    let buffer = device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("spritekiln read-back"),
        size: u64::from(stride) * u64::from(size.y),
        usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
        mapped_at_creation: false,
    });
    let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
    let extent = wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 };
    encoder.copy_texture_to_buffer(source, wgpu::TexelCopyBufferInfo { buffer: &buffer, layout }, extent);
    queue.submit([encoder.finish()]);
    // A mapping that fails shows below, when there is no range to get.
    buffer.map_async(wgpu::MapMode::Read, .., |_| ());
    spritekiln_atlas::internal::poll(device, wgpu::PollType::wait_indefinitely())
        .map_err(platform("the GPU did not finish"))?;
    let bytes = buffer.get_mapped_range(..).map_err(platform("the picture cannot be read"))?;
    for (y, row) in (corner.y..).zip(bytes.chunks(stride as usize)) {
        for (x, texel) in (corner.x..corner.x + size.x).zip(row.as_chunks().0) {
            image[(x, y)].0 = unpremultiply(*texel);
        }
    }
    Ok(())
}

fn unpremultiply([red, green, blue, alpha]: [u8; 4]) -> [u8; 4] {
    // Additive sprites leave light with no alpha, which a straight colour cannot hold.
    let alpha = alpha.max(red).max(green).max(blue);
    if alpha == 0 || alpha == 255 {
        return [red, green, blue, alpha];
    }
    let divisor = u32::from(alpha);
    let straight = |value: u8| ((u32::from(value) * 255 + divisor / 2) / divisor).min(255) as u8;
    [straight(red), straight(green), straight(blue), alpha]
}
