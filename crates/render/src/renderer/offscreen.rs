//! Sprites that show a texture outside the atlas.

use glam::UVec2;
use spritekiln_atlas::internal::{Pages, catch_gpu_errors};
use spritekiln_batch::internal::SpritePipeline;
use spritekiln_batch::{Alpha, Batch, Target};
use spritekiln_core::internal::DrawListExt;
use spritekiln_core::{Camera, Color, DrawList, Error, Library, Result, SpriteId};

use super::{Renderer, clearing_pass};

#[derive(Debug, Default)]
pub(super) struct Offscreen {
    pipeline: Option<SpritePipeline>,
    batch: Batch,
    /// In the order that they were drawn, which is the order to draw them in on a new device.
    pub staged: Vec<Staged>,
}

#[derive(Debug)]
pub(super) struct Staged {
    pub sprite: SpriteId,
    pub list: DrawList,
    pub camera: Camera,
    pub background: Color,
    texture: wgpu::Texture,
}

pub(crate) fn target_texture(device: &wgpu::Device, size: UVec2) -> wgpu::Texture {
    device.create_texture(&wgpu::TextureDescriptor {
        label: Some("spritekiln off-screen target"),
        size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: Pages::FORMAT,
        usage: wgpu::TextureUsages::RENDER_ATTACHMENT
            | wgpu::TextureUsages::TEXTURE_BINDING
            | wgpu::TextureUsages::COPY_SRC,
        view_formats: &[],
        texture_binding_view_dimension: None,
    })
}

impl Renderer {
    /// Makes a sprite show a texture of yours, stretched over its bounds. What you draw on the
    /// texture later shows too. Each run of such sprites in a list adds a draw call.
    ///
    /// The sprite is one made with [`Asset::blank`](spritekiln_core::Asset::blank). Removing it
    /// from the library lets go of the texture at the next bake.
    ///
    /// # Errors
    /// The sprite is stale or has art, or the texture is not a plain 2D one with `TEXTURE_BINDING`.
    pub fn set_texture(
        &mut self,
        library: &Library,
        sprite: SpriteId,
        texture: &wgpu::Texture,
        alpha: Alpha,
    ) -> Result<()> {
        let asset = library.get(sprite).ok_or(Error::StaleId)?;
        if !asset.drawing().bounds().is_empty() {
            let cause = "it has art of its own; show a texture on an `Asset::blank`".to_owned();
            return Err(Error::Bake { sprite: library.name(sprite).unwrap_or_default().to_owned(), cause });
        }
        self.art.textures.set(sprite, asset, texture, alpha)?;
        self.offscreen.staged.retain(|staged| staged.sprite != sprite);
        Ok(())
    }

    /// Draws a list off screen now, and makes a blank sprite show the result until it is drawn again.
    ///
    /// The picture has the size of the camera's surface. The list may hold the sprite itself, which
    /// then shows its last picture.
    ///
    /// # Errors
    /// As for [`set_texture`](Self::set_texture), or the surface is larger than the device allows.
    pub fn render_to_sprite(
        &mut self,
        library: &Library,
        sprite: SpriteId,
        list: &DrawList,
        camera: &Camera,
        background: Color,
    ) -> Result<()> {
        let (size, limit) = (camera.surface_size(), self.art.device.limits().max_texture_dimension_2d);
        if size.max_element() > limit {
            return Err(Error::Platform {
                cause: format!("a picture of {} x {} is past the device's limit of {limit}", size.x, size.y),
            });
        }
        let pipeline = match self.offscreen.pipeline.take() {
            Some(pipeline) => pipeline,
            None => SpritePipeline::new(
                &self.art.device,
                &self.art.queue,
                Target::new(Pages::FORMAT),
                &self.art.textures,
            )?,
        };
        let pipeline = self.offscreen.pipeline.insert(pipeline);
        self.art.prepare(pipeline, &mut self.offscreen.batch, list, camera)?;
        let last = self.offscreen.staged.iter().find(|staged| staged.sprite == sprite);
        let is_read = list.placements().iter().any(|placed| placed.id == sprite);
        let reusable = last.filter(|last| last.camera.surface_size() == size && !is_read);
        let texture = catch_gpu_errors(&self.art.device, || {
            let texture =
                reusable.map_or_else(|| target_texture(&self.art.device, size), |last| last.texture.clone());
            let mut encoder = self.art.device.create_command_encoder(&Default::default());
            pipeline.render(
                &self.offscreen.batch,
                &mut clearing_pass(&mut encoder, &texture.create_view(&Default::default()), background),
            );
            self.art.queue.submit([encoder.finish()]);
            Ok(texture)
        })?;
        self.set_texture(library, sprite, &texture, Alpha::Premultiplied)?;
        self.offscreen.staged.push(Staged {
            sprite,
            list: list.clone(),
            camera: *camera,
            background,
            texture,
        });
        Ok(())
    }

    pub(super) fn forget_removed(&mut self, library: &Library) {
        self.art.textures.retain(|sprite| library.get(sprite).is_some());
        self.offscreen.staged.retain(|staged| library.get(staged.sprite).is_some());
    }
}
