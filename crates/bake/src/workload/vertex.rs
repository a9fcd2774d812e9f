//! The vertex that all the bake's shaders take.

use bytemuck::{Pod, Zeroable};
use glam::{UVec2, Vec2};
use spritekiln_core::Color;

/// Some GPUs round vertices to a grid of 16 steps to a pixel. One that lies halfway would go either way, by the
/// rounding error of its place in the target. This many pixels settle that, and are too few for a grid of 256.
const TIE_BREAKER: f32 = 1.0 / 1024.0;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Vertex {
    clip_position: Vec2,
    /// Only the solid shader reads it.
    color: [u8; 4],
}

impl Vertex {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x2, 1 => Unorm8x4],
    };

    pub(super) fn new(pixel: Vec2, target_size: UVec2, color: Color) -> Self {
        // Clip space runs from -1 to 1, with y up.
        let scale = Vec2::new(2.0, -2.0) / target_size.as_vec2();
        let clip_position = (pixel + TIE_BREAKER) * scale + Vec2::new(-1.0, 1.0);
        Self { clip_position, color: color.to_array() }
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
        assert_eq!(offsets, [offset_of!(Vertex, clip_position), offset_of!(Vertex, color)]);
    }
}
