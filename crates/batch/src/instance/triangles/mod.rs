//! Adds the triangles of paths and meshes. Those that follow each other in a list share a draw call.

mod art_sight;
mod mesh;
pub mod path;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use spritekiln_core::internal::Aabb;

use super::builder::{BuildInput, InstanceBuilder};
use super::layout::Appearance;
use super::level::ShaderLevel;
use super::run::{Material, Painter, QuadSource};
use crate::buffers::triangles::INDICES_PER_VERTEX;

/// What is the same for all the triangles of a path or a mesh. Its twin is in `pixel_space/mesh.wgsl`.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct MeshParameters {
    /// With `origin`, these take a vertex to pixels of the viewport.
    x_axis: Vec2,
    y_axis: Vec2,
    /// Its region is where the art's list of pieces starts. Its kind is solid with no art, and a shape for a path.
    appearance: Appearance,
    /// The uv at which a mesh fades out. A path has the bounds of its vertices here, for an effect's uv.
    smooth_edges: Aabb,
    origin: Vec2,
    /// What an effect finds in `pixel.size`.
    size: Vec2,
}

/// How many vertices and indices a list had at some time.
#[derive(Clone, Copy)]
struct TriangleCount {
    vertices: usize,
    indices: usize,
}

impl InstanceBuilder {
    fn triangle_count(&self) -> TriangleCount {
        TriangleCount { vertices: self.triangles.vertices.len(), indices: self.triangles.indices.len() }
    }

    /// Draws the triangles that were added since `start`, unless they pass the list's limit.
    fn push_triangles(&mut self, start: TriangleCount, material: Material, input: &BuildInput<'_>) {
        let end = self.triangle_count();
        if end.vertices > input.max_vertices || end.indices > input.max_vertices * INDICES_PER_VERTEX {
            self.triangles.vertices.truncate(start.vertices);
            self.triangles.indices.truncate(start.indices);
            self.summary.overflow += 1;
        } else if end.indices > start.indices {
            let material = material.painted_by(Painter::Mesh);
            self.writer.push_run(
                QuadSource::Triangles,
                start.indices..end.indices,
                ShaderLevel::Masked,
                &material,
            );
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::buffers::data_table::assert_twins;

    #[test]
    fn the_shader_reads_a_mesh_as_it_is_written() {
        assert_twins!(
            Mesh,
            "load_mesh",
            MeshParameters { x_axis, y_axis, appearance, smooth_edges, origin, size }
        );
    }
}
