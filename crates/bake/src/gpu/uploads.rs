//! The buffers and the texture that carry a workload to the GPU. One set serves workload after workload.

use bytemuck::cast_slice;
use spritekiln_atlas::internal::{GpuContext, labelled_view};
use wgpu::BufferUsages;

use super::bindings::Bindings;
use crate::workload::Workload;
use crate::workload::records::{TABLE_TEXEL_BYTES, TableTexel};

/// Texels in a row of the table's texture.
pub(crate) const TABLE_WIDTH: usize = 1024;
/// Buffers grow in steps of this many bytes, so that workloads of about one size share them.
const BUFFER_STEP: usize = 64 << 10;

/// Where a workload's data is on the GPU.
pub(super) struct Uploaded {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub bitmap_pixels: wgpu::Buffer,
    /// Its records and its table.
    pub data: wgpu::BindGroup,
}

pub(super) struct Uploads {
    vertices: GrowingBuffer,
    indices: GrowingBuffer,
    bitmap_pixels: GrowingBuffer,
    records: GrowingBuffer,
    table: Option<wgpu::TextureView>,
}

impl Uploads {
    pub fn new() -> Self {
        Self {
            vertices: GrowingBuffer::new("spritekiln bake vertices", BufferUsages::VERTEX),
            indices: GrowingBuffer::new("spritekiln bake indices", BufferUsages::INDEX),
            bitmap_pixels: GrowingBuffer::new("spritekiln bake bitmap pixels", BufferUsages::COPY_SRC),
            records: GrowingBuffer::new("spritekiln bake records", BufferUsages::UNIFORM),
            table: None,
        }
    }

    /// Writes over the last workload's data. The queue does that only once what was submitted before has run.
    pub fn upload(&mut self, gpu: &GpuContext, workload: &mut Workload, bindings: &Bindings) -> Uploaded {
        let records = self.records.write(gpu, &workload.records.uniforms);
        let table = self.write_table(gpu, std::mem::take(&mut workload.records.table));
        Uploaded {
            vertices: self.vertices.write(gpu, cast_slice(&workload.vertices)),
            indices: self.indices.write(gpu, cast_slice(&workload.indices)),
            bitmap_pixels: self.bitmap_pixels.write(gpu, &workload.bitmap_pixels),
            data: bindings.data(&records, &table),
        }
    }

    pub fn bytes(&self) -> u64 {
        let rows = self.table.as_ref().map_or(0, |view| view.texture().height());
        let table_bytes = u64::from(rows) * (TABLE_WIDTH * TABLE_TEXEL_BYTES) as u64;
        let buffers = [&self.vertices, &self.indices, &self.bitmap_pixels, &self.records];
        buffers.map(GrowingBuffer::size).iter().sum::<u64>() + table_bytes
    }

    fn write_table(&mut self, gpu: &GpuContext, mut texels: Vec<TableTexel>) -> wgpu::TextureView {
        let rows = texels.len().div_ceil(TABLE_WIDTH);
        let size = wgpu::Extent3d {
            width: TABLE_WIDTH as u32,
            height: rows.max(1) as u32,
            depth_or_array_layers: 1,
        };
        let view = match self.table.take() {
            Some(view) if view.texture().height() >= size.height => view,
            _ => create_table(&gpu.device, size),
        };
        if rows > 0 {
            texels.resize(rows * TABLE_WIDTH, TableTexel::default());
            let bytes_per_row = Some((TABLE_WIDTH * TABLE_TEXEL_BYTES) as u32);
            let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
            gpu.queue.write_texture(view.texture().as_image_copy(), cast_slice(&texels), layout, size);
        }
        self.table = Some(view.clone());
        view
    }
}

fn create_table(device: &wgpu::Device, size: wgpu::Extent3d) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("spritekiln bake table"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        // An entry mixes floats and integers, and only an integer format is sure to keep every bit.
        format: wgpu::TextureFormat::Rgba32Uint,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    labelled_view(&texture, "spritekiln bake table, view")
}

/// A buffer that is made again whenever it is too small.
struct GrowingBuffer {
    label: &'static str,
    usage: BufferUsages,
    buffer: Option<wgpu::Buffer>,
}

impl GrowingBuffer {
    fn new(label: &'static str, usage: BufferUsages) -> Self {
        Self { label, usage, buffer: None }
    }

    fn size(&self) -> u64 {
        self.buffer.as_ref().map_or(0, wgpu::Buffer::size)
    }

    fn write(&mut self, gpu: &GpuContext, bytes: &[u8]) -> wgpu::Buffer {
        let buffer = match self.buffer.take() {
            Some(buffer) if buffer.size() >= bytes.len() as u64 => buffer,
            _ => gpu.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some(self.label),
                size: bytes.len().max(1).next_multiple_of(BUFFER_STEP) as u64,
                usage: self.usage | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            }),
        };
        gpu.queue.write_buffer(&buffer, 0, bytes);
        self.buffer = Some(buffer.clone());
        buffer
    }
}
