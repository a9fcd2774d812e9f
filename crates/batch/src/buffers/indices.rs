//! The indices that make one mesh of many quads.

use std::ops::Range;

use spritekiln_atlas::internal::GpuContext;

use super::upload::write_bytes;

pub(super) const VERTICES_PER_QUAD: u32 = 4;
/// The corners of a quad's two triangles, which are those of its triangle strip.
const QUAD_INDICES: [u32; 6] = [0, 1, 2, 2, 1, 3];
const INDICES_PER_QUAD: u32 = QUAD_INDICES.len() as u32;
const BYTES_PER_QUAD: usize = size_of_val(&QUAD_INDICES);

/// There is no buffer until a draw call needs one.
#[derive(Debug, Default)]
pub(crate) struct QuadIndices(Option<wgpu::Buffer>);

impl QuadIndices {
    /// `max_quads` is the most that will ever be asked for. Returns whether it has made a buffer.
    pub fn reserve(&mut self, gpu: &GpuContext, quad_count: usize, max_quads: usize) -> bool {
        let capacity = self.0.as_ref().map_or(0, |buffer| buffer.size() as usize / BYTES_PER_QUAD);
        if capacity >= quad_count {
            return false;
        }
        let quads = 0..quad_count.next_power_of_two().min(max_quads.max(quad_count)) as u32;
        let indices: Vec<[u32; 6]> =
            quads.map(|quad| QUAD_INDICES.map(|corner| quad * VERTICES_PER_QUAD + corner)).collect();
        // `create_buffer_init` would panic on a lost device.
        let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("spritekiln quad indices"),
            size: (indices.len() * BYTES_PER_QUAD) as u64,
            usage: wgpu::BufferUsages::INDEX | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        write_bytes(&gpu.queue, &buffer, 0, bytemuck::cast_slice(&indices));
        self.0 = Some(buffer);
        true
    }

    pub fn draw(&self, pass: &mut wgpu::RenderPass<'_>, quads: &Range<u32>) {
        let Some(buffer) = &self.0 else { return };
        pass.set_index_buffer(buffer.slice(..), wgpu::IndexFormat::Uint32);
        pass.draw_indexed(quads.start * INDICES_PER_QUAD..quads.end * INDICES_PER_QUAD, 0, 0..1);
    }
}

#[cfg(test)]
mod tests {
    use spritekiln_shaders::layout::Shader;
    use spritekiln_shaders::sprite::{SpriteModule, SpriteShader};

    use super::*;

    #[test]
    fn the_shaders_agree_on_the_vertices_of_a_quad() {
        let shader = Shader::parse(&SpriteModule::new(SpriteShader::Tinted).wgsl());
        assert_eq!(shader.constant("VERTICES_PER_QUAD"), VERTICES_PER_QUAD);
    }
}
