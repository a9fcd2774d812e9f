//! WebGL2 has no storage buffers, so records, art tables and the data table travel in RGBA32UI textures, which keep every bit.

use bytemuck::Pod;
use glam::UVec2;
use spritekiln_atlas::internal::{DATA_TEXEL_BYTES, data_texture, labelled_view};
use spritekiln_core::internal::GenerationalId;

/// A clone is another handle to the same texture.
#[derive(Clone, Debug)]
pub(crate) struct WordTexture {
    pub id: GenerationalId,
    pub view: wgpu::TextureView,
}

impl WordTexture {
    /// The rows are rounded up to a power of 2, so that it seldom has to be replaced.
    pub fn new(device: &wgpu::Device, label: &str, width: usize, rows: usize) -> Self {
        let mut descriptor = data_texture(label, rows.next_power_of_two());
        descriptor.size.width = width as u32;
        descriptor.format = wgpu::TextureFormat::Rgba32Uint;
        Self { id: GenerationalId::unique(), view: labelled_view(&device.create_texture(&descriptor), label) }
    }

    pub fn rows(&self) -> usize {
        self.view.texture().height() as usize
    }

    /// Writes a part of one row, or else whole rows, from a texel on. Returns the bytes sent.
    pub fn write<T: Pod>(&self, queue: &wgpu::Queue, corner: UVec2, values: &[T]) -> usize {
        let bytes: &[u8] = bytemuck::cast_slice(values);
        if bytes.is_empty() {
            return 0;
        }
        let texture = self.view.texture();
        let texels = (bytes.len() / DATA_TEXEL_BYTES) as u32;
        let width = texels.min(texture.width());
        queue.write_texture(
            wgpu::TexelCopyTextureInfo {
                origin: wgpu::Origin3d { x: corner.x, y: corner.y, z: 0 },
                ..texture.as_image_copy()
            },
            bytes,
            wgpu::TexelCopyBufferLayout {
                bytes_per_row: Some(width * DATA_TEXEL_BYTES as u32),
                ..Default::default()
            },
            wgpu::Extent3d { width, height: texels / width, depth_or_array_layers: 1 },
        );
        bytes.len()
    }
}
