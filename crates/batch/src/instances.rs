//! From a draw list to the instances that the GPU reads.

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use spritekiln_atlas::Table;
use spritekiln_core::{Placement, Sampling};

const NEAREST: u32 = 1 << 31;

#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct Instance {
    axes: [Vec2; 2],
    position: Vec2,
    multiply: [u8; 4],
    add: [u8; 4],
    art: u32,
}

impl Instance {
    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Unorm8x4, 3 => Unorm8x4, 4 => Uint32],
    };
}

/// Keeps its memory between frames, so a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Instances {
    pub quads: Vec<Instance>,
    /// Sprites that the atlas does not hold.
    pub missing: usize,
    pub was_sorted: bool,
    order: Vec<(i32, u32)>,
}

impl Instances {
    pub fn fill(&mut self, sprites: &[Placement], table: &Table) {
        self.was_sorted = !sprites.is_sorted_by_key(|sprite| sprite.layer);
        if !self.was_sorted {
            return self.fill_in_order(sprites.iter(), table);
        }
        // The index makes each key unique, so the sort that needs no memory is stable too.
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend(sprites.iter().zip(0..).map(|(sprite, index)| (sprite.layer, index)));
        order.sort_unstable();
        self.fill_in_order(order.iter().map(|&(_, index)| &sprites[index as usize]), table);
        self.order = order;
    }

    fn fill_in_order<'a>(&mut self, sprites: impl Iterator<Item = &'a Placement>, table: &Table) {
        self.quads.clear();
        self.missing = 0;
        for sprite in sprites {
            let Some(handles) = table.handles(sprite.id) else {
                self.missing += 1;
                continue;
            };
            let flags = if sprite.sampling == Sampling::Nearest { NEAREST } else { 0 };
            for handle in handles {
                self.quads.push(Instance {
                    axes: sprite.axes,
                    position: sprite.position,
                    multiply: sprite.multiply.to_array(),
                    add: sprite.add.to_array(),
                    art: handle | flags,
                });
            }
        }
    }
}
