use std::collections::HashMap;
use std::sync::Arc;

use spritekiln_atlas::internal::{RegionParameters, RegionTable, catch_gpu_errors};
use spritekiln_core::internal::Composite;
use spritekiln_core::{Asset, Result, Sampling, SpriteId};

use crate::Target;
use crate::bindings::{bind_group, bind_group_layout, texture_binding};

/// How a texture holds its transparency.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Alpha {
    /// Colours are as they would be if opaque, as in a PNG.
    Straight,
    /// Colours are already multiplied by alpha, as after blending.
    Premultiplied,
}

#[derive(Debug)]
pub(crate) struct Texture {
    pub bindings: wgpu::BindGroup,
    pub sampling: Sampling,
    /// It holds the shader's flags in place of a page.
    pub handle: u32,
}

/// The sprites that show a texture of their own, outside the atlas.
#[derive(Debug)]
pub struct Textures {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pub(crate) layout: wgpu::BindGroupLayout,
    shown: HashMap<SpriteId, Texture>,
    composed: Vec<(Composite, Texture)>,
}

impl Textures {
    /// None yet.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let layout = bind_group_layout(device, &[texture_binding(false, wgpu::TextureViewDimension::D2); 2]);
        Self {
            device: device.clone(),
            queue: queue.clone(),
            layout,
            shown: HashMap::new(),
            composed: Vec::new(),
        }
    }

    /// Stretches a texture over the bounds of an asset.
    pub fn set(&mut self, id: SpriteId, asset: &Asset, texture: &wgpu::Texture, alpha: Alpha) -> Result<()> {
        let bindings = self
            .bind(RegionParameters::of_texture(asset, [texture.width(), texture.height()].into()), texture)?;
        let flags =
            u32::from(alpha == Alpha::Straight) | u32::from(Target::new(texture.format()).is_linear) << 1;
        self.shown.insert(
            id,
            Texture { bindings, sampling: asset.sampling(), handle: flags << RegionTable::PAGE_SHIFT },
        );
        Ok(())
    }

    /// Shows a premultiplied texture for a composite: its window, inside a gutter of one texel.
    pub fn set_composite(&mut self, composite: &Composite, texture: &wgpu::Texture) -> Result<()> {
        let bindings =
            self.bind(RegionParameters::of_window(composite.0.window, composite.0.scale), texture)?;
        self.composed.push((composite.clone(), Texture { bindings, sampling: Sampling::Smooth, handle: 0 }));
        Ok(())
    }

    /// Whether a composite has its texture.
    pub fn has_composite(&self, composite: &Composite) -> bool {
        self.composite(composite).is_some()
    }

    /// Lets go of the textures of composites that nothing else holds, or of all.
    pub fn drop_composites(&mut self, is_all: bool) {
        self.composed.retain(|(composite, _)| !is_all && Arc::strong_count(&composite.0) > 1);
    }

    pub(crate) fn composite(&self, composite: &Composite) -> Option<&Texture> {
        self.composed.iter().find(|(other, _)| other == composite).map(|(_, texture)| texture)
    }

    fn bind(&self, entry: RegionParameters, texture: &wgpu::Texture) -> Result<wgpu::BindGroup> {
        catch_gpu_errors(&self.device, || {
            let (view, table) = (
                texture.create_view(&Default::default()),
                RegionParameters::upload(&self.device, &self.queue, vec![entry]),
            );
            Ok(bind_group(
                &self.device,
                &self.layout,
                [&table, &view].map(wgpu::BindingResource::TextureView),
            ))
        })
    }

    /// Lets go of the textures whose sprites fail the test.
    pub fn retain(&mut self, keep: impl Fn(SpriteId) -> bool) {
        self.shown.retain(|id, _| keep(*id));
    }

    pub(crate) fn get(&self, id: SpriteId) -> Option<&Texture> {
        self.shown.get(&id)
    }
}
