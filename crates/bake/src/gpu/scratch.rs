//! The textures that a bake works in. They are made on first use, and their sizes are fixed.

use std::collections::HashMap;

use spritekiln_atlas::internal::{Pages, labelled_view};
use spritekiln_tessellate::ARENA_SIDE;
use wgpu::TextureUsages;

use super::MSAA_SAMPLES;

const BYTES_PER_SAMPLE: u64 = 4;

/// One of the textures. A scratch tile has a side, since there is one of each size that is used.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum ScratchTexture {
    /// The scratch tile that meshes are drawn on.
    MultisampledTile { side: u32 },
    /// The scratch tile with one sample, which the other is resolved to and filter passes draw on.
    Tile { side: u32 },
    /// The surface store, where intermediate images wait to be read.
    Store,
    /// One texel, bound in place of the store by a submission that has no surfaces.
    EmptyStore,
}

impl ScratchTexture {
    fn label(self) -> String {
        match self {
            Self::MultisampledTile { side } => format!("spritekiln scratch tile of {side}, multisampled"),
            Self::Tile { side } => format!("spritekiln scratch tile of {side}"),
            Self::Store => "spritekiln surface store".to_owned(),
            Self::EmptyStore => "spritekiln empty surface store".to_owned(),
        }
    }

    fn side(self) -> u32 {
        match self {
            Self::MultisampledTile { side } | Self::Tile { side } => side,
            Self::Store => ARENA_SIDE,
            Self::EmptyStore => 1,
        }
    }

    fn sample_count(self) -> u32 {
        if matches!(self, Self::MultisampledTile { .. }) { MSAA_SAMPLES } else { 1 }
    }

    fn usage(self) -> TextureUsages {
        let drawn_and_read = TextureUsages::RENDER_ATTACHMENT | TextureUsages::TEXTURE_BINDING;
        match self {
            Self::MultisampledTile { .. } => TextureUsages::RENDER_ATTACHMENT,
            Self::Tile { .. } => drawn_and_read,
            Self::Store | Self::EmptyStore => drawn_and_read | TextureUsages::COPY_DST,
        }
    }

    fn bytes(self) -> u64 {
        u64::from(self.side()).pow(2) * u64::from(self.sample_count()) * BYTES_PER_SAMPLE
    }

    fn create(self, device: &wgpu::Device) -> wgpu::TextureView {
        let label = self.label();
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some(&label),
            size: wgpu::Extent3d { width: self.side(), height: self.side(), depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: self.sample_count(),
            dimension: wgpu::TextureDimension::D2,
            format: Pages::FORMAT,
            usage: self.usage(),
            view_formats: &[],
            texture_binding_view_dimension: None,
        });
        labelled_view(&texture, &format!("{label}, view"))
    }
}

pub(super) struct Scratch {
    device: wgpu::Device,
    textures: HashMap<ScratchTexture, wgpu::TextureView>,
}

impl Scratch {
    pub fn new(device: &wgpu::Device) -> Self {
        Self { device: device.clone(), textures: HashMap::new() }
    }

    pub fn get(&mut self, texture: ScratchTexture) -> wgpu::TextureView {
        self.textures.entry(texture).or_insert_with(|| texture.create(&self.device)).clone()
    }

    pub fn bytes(&self) -> u64 {
        self.textures.keys().map(|texture| texture.bytes()).sum()
    }
}

/// A browser would keep the textures until it next collects garbage. Work that was submitted still finishes.
impl Drop for Scratch {
    fn drop(&mut self) {
        for view in self.textures.values() {
            view.texture().destroy();
        }
    }
}
