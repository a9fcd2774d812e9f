//! A replay's device, and the pictures that it draws.

use image::RgbaImage;
use spritekiln_core::{Error, Result};
use spritekiln_render::internal::{Gpu, HeadlessExt, Pace, catch_gpu_errors, read_texture};
use spritekiln_render::{Headless, Renderer};

use super::Replay;
use crate::App;

/// How a replay draws its frames.
pub(super) enum Drawing {
    /// Only a frame whose picture is asked for is drawn.
    WhenAsked,
    /// A game's own commands must run once in each frame, so each is drawn. The texture holds the last one.
    EachFrame(Option<wgpu::Texture>),
}

pub(super) fn open_renderer(app: &App) -> Result<Renderer> {
    let gpu = Gpu::open_headless(&app.device_needs)?;
    Ok(Headless::with_device(&gpu.device, &gpu.queue)?.into_renderer())
}

impl Replay<'_> {
    /// What the last frame showed, with all that is in sight baked at the size that it is drawn at.
    ///
    /// # Errors
    /// As for [`Headless::render`].
    pub fn picture(&mut self) -> Result<RgbaImage> {
        match &self.drawing {
            Drawing::EachFrame(Some(target)) => read_texture(self.frame.renderer(), target),
            Drawing::EachFrame(None) | Drawing::WhenAsked => self.frame.render_to_image(),
        }
    }

    /// Destroys the device and goes on with a new one, as a window does when its device is lost.
    ///
    /// # Errors
    /// No other device can be opened, or the game [fails](crate::Frame::fail).
    pub fn lose_device(&mut self) -> Result<&mut Self> {
        self.frame.renderer().device().destroy();
        let gpu = Gpu::open_headless(&self.app.device_needs)?;
        self.frame.restore(&gpu.device, &gpu.queue)?;
        if let Drawing::EachFrame(target) = &mut self.drawing {
            *target = None;
        }
        self.frame.announce_device(&mut *self.game)?;
        Ok(self)
    }

    /// Bakes and uploads the frame that was just played.
    pub(super) fn finish_frame(&mut self) -> Result<()> {
        self.frame.bake_now()?;
        let Drawing::EachFrame(last_target) = &mut self.drawing else {
            self.frame.prepare(Pace::Live)?;
            // wgpu holds on to each upload until the next submit.
            self.frame.renderer().queue().submit([]);
            return Ok(());
        };
        let device = self.frame.renderer().device().clone();
        let size = self.frame.screen().surface_size();
        let limit = device.limits().max_texture_dimension_2d;
        if size.max_element() > limit {
            let cause = format!("a picture of {} x {} is past the device's limit of {limit}", size.x, size.y);
            return Err(Error::Platform { cause });
        }
        catch_gpu_errors(&device, || {
            let target = last_target.get_or_insert_with(|| {
                device.create_texture(&wgpu::TextureDescriptor {
                    label: Some("spritekiln replay target"),
                    size: wgpu::Extent3d { width: size.x, height: size.y, depth_or_array_layers: 1 },
                    mip_level_count: 1,
                    sample_count: 1,
                    dimension: wgpu::TextureDimension::D2,
                    format: self.frame.target_format(),
                    usage: self.app.target_usage | wgpu::TextureUsages::COPY_SRC,
                    view_formats: &[],
                    texture_binding_view_dimension: None,
                })
            });
            self.frame.draw_on(target, &mut *self.game, Pace::Settled)
        })
    }
}
