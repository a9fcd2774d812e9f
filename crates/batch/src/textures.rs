use std::collections::HashMap;

use spritekiln_atlas::catch_gpu_errors;
use spritekiln_core::{Rect, Result, SpriteId};

use crate::Target;
use crate::pipeline::{bind_group, bind_group_layout, texture_binding};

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
    pub bounds: Rect,
    /// As the shader reads them.
    pub flags: u32,
}

/// The sprites that show a texture of their own, outside the atlas.
#[derive(Debug)]
pub struct Textures {
    device: wgpu::Device,
    pub(crate) layout: wgpu::BindGroupLayout,
    shown: HashMap<SpriteId, Texture>,
}

impl Textures {
    /// None yet.
    pub fn new(device: &wgpu::Device) -> Self {
        let layout = bind_group_layout(device, &[texture_binding(false, wgpu::TextureViewDimension::D2)]);
        Self { device: device.clone(), layout, shown: HashMap::new() }
    }

    /// Stretches a texture over `bounds`, in the sprite's own space.
    pub fn set(&mut self, id: SpriteId, bounds: Rect, texture: &wgpu::Texture, alpha: Alpha) -> Result<()> {
        let bindings = catch_gpu_errors(&self.device, || {
            let view = texture.create_view(&Default::default());
            Ok(bind_group(&self.device, &self.layout, [wgpu::BindingResource::TextureView(&view)]))
        })?;
        let flags =
            u32::from(alpha == Alpha::Straight) | u32::from(Target::new(texture.format()).is_linear) << 1;
        self.shown.insert(id, Texture { bindings, bounds, flags });
        Ok(())
    }

    /// Lets go of the textures whose sprites fail the test.
    pub fn retain(&mut self, keep: impl Fn(SpriteId) -> bool) {
        self.shown.retain(|id, _| keep(*id));
    }

    pub(crate) fn get(&self, id: SpriteId) -> Option<&Texture> {
        self.shown.get(&id)
    }
}
