//! The buffers of a batch's paths and meshes.

use std::ops::Range;

use bytemuck::{Pod, cast_slice};
use spritekiln_atlas::internal::GpuContext;
use spritekiln_tessellate::{MeshVertex, Triangles};
use wgpu::BufferUsages;

use super::upload::{changed_range, write_bytes};

/// The most vertices that a list can hold.
const MAX_VERTICES: usize = 1 << 22;
/// A list can hold this many indices for each of those, which take the same room.
pub(crate) const INDICES_PER_VERTEX: usize = size_of::<MeshVertex>() / size_of::<u32>();

/// The attributes are those of `MeshVertex` in `pixel_space/mesh.wgsl`.
pub(crate) const VERTEX_LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
    array_stride: size_of::<MeshVertex>() as u64,
    step_mode: wgpu::VertexStepMode::Vertex,
    attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Float32x2, 2 => Uint32, 3 => Uint32],
};

/// The most vertices that a list can hold on a device. It is a power of 2, as the sizes of the buffers are.
pub(crate) fn max_vertices(device: &wgpu::Device) -> usize {
    let fitting = device.limits().max_buffer_size / size_of::<MeshVertex>() as u64;
    1 << fitting.clamp(1, MAX_VERTICES as u64).ilog2()
}

/// There is no buffer until a list needs one.
#[derive(Debug)]
struct GrowingBuffer<T> {
    label: &'static str,
    usage: BufferUsages,
    buffer: Option<wgpu::Buffer>,
    /// What the GPU holds, so that only a change is sent.
    sent: Vec<T>,
}

impl<T: Pod> GrowingBuffer<T> {
    fn new(label: &'static str, usage: BufferUsages) -> Self {
        Self { label, usage, buffer: None, sent: Vec::new() }
    }

    /// Returns whether it has made a buffer.
    fn reserve(&mut self, device: &wgpu::Device, count: usize) -> bool {
        let bytes = (count * size_of::<T>()) as u64;
        if bytes <= self.buffer.as_ref().map_or(0, wgpu::Buffer::size) {
            return false;
        }
        self.sent.clear();
        self.buffer = Some(device.create_buffer(&wgpu::BufferDescriptor {
            label: Some(self.label),
            size: bytes.div_ceil(size_of::<MeshVertex>() as u64).next_power_of_two()
                * size_of::<MeshVertex>() as u64,
            usage: self.usage | BufferUsages::COPY_DST,
            mapped_at_creation: false,
        }));
        true
    }

    /// Sends the items from the first that changed to the last, and returns their bytes. `items` is left with no meaning.
    fn write(&mut self, queue: &wgpu::Queue, items: &mut Vec<T>) -> usize {
        let Some(buffer) = &self.buffer else { return 0 };
        let changed = changed_range(&self.sent, items);
        write_bytes(queue, buffer, changed.start * size_of::<T>(), cast_slice(&items[changed.clone()]));
        std::mem::swap(&mut self.sent, items);
        changed.len() * size_of::<T>()
    }
}

#[derive(Debug)]
pub(crate) struct TriangleBuffers {
    vertices: GrowingBuffer<MeshVertex>,
    indices: GrowingBuffer<u32>,
}

impl TriangleBuffers {
    pub fn new() -> Self {
        Self {
            vertices: GrowingBuffer::new("spritekiln mesh vertices", BufferUsages::VERTEX),
            indices: GrowingBuffer::new("spritekiln mesh indices", BufferUsages::INDEX),
        }
    }

    /// Returns how many buffers it has made.
    pub fn reserve(&mut self, device: &wgpu::Device, triangles: &Triangles) -> usize {
        let has_new_vertices = self.vertices.reserve(device, triangles.vertices.len());
        let has_new_indices = self.indices.reserve(device, triangles.indices.len());
        usize::from(has_new_vertices) + usize::from(has_new_indices)
    }

    /// Sends what has changed, and returns its bytes. The triangles are left with no meaning.
    pub fn write(&mut self, gpu: &GpuContext, triangles: &mut Triangles) -> usize {
        self.vertices.write(&gpu.queue, &mut triangles.vertices)
            + self.indices.write(&gpu.queue, &mut triangles.indices)
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, indices: Range<u32>) {
        let (Some(vertex_buffer), Some(index_buffer)) = (&self.vertices.buffer, &self.indices.buffer) else {
            return;
        };
        pass.set_vertex_buffer(0, vertex_buffer.slice(..));
        pass.set_index_buffer(index_buffer.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(indices, 0, 0..1);
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::rust_fields;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

    use super::*;

    #[test]
    fn the_shader_reads_a_vertex_as_it_is_written() {
        let fields = rust_fields!(MeshVertex { position, coordinates, color, parameters });
        let offsets = VERTEX_LAYOUT.attributes.iter().map(|attribute| attribute.offset as usize);
        assert!(offsets.eq(fields.iter().map(|field| field.offset)));
        assert_eq!(Shader::parse(&SpriteModule::new(SpriteShader::Mesh).wgsl()).fields("MeshVertex"), fields);
    }
}
