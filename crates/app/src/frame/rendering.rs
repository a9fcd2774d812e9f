//! Hands a frame's views to the renderer, and lets the game use that renderer too.

use spritekiln_core::{Camera, Color, DrawList, Error, Result, SpriteId};
#[cfg(not(target_family = "wasm"))]
use spritekiln_render::internal::render_views;
use spritekiln_render::internal::{Pace, RendererExt};
use spritekiln_render::{Alpha, FrameStats, Renderer};

use super::Frame;
use crate::{Commands, Game};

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

    /// The format of what the frame is drawn on, for a [`Game`]'s own pipelines.
    pub fn target_format(&self) -> wgpu::TextureFormat {
        self.renderer.target_format()
    }

    /// Uploads the views that the game has drawn.
    pub(crate) fn prepare(&mut self, pace: Pace) -> Result<()> {
        self.batches.are_live_frames_unseen = self.has_scripted_time;
        let result = self.batches.prepare(&mut self.renderer, self.views.in_use(), pace);
        self.plan_settling();
        result
    }

    /// Draws the views between the game's own commands. After an error, all else is still drawn.
    pub(crate) fn draw_on(&mut self, target: &wgpu::Texture, game: &mut dyn Game, pace: Pace) -> Result<()> {
        let mut commands =
            Commands::new(self.renderer.device(), self.renderer.queue(), target, self.background);
        game.before_pass(&mut commands);
        // Preparing draws groups off screen, and those may show a texture that the game has just filled.
        commands.submit();
        let prepared = self.prepare(pace);
        self.batches.render(&self.renderer, &mut commands.begin_pass("spritekiln frame pass"));
        game.after_pass(&mut commands);
        commands.submit();
        prepared
    }

    /// Draws the frame on a window, and keeps any error for [`bake_error`](Self::bake_error). A window goes on
    /// when the device refuses an effect.
    pub(crate) fn draw_and_keep_error(&mut self, target: &wgpu::Texture, game: &mut dyn Game) {
        if let Err(error) = ignoring_loss(self.draw_on(target, game, Pace::Live)) {
            self.bake.error = Some(error);
        }
    }

    /// Draws the views to an image, with no window.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn render_to_image(&mut self) -> Result<image::RgbaImage> {
        let views: Vec<(&DrawList, Camera)> = self.views.in_use().collect();
        render_views(&mut self.renderer, &mut self.batches, &views, self.background)
    }

    /// Moves the renderer to a new device, after the old one was lost.
    pub(crate) fn restore(&mut self, device: &wgpu::Device, queue: &wgpu::Queue) -> Result<()> {
        self.renderer.restore(device, queue, &self.library)?;
        #[cfg(feature = "egui")]
        if let Some(gui) = &mut self.gui {
            gui.textures.forget_device();
        }
        self.request_redraw();
        Ok(())
    }

    /// Lets the game make its GPU objects, on the first device or on a new one.
    ///
    /// # Errors
    /// The game has called [`fail`](Self::fail).
    pub(crate) fn announce_device(&mut self, game: &mut dyn Game) -> Result<()> {
        game.device_opened(self);
        self.take_failure()
    }
}
