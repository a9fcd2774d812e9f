//! From a draw list to the instances that the GPU reads.

use std::ops::Range;

use bytemuck::{Pod, Zeroable};
use glam::Vec2;
use spritekiln_atlas::Table;
use spritekiln_core::{Placement, Sampling};

use crate::textures::{Texture, Textures};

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
    #[inline]
    fn new(sprite: &Placement, art: u32) -> Self {
        Self {
            axes: sprite.axes,
            position: sprite.position,
            multiply: sprite.multiply.to_array(),
            add: sprite.add.to_array(),
            art: art | if sprite.sampling == Sampling::Nearest { NEAREST } else { 0 },
        }
    }

    pub const LAYOUT: wgpu::VertexBufferLayout<'static> = wgpu::VertexBufferLayout {
        array_stride: size_of::<Self>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Float32x2, 2 => Uint32x3],
    };
}

/// Keeps its memory between frames, so a steady frame allocates nothing.
#[derive(Debug, Default)]
pub(crate) struct Instances {
    pub quads: Vec<Instance>,
    /// Sprites that the atlas does not hold.
    pub missing: usize,
    pub was_sorted: bool,
    /// The quads that show a texture of their own. All the others show the atlas.
    pub textured: Vec<(Range<u32>, wgpu::BindGroup)>,
    order: Vec<(i32, u32)>,
}

impl Instances {
    pub fn fill(&mut self, sprites: &[Placement], table: &Table, textures: &Textures) {
        self.was_sorted = !sprites.is_sorted_by_key(|sprite| sprite.layer);
        if !self.was_sorted {
            return self.fill_in_order(sprites.iter(), table, textures);
        }
        // The index makes each key unique, so the sort that needs no memory is stable too.
        let mut order = std::mem::take(&mut self.order);
        order.clear();
        order.extend(sprites.iter().zip(0..).map(|(sprite, index)| (sprite.layer, index)));
        order.sort_unstable();
        self.fill_in_order(order.iter().map(|&(_, index)| &sprites[index as usize]), table, textures);
        self.order = order;
    }

    fn fill_in_order<'a>(
        &mut self,
        sprites: impl Iterator<Item = &'a Placement>,
        table: &Table,
        textures: &Textures,
    ) {
        self.quads.clear();
        self.textured.clear();
        self.missing = 0;
        for sprite in sprites {
            match table.handles(sprite.id) {
                Some(&[only]) => self.quads.push(Instance::new(sprite, only)),
                Some(pieces @ [_, ..]) => {
                    self.quads.extend(pieces.iter().map(|piece| Instance::new(sprite, *piece)))
                }
                none => match textures.get(sprite.id) {
                    Some(texture) => self.push_textured(sprite, texture),
                    None => self.missing += usize::from(none.is_none()),
                },
            }
        }
    }

    /// Its shader has no table, so the instance maps the unit square onto the sprite's bounds.
    fn push_textured(&mut self, sprite: &Placement, texture: &Texture) {
        let ([x, y], corner, size) = (sprite.axes, texture.bounds.min, texture.bounds.size());
        let index = self.quads.len() as u32;
        let (axes, position) = ([x * size.x, y * size.y], sprite.position + x * corner.x + y * corner.y);
        self.quads.push(Instance { axes, position, ..Instance::new(sprite, texture.flags) });
        match self.textured.last_mut() {
            Some((run, bindings)) if run.end == index && *bindings == texture.bindings => run.end += 1,
            _ => self.textured.push((index..index + 1, texture.bindings.clone())),
        }
    }
}
