//! The buffer of a batch's instances.

use std::ops::Range;

use spritekiln_core::internal::GenerationalId;
use spritekiln_shaders::sprite::VertexSource;
use wgpu::BufferUsages;

use super::indices::VERTICES_PER_QUAD;
use crate::instance::layout::INSTANCE_BYTES;
use crate::pipeline::SpritePipeline;

/// A buffer starts with room for this many quads, so that a small list never has to grow it.
const MIN_CAPACITY: usize = 256;

/// Room for some quads on the GPU.
#[derive(Debug)]
pub(crate) struct QuadBuffer {
    /// Tells the upload when the buffer has been replaced by an empty one.
    pub id: GenerationalId,
    pub instances: wgpu::Buffer,
}

impl QuadBuffer {
    pub fn new(pipeline: &SpritePipeline, quad_count: usize) -> Self {
        let capacity = quad_count.next_power_of_two().max(MIN_CAPACITY).min(pipeline.max_quads);
        let is_storage = pipeline.vertex_source == VertexSource::StorageBuffer;
        let usage = if is_storage { BufferUsages::STORAGE } else { BufferUsages::VERTEX };
        let instances = pipeline.gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("spritekiln instances"),
            size: (capacity * INSTANCE_BYTES) as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { id: GenerationalId::unique(), instances }
    }

    pub fn capacity(&self) -> usize {
        self.instances.size() as usize / INSTANCE_BYTES
    }

    /// The instances as a storage buffer, if that is how the vertex shader reads them.
    pub fn storage_binding(&self) -> Option<wgpu::BindingResource<'_>> {
        self.instances.usage().contains(BufferUsages::STORAGE).then(|| self.instances.as_entire_binding())
    }

    /// Draws some quads as instances of one triangle strip.
    pub fn draw_instanced(&self, pass: &mut wgpu::RenderPass<'_>, quads: &Range<u32>) {
        // WebGL2 has no first instance, so the buffer is bound from the first quad on.
        let offset = u64::from(quads.start) * INSTANCE_BYTES as u64;
        pass.set_vertex_buffer(0, self.instances.slice(offset..));
        pass.draw(0..VERTICES_PER_QUAD, 0..quads.end - quads.start);
    }
}
