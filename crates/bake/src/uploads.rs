//! The buffers that carry a program to the GPU. One set serves a whole bake.

use wgpu::BufferUsages;

/// Words in a row of the record texture. The shaders know this too.
const RECORD_WIDTH: usize = 1024;

pub(crate) struct Uploads {
    device: wgpu::Device,
    queue: wgpu::Queue,
    buffers: Vec<wgpu::Buffer>,
    records: Option<wgpu::TextureView>,
}

impl Uploads {
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        Self { device: device.clone(), queue: queue.clone(), buffers: Vec::new(), records: None }
    }

    /// Replaces the contents of the one buffer with this usage.
    pub fn buffer(&mut self, usage: BufferUsages, bytes: &[u8]) -> wgpu::Buffer {
        let old = self.buffers.extract_if(.., |buffer| buffer.usage().contains(usage)).next();
        let buffer = old.filter(|buffer| buffer.size() >= bytes.len() as u64).unwrap_or_else(|| {
            self.device.create_buffer(&wgpu::BufferDescriptor {
                label: Some("spritekiln bake data"),
                size: bytes.len().max(1).next_multiple_of(1 << 16) as u64,
                usage: usage | BufferUsages::COPY_DST,
                mapped_at_creation: false,
            })
        });
        self.queue.write_buffer(&buffer, 0, bytes);
        self.buffers.push(buffer.clone());
        buffer
    }

    pub fn records(&mut self, words: &mut Vec<[u32; 4]>) -> wgpu::TextureView {
        // The vertex shader reads four words, even from a shorter record at the very end.
        words.resize((words.len() + 4).next_multiple_of(RECORD_WIDTH), [0; 4]);
        let size = wgpu::Extent3d {
            width: RECORD_WIDTH as u32,
            height: (words.len() / RECORD_WIDTH) as u32,
            depth_or_array_layers: 1,
        };
        self.records.take_if(|view| view.texture().height() < size.height);
        let view = self.records.get_or_insert_with(|| {
            let texture = self.device.create_texture(&wgpu::TextureDescriptor {
                label: Some("spritekiln bake records"),
                size,
                mip_level_count: 1,
                sample_count: 1,
                dimension: wgpu::TextureDimension::D2,
                format: wgpu::TextureFormat::Rgba32Uint,
                usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST,
                view_formats: &[],
                texture_binding_view_dimension: None,
            });
            texture.create_view(&Default::default())
        });
        let layout = wgpu::TexelCopyBufferLayout {
            offset: 0,
            bytes_per_row: Some(size.width * 16),
            rows_per_image: None,
        };
        self.queue.write_texture(view.texture().as_image_copy(), bytemuck::cast_slice(words), layout, size);
        view.clone()
    }

    pub fn bytes(&self) -> u64 {
        let rows = self.records.as_ref().map_or(0, |view| view.texture().height());
        self.buffers.iter().map(wgpu::Buffer::size).sum::<u64>() + u64::from(rows) * RECORD_WIDTH as u64 * 16
    }
}
