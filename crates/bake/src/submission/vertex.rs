//! The vertex that all the bake's shaders take.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use spritekiln_core::Color;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    clip_position: Vec2,
    color: [u8; 4],
    /// The number of the first texel of the draw's record.
    record: u32,
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4, 2 => Uint32],
    };

    pub(super) fn new(pixel: Vec2, target_size: UVec2, color: Color, record: u32) -> Self {
        // Clip space runs from -1 to 1, with y up.
        let clip_position = (pixel * 2.0 / target_size.as_vec2() - 1.0) * Vec2::new(1.0, -1.0);
        Self { clip_position, color: color.to_array(), record }
    }
}

#[cfg(test)]
mod tests {
    use std::mem::offset_of;

    use super::*;

    #[test]
    fn the_attributes_lie_on_the_fields() {
        let offsets: Vec<usize> =
            Vertex::LAYOUT.attributes.iter().map(|attribute| attribute.offset as usize).collect();
        assert_eq!(
            offsets,
            [offset_of!(Vertex, clip_position), offset_of!(Vertex, color), offset_of!(Vertex, record)]
        );
    }
}
