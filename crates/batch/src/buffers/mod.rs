//! The GPU memory of one batch. It grows when it must, and is otherwise written in place.

pub mod data_table;
pub mod details;
pub mod indices;
pub mod quads;
pub mod triangles;
pub mod uniforms;
pub mod upload;
pub mod view;
pub mod view_bindings;
pub mod word_texture;

use spritekiln_core::internal::GenerationalId;
use spritekiln_tessellate::Triangles;

use self::data_table::{DataTable, DataTableTexture};
use self::details::DetailTexture;
use self::indices::QuadIndices;
use self::quads::QuadBuffer;
use self::triangles::TriangleBuffers;
use self::uniforms::UniformBuffer;
use crate::pipeline::SpritePipeline;

#[derive(Debug)]
pub(crate) struct BatchBuffers {
    pub uniforms: UniformBuffer,
    pub quads: QuadBuffer,
    pub indices: QuadIndices,
    pub details: DetailTexture,
    pub table: DataTableTexture,
    pub triangles: TriangleBuffers,
    /// Changes when the uniforms, the quads, the details or the table get new memory.
    pub id: GenerationalId,
    /// The buffers and textures that were made since this was last taken.
    pub new_objects: usize,
}

impl BatchBuffers {
    pub fn new(pipeline: &SpritePipeline) -> Self {
        /// The uniforms, the quads, the details and the table.
        const FIRST_OBJECTS: usize = 4;
        let device = &pipeline.gpu.device;
        Self {
            uniforms: UniformBuffer::new(device, 0),
            quads: QuadBuffer::new(pipeline, 0),
            indices: QuadIndices::default(),
            details: DetailTexture::new(device, 0),
            table: DataTableTexture::new(device, &DataTable::default()),
            triangles: TriangleBuffers::new(),
            id: GenerationalId::unique(),
            new_objects: FIRST_OBJECTS,
        }
    }

    /// A buffer that has to grow loses its quads.
    pub fn reserve_quads(&mut self, pipeline: &SpritePipeline, count: usize) {
        if self.quads.capacity() < count {
            self.quads = QuadBuffer::new(pipeline, count);
            self.note_new_memory();
        }
    }

    pub fn reserve_details(&mut self, device: &wgpu::Device, count: usize) {
        if !self.details.holds(count) {
            self.details = DetailTexture::new(device, count);
            self.note_new_memory();
        }
    }

    pub fn reserve_parameters(&mut self, device: &wgpu::Device, count: usize) {
        if !self.uniforms.holds(count) {
            self.uniforms = UniformBuffer::new(device, count);
            self.note_new_memory();
        }
    }

    pub fn reserve_table(&mut self, device: &wgpu::Device, table: &DataTable) {
        if !self.table.holds(table) {
            self.table = DataTableTexture::new(device, table);
            self.note_new_memory();
        }
    }

    pub fn reserve_triangles(&mut self, device: &wgpu::Device, triangles: &Triangles) {
        self.new_objects += self.triangles.reserve(device, triangles);
    }

    fn note_new_memory(&mut self) {
        self.id = self.id.next();
        self.new_objects += 1;
    }
}
