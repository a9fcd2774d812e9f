//! The textures that a bake works in. They are made on first use, and their sizes are fixed.

use std::collections::HashMap;

use spritekiln_atlas::internal::Pages;
use spritekiln_tessellate::ARENA_SIDE;
use wgpu::TextureUsages;

use crate::pipelines::SAMPLES;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Role {
    Multisampled,
    Resolved,
    Store,
}

pub(crate) struct Scratch {
    device: wgpu::Device,
    textures: HashMap<(Role, u32), wgpu::TextureView>,
}

impl Scratch {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { device: device.clone(), textures: HashMap::new() }
    }

    /// The tile that meshes are drawn on.
    pub fn multisampled(&mut self, side: u32) -> wgpu::TextureView {
        self.get(Role::Multisampled, side)
    }

    /// The same tile, with its samples averaged.
    pub fn resolved(&mut self, side: u32) -> wgpu::TextureView {
        self.get(Role::Resolved, side)
    }

    /// Where intermediate pictures wait to be read. Without any, one texel stands in for it.
    pub fn store(&mut self, is_used: bool) -> wgpu::TextureView {
        self.get(Role::Store, if is_used { ARENA_SIDE } else { 1 })
    }

    pub fn bytes(&self) -> u64 {
        let textures = self.textures.values().map(wgpu::TextureView::texture);
        textures.map(|texture| u64::from(texture.width().pow(2) * texture.sample_count()) * 4).sum()
    }

    fn get(&mut self, role: Role, side: u32) -> wgpu::TextureView {
        let (label, sample_count, usage) = match role {
            Role::Multisampled => ("spritekiln scratch samples", SAMPLES, TextureUsages::empty()),
            Role::Resolved => ("spritekiln scratch tile", 1, TextureUsages::TEXTURE_BINDING),
            Role::Store => {
                ("spritekiln layer store", 1, TextureUsages::TEXTURE_BINDING | TextureUsages::COPY_DST)
            }
        };
        let create = || {
            let texture = self.device.create_texture(&wgpu::TextureDescriptor {
                label: Some(label),
                size: wgpu::Extent3d { width: side, height: side, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format: Pages::FORMAT,
                usage: usage | TextureUsages::RENDER_ATTACHMENT,
                view_formats: &[],
                texture_binding_view_dimension: None,
            });
            texture.create_view(&Default::default())
        };
        self.textures.entry((role, side)).or_insert_with(create).clone()
    }
}

/// A browser would keep them until it next collects garbage. Work that was submitted still finishes.
impl Drop for Scratch {
    fn drop(&mut self) {
        self.textures.values().for_each(|view| view.texture().destroy());
    }
}
