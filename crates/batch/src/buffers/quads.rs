//! The buffer of a batch's instances, and how a range of them is drawn.

use std::ops::Range;

use spritekiln_core::internal::GenerationalId;
use spritekiln_shaders::sprite::VertexSource;
use wgpu::BufferUsages;
use wgpu::util::{BufferInitDescriptor, DeviceExt};

use crate::instance::layout::INSTANCE_BYTES;
use crate::pipeline::SpritePipeline;

/// A buffer starts with room for this many quads, so that a small list never has to grow it.
const MIN_CAPACITY: usize = 256;
const VERTICES_PER_QUAD: u32 = 4;
/// The corners of a quad's two triangles, which are those of its triangle strip.
const QUAD_INDICES: [u32; 6] = [0, 1, 2, 2, 1, 3];
const INDICES_PER_QUAD: u32 = QUAD_INDICES.len() as u32;

/// Room for some quads on the GPU.
#[derive(Debug)]
pub(crate) struct QuadBuffer {
    /// Tells the upload when the buffer has been replaced by an empty one.
    pub id: GenerationalId,
    pub instances: wgpu::Buffer,
    /// Only [`VertexSource::StorageBuffer`] draws with indices.
    indices: Option<wgpu::Buffer>,
}

impl QuadBuffer {
    pub fn new(pipeline: &SpritePipeline, quad_count: usize) -> Self {
        let device = &pipeline.gpu.device;
        let capacity = quad_count.next_power_of_two().max(MIN_CAPACITY).min(pipeline.max_quads);
        let usage = match pipeline.vertex_source {
            VertexSource::VertexBuffer => BufferUsages::VERTEX,
            VertexSource::StorageBuffer => BufferUsages::STORAGE,
        };
        let instances = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("spritekiln instances"),
            size: (capacity * INSTANCE_BYTES) as u64,
            usage: usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        let indices = match pipeline.vertex_source {
            VertexSource::VertexBuffer => None,
            VertexSource::StorageBuffer => Some(index_buffer(device, capacity)),
        };
        Self { id: GenerationalId::unique(), instances, indices }
    }

    pub fn capacity(&self) -> usize {
        self.instances.size() as usize / INSTANCE_BYTES
    }

    /// The instances as a storage buffer, if that is how the vertex shader reads them.
    pub fn storage_binding(&self) -> Option<wgpu::BindingResource<'_>> {
        self.indices.is_some().then(|| self.instances.as_entire_binding())
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, quads: &Range<u32>) {
        if let Some(indices) = &self.indices {
            pass.set_index_buffer(indices.slice(..), wgpu::IndexFormat::Uint32);
            pass.draw_indexed(quads.start * INDICES_PER_QUAD..quads.end * INDICES_PER_QUAD, 0, 0..1);
        } else {
            // WebGL2 has no first instance, so the buffer is bound from the first quad on.
            let offset = u64::from(quads.start) * INSTANCE_BYTES as u64;
            pass.set_vertex_buffer(0, self.instances.slice(offset..));
            pass.draw(0..VERTICES_PER_QUAD, 0..quads.end - quads.start);
        }
    }
}

fn index_buffer(device: &wgpu::Device, quad_count: usize) -> wgpu::Buffer {
    let mut indices = Vec::with_capacity(quad_count);
    for quad in 0..quad_count as u32 {
        indices.push(QUAD_INDICES.map(|corner| quad * VERTICES_PER_QUAD + corner));
    }
    device.create_buffer_init(&BufferInitDescriptor {
        label: Some("spritekiln quad indices"),
        contents: bytemuck::cast_slice(&indices),
        usage: BufferUsages::INDEX,
    })
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

    use super::*;

    #[test]
    fn the_shader_agrees_on_the_vertices_of_a_quad() {
        let module = SpriteModule {
            vertex_source: VertexSource::StorageBuffer,
            ..SpriteModule::new(SpriteShader::Tinted)
        };
        assert_eq!(Shader::parse(&module.wgsl()).constant("VERTICES_PER_QUAD"), VERTICES_PER_QUAD);
    }
}
