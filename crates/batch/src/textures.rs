//! Textures that are drawn as sprites, outside the atlas.

use glam::UVec2;
use rustc_hash::FxHashMap;
use spritekiln_atlas::internal::{GpuContext, RegionParameters, catch_gpu_errors, labelled_view};
use spritekiln_core::internal::GenerationalId;
use spritekiln_core::{Asset, Rect, Result, Sampling, SpriteId};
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
    /// What it is stretched over, around its pivot.
    pub bounds: Rect,
}

/// The textures that sprites were given.
#[derive(Debug)]
pub struct Textures {
    gpu: GpuContext,
    pub(crate) layout: wgpu::BindGroupLayout,
    sprites: FxHashMap<SpriteId, SpriteTexture>,
}

impl Textures {
    /// Starts with no textures.
    pub fn new(gpu: &GpuContext) -> Self {
        Self { gpu: gpu.clone(), layout: texture_layout(&gpu.device), sprites: FxHashMap::default() }
    }

    /// Makes a sprite show a texture, stretched over the bounds of its asset.
    pub fn set_sprite(
        &mut self,
        id: SpriteId,
        asset: &Asset,
        texture: &wgpu::Texture,
        alpha: Alpha,
    ) -> Result<()> {
        let bound = SpriteTexture {
            id: GenerationalId::unique(),
            bindings: self.bind(asset, texture)?,
            sampling: asset.sampling(),
            region: PackedRegion::of_texture(texture.format(), alpha),
            bounds: asset.bounds(),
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

    /// Whether a sprite shows a texture.
    pub fn has_sprite(&self, id: SpriteId) -> bool {
        self.sprites.contains_key(&id)
    }

    fn bind(&self, asset: &Asset, texture: &wgpu::Texture) -> Result<wgpu::BindGroup> {
        let device = &self.gpu.device;
        catch_gpu_errors(device, || {
            let view = labelled_view(texture, "spritekiln sprite texture view");
            let table = RegionParameters::table_of_texture(
                &self.gpu,
                asset,
                UVec2::new(texture.width(), texture.height()),
            );
            let resources = [BindingResource::TextureView(&table), BindingResource::TextureView(&view)];
            Ok(bind_group(device, "spritekiln sprite texture bind group", &self.layout, resources))
        })
    }
}
