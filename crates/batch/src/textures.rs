//! Textures that are drawn as sprites, outside the atlas.

use std::collections::HashMap;
use std::sync::{Arc, Weak};

use glam::UVec2;
use spritekiln_atlas::internal::{GpuContext, RegionParameters, catch_gpu_errors, labelled_view};
use spritekiln_core::internal::{CachedMapChunk, GenerationalId};
use spritekiln_core::{Asset, Result, Sampling, SpriteId};
use wgpu::BindingResource;

use crate::instance::region::PackedRegion;
use crate::pipeline::bindings::{bind_group, texture_layout};

/// How a texture holds its transparency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alpha {
    /// Colours are as they would be if opaque, as in a PNG.
    Straight,
    /// Colours are already multiplied by alpha, as after blending.
    Premultiplied,
}

/// A texture outside the atlas, bound for the texture shader.
#[derive(Debug)]
pub(crate) struct SpriteTexture {
    /// Neighbouring quads whose textures have the same id share a draw call.
    pub id: GenerationalId,
    pub bindings: wgpu::BindGroup,
    pub sampling: Sampling,
    pub region: PackedRegion,
}

#[derive(Debug)]
struct MapChunkTexture {
    /// Tells when no map or list holds the chunk any more, without keeping it alive.
    chunk: Weak<CachedMapChunk>,
    /// Its id is that of the chunk.
    texture: SpriteTexture,
}

/// The labels of the GPU objects that bind one kind of texture.
struct Labels {
    view: &'static str,
    region_table: &'static str,
    bind_group: &'static str,
}

const SPRITE_LABELS: Labels = Labels {
    view: "spritekiln sprite texture view",
    region_table: "spritekiln sprite texture region table",
    bind_group: "spritekiln sprite texture bind group",
};
const MAP_CHUNK_LABELS: Labels = Labels {
    view: "spritekiln map chunk view",
    region_table: "spritekiln map chunk region table",
    bind_group: "spritekiln map chunk bind group",
};

/// The textures outside the atlas: those that sprites were given, and those of cached map chunks.
#[derive(Debug)]
pub struct Textures {
    gpu: GpuContext,
    pub(crate) layout: wgpu::BindGroupLayout,
    sprites: HashMap<SpriteId, SpriteTexture>,
    map_chunks: Vec<MapChunkTexture>,
}

impl Textures {
    /// Starts with no textures.
    pub fn new(gpu: &GpuContext) -> Self {
        Self {
            gpu: gpu.clone(),
            layout: texture_layout(&gpu.device),
            sprites: HashMap::new(),
            map_chunks: Vec::new(),
        }
    }

    /// Makes a sprite show a texture, stretched over the bounds of its asset.
    pub fn set_sprite(
        &mut self,
        id: SpriteId,
        asset: &Asset,
        texture: &wgpu::Texture,
        alpha: Alpha,
    ) -> Result<()> {
        let size = UVec2::new(texture.width(), texture.height());
        let bound = SpriteTexture {
            id: GenerationalId::unique(),
            bindings: self.bind(&SPRITE_LABELS, RegionParameters::of_texture(asset, size), texture)?,
            sampling: asset.sampling(),
            region: PackedRegion::of_texture(texture.format(), alpha),
        };
        self.sprites.insert(id, bound);
        Ok(())
    }

    /// Lets go of the textures whose sprites fail the test.
    pub fn retain_sprites(&mut self, keep: impl Fn(SpriteId) -> bool) {
        self.sprites.retain(|id, _| keep(*id));
    }

    pub(crate) fn of_sprite(&self, id: SpriteId) -> Option<&SpriteTexture> {
        self.sprites.get(&id)
    }

    /// Gives a chunk its premultiplied texture, which holds the chunk's window inside a gutter of one texel.
    pub fn add_map_chunk(&mut self, chunk: &Arc<CachedMapChunk>, texture: &wgpu::Texture) -> Result<()> {
        let parameters = RegionParameters::of_window(chunk.window, chunk.scale);
        let bound = SpriteTexture {
            id: chunk.id,
            bindings: self.bind(&MAP_CHUNK_LABELS, parameters, texture)?,
            sampling: Sampling::Smooth,
            region: PackedRegion::of_texture(texture.format(), Alpha::Premultiplied),
        };
        self.map_chunks.push(MapChunkTexture { chunk: Arc::downgrade(chunk), texture: bound });
        Ok(())
    }

    /// Whether the chunk with this id has its texture.
    pub fn has_map_chunk(&self, id: GenerationalId) -> bool {
        self.of_map_chunk(id).is_some()
    }

    /// Lets go of the textures of the chunks that no map or list holds any more.
    pub fn free_dropped_map_chunks(&mut self) {
        self.map_chunks.retain(|entry| entry.chunk.upgrade().is_some());
    }

    /// Lets go of the textures of all chunks.
    pub fn free_all_map_chunks(&mut self) {
        self.map_chunks.clear();
    }

    pub(crate) fn of_map_chunk(&self, id: GenerationalId) -> Option<&SpriteTexture> {
        self.map_chunks.iter().map(|entry| &entry.texture).find(|texture| texture.id == id)
    }

    fn bind(
        &self,
        labels: &Labels,
        region: RegionParameters,
        texture: &wgpu::Texture,
    ) -> Result<wgpu::BindGroup> {
        let device = &self.gpu.device;
        catch_gpu_errors(device, || {
            let view = labelled_view(texture, labels.view);
            let table = RegionParameters::upload(&self.gpu, labels.region_table, vec![region]);
            let resources = [BindingResource::TextureView(&table), BindingResource::TextureView(&view)];
            Ok(bind_group(device, labels.bind_group, &self.layout, resources))
        })
    }
}
