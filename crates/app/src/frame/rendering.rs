//! Hands a frame's views to the renderer, and lets the game use that renderer too.

use spritekiln_core::{Camera, Color, DrawList, Error, Result, SpriteId};
use spritekiln_render::internal::Pace;
#[cfg(not(target_family = "wasm"))]
use spritekiln_render::internal::render_views;
use spritekiln_render::{Alpha, FrameStats, Renderer};

use super::Frame;

/// An `App` replaces a lost device by itself, so that is no error of the game's.
fn ignoring_loss(result: Result<()>) -> Result<()> {
    match result {
        Err(Error::DeviceLost) => Ok(()),
        other => other,
    }
}

impl Frame {
    /// The renderer, which gives the device and the atlas. Both change after a device is lost.
    pub fn renderer(&self) -> &Renderer {
        &self.renderer
    }

    /// The same as [`Renderer::render_to_sprite`].
    ///
    /// # Errors
    /// The sprite is stale or has art, or the surface is larger than the device allows.
    pub fn render_to_sprite(
        &mut self,
        sprite: SpriteId,
        list: &DrawList,
        camera: &Camera,
        background: Color,
    ) -> Result<()> {
        ignoring_loss(self.renderer.render_to_sprite(&self.library, sprite, list, camera, background))
    }

    /// The same as [`Renderer::set_texture`].
    ///
    /// # Errors
    /// The sprite is stale or has art, or the texture cannot be sampled.
    pub fn set_texture(&mut self, sprite: SpriteId, texture: &wgpu::Texture, alpha: Alpha) -> Result<()> {
        ignoring_loss(self.renderer.set_texture(&self.library, sprite, texture, alpha))
    }

    /// The counters of the last frame that was drawn.
    pub fn stats(&self) -> FrameStats {
        self.batches.stats()
    }

    /// Uploads the views that the game has drawn.
    pub(crate) fn prepare(&mut self) -> Result<()> {
        self.batches.are_live_frames_unseen = self.has_scripted_time;
        let result = self.batches.prepare(&mut self.renderer, self.views.in_use(), Pace::Live);
        self.plan_settling();
        result
    }

    /// Uploads the views, and keeps any error for [`bake_error`](Self::bake_error). A window goes on
    /// drawing all else when the device refuses an effect.
    pub(crate) fn prepare_and_keep_error(&mut self) {
        if let Err(error) = ignoring_loss(self.prepare()) {
            self.bake.error = Some(error);
        }
    }

    /// Records the draw calls of the views that were prepared.
    pub(crate) fn render(&self, pass: &mut wgpu::RenderPass<'_>) {
        self.batches.render(&self.renderer, pass);
    }

    /// Draws the views to an image, with no window.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn render_to_image(&mut self, background: Color) -> Result<image::RgbaImage> {
        let views: Vec<(&DrawList, Camera)> = self.views.in_use().collect();
        render_views(&mut self.renderer, &mut self.batches, &views, background)
    }

    /// Moves the renderer to a new device, after the old one was lost.
    pub(crate) fn restore(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<()> {
        self.renderer.restore(device, queue, &self.library)?;
        Ok(())
    }
}
