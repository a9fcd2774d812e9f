//! The buffers and the texture that carry a submission to the GPU. One set serves a whole bake.

use bytemuck::cast_slice;
use spritekiln_atlas::internal::{GpuContext, labelled_view};
use wgpu::BufferUsages;

use crate::submission::Submission;
use crate::submission::records::{RecordTexel, TEXEL_BYTES};

/// Texels in a row of the record texture.
pub(crate) const RECORD_TEXTURE_WIDTH: usize = 1024;
/// The vertex shader reads this many texels of a record, even from a shorter one at the very end.
const HEADER_TEXELS: usize = 4;
/// Buffers grow in steps of this many bytes, so that submissions of about one size share them.
const BUFFER_STEP: usize = 64 << 10;

/// Where a submission's data is on the GPU.
pub(super) struct Uploaded {
    pub vertices: wgpu::Buffer,
    pub indices: wgpu::Buffer,
    pub bitmap_pixels: wgpu::Buffer,
    pub records: wgpu::TextureView,
}

pub(super) struct Uploads {
    vertices: GrowingBuffer,
    indices: GrowingBuffer,
    bitmap_pixels: GrowingBuffer,
    records: Option<wgpu::TextureView>,
}

impl Uploads {
    pub fn new() -> Self {
        Self {
            vertices: GrowingBuffer::new("spritekiln bake vertices", BufferUsages::VERTEX),
            indices: GrowingBuffer::new("spritekiln bake indices", BufferUsages::INDEX),
            bitmap_pixels: GrowingBuffer::new("spritekiln bake bitmap pixels", BufferUsages::COPY_SRC),
            records: None,
        }
    }

    /// Writes over the last submission's data. The queue does that only once that submission has run.
    pub fn upload(&mut self, gpu: &GpuContext, submission: &mut Submission) -> Uploaded {
        Uploaded {
            vertices: self.vertices.write(gpu, cast_slice(&submission.vertices)),
            indices: self.indices.write(gpu, cast_slice(&submission.indices)),
            records: self.write_records(gpu, submission.records.take_texels()),
            bitmap_pixels: self.bitmap_pixels.write(gpu, &submission.bitmap_pixels),
        }
    }

    pub fn bytes(&self) -> u64 {
        let rows = self.records.as_ref().map_or(0, |view| view.texture().height());
        let record_bytes = u64::from(rows) * (RECORD_TEXTURE_WIDTH * TEXEL_BYTES) as u64;
        self.vertices.size() + self.indices.size() + self.bitmap_pixels.size() + record_bytes
    }

    fn write_records(&mut self, gpu: &GpuContext, mut texels: Vec<RecordTexel>) -> wgpu::TextureView {
        let rows = (texels.len() + HEADER_TEXELS).div_ceil(RECORD_TEXTURE_WIDTH);
        texels.resize(rows * RECORD_TEXTURE_WIDTH, RecordTexel::default());
        let size = wgpu::Extent3d {
            width: RECORD_TEXTURE_WIDTH as u32,
            height: rows as u32,
            depth_or_array_layers: 1,
        };
        let view = match self.records.take() {
            Some(view) if view.texture().height() >= size.height => view,
            _ => create_record_texture(&gpu.device, size),
        };
        let bytes_per_row = Some((RECORD_TEXTURE_WIDTH * TEXEL_BYTES) as u32);
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row, rows_per_image: None };
        gpu.queue.write_texture(view.texture().as_image_copy(), cast_slice(&texels), layout, size);
        self.records = Some(view.clone());
        view
    }
}

fn create_record_texture(device: &wgpu::Device, size: wgpu::Extent3d) -> wgpu::TextureView {
    let texture = device.create_texture(&wgpu::TextureDescriptor {
        label: Some("spritekiln bake records"),
        size,
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        // A record mixes floats and integers, and only an integer format is sure to keep every bit.
        format: wgpu::TextureFormat::Rgba32Uint,
        usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
        view_formats: &[],
        texture_binding_view_dimension: None,
    });
    labelled_view(&texture, "spritekiln bake records, view")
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
