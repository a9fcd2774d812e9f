//! The device and the surface of a window.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, OnceLock};

use glam::UVec2;
use spritekiln_core::{Color, Error, Result};
use spritekiln_render::Target;
use spritekiln_render::internal::poll;
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::host;
use crate::Frame;
use spritekiln_render::Renderer;
use spritekiln_render::internal::clearing_pass;
use spritekiln_render::internal::{Gpu, platform};

/// What callbacks have learnt of a device.
#[derive(Default)]
pub(crate) struct Health {
    /// Why it is of no more use.
    failure: OnceLock<String>,
    /// It cannot draw, and no other can be opened yet.
    pub is_away: AtomicBool,
}

impl Health {
    pub fn fail(&self, cause: String) {
        _ = self.failure.set(cause);
    }
}

pub(crate) struct Display {
    window: Arc<Window>,
    instance: wgpu::Instance,
    pub gpu: Gpu,
    health: Arc<Health>,
    /// `None` once it is lost, or while the app is suspended.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

impl Display {
    pub async fn open(connection: OwnedDisplayHandle, window: Arc<Window>, vsync: bool) -> Result<Self> {
        let instance =
            host::instance(wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(connection)))
                .await;
        // With no driver there is no back end to make a surface, and that is the cause to name.
        let surface = instance.create_surface(window.clone()).map_err(|_| Error::NoAdapter)?;
        let gpu = Gpu::open(&instance, Some(&surface), u32::MAX).await?;
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or(Error::NoAdapter)?;
        // On these, colours blend as they did in the editor.
        let is_plain =
            |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format = formats.into_iter().find(is_plain).unwrap_or(config.format);
        config.present_mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };

        let health: Arc<Health> = Arc::default();
        let (on_loss, on_error) = (health.clone(), health.clone());
        gpu.device.set_device_lost_callback(move |_, why| on_loss.fail(format!("the GPU was lost: {why}")));
        gpu.device
            .on_uncaptured_error(Arc::new(move |error| on_error.fail(format!("the GPU refused: {error}"))));
        host::watch(&window, &health);
        Ok(Self { window, instance, gpu, health, surface: Some(surface), config, is_configured: false })
    }

    pub fn create_renderer(&self) -> Result<Renderer> {
        Renderer::new(&self.gpu.device, &self.gpu.queue, Target::new(self.config.format))
    }

    pub fn failure(&self) -> Option<String> {
        // A loss is reported only when the device is polled.
        if self.health.failure.get().is_none()
            && let Err(cause) = poll(&self.gpu.device, wgpu::PollType::Poll)
        {
            self.health.fail(cause);
        }
        self.health.failure.get().cloned()
    }

    /// The size to draw at, or `None` while the window is minimised or the device is away.
    pub fn size(&self) -> Option<UVec2> {
        (!self.health.is_away.load(Ordering::Relaxed)).then_some(())?;
        // On iOS the inner size is the safe area, but the surface covers the whole window.
        let size = if cfg!(target_os = "ios") { self.window.outer_size() } else { self.window.inner_size() };
        let limit = self.gpu.device.limits().max_texture_dimension_2d;
        // A window past the device's limit gets a smaller surface of the same shape.
        let size = UVec2::new(size.width, size.height).as_u64vec2();
        Some((size * u64::from(limit) / size.max_element().max(limit.into())).as_uvec2())
            .filter(|size| size.min_element() > 0 && self.window.is_minimized() != Some(true))
    }

    pub fn drop_surface(&mut self) {
        (self.surface, self.is_configured) = (None, false);
    }

    /// Returns whether the frame was shown.
    pub fn present(&mut self, frame: &mut Frame, background: Color) -> Result<bool> {
        let Some(texture) = self.acquire(frame.screen().surface_size())? else { return Ok(false) };
        if let Err(error) = frame.prepare() {
            frame.bake_error = Some(error);
        }
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let view = texture.texture.create_view(&Default::default());
        frame.batches.render(&frame.renderer, &mut clearing_pass(&mut encoder, &view, background));
        self.gpu.queue.submit([encoder.finish()]);
        self.window.pre_present_notify();
        self.gpu.queue.present(texture);
        Ok(true)
    }

    fn acquire(&mut self, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>> {
        let surface = match self.surface.take() {
            Some(surface) => surface,
            None => {
                self.instance.create_surface(self.window.clone()).map_err(platform("the window was lost"))?
            }
        };
        let surface = self.surface.insert(surface);
        if !self.is_configured || size != UVec2::new(self.config.width, self.config.height) {
            (self.config.width, self.config.height) = size.into();
            surface.configure(&self.gpu.device, &self.config);
            self.is_configured = true;
        }
        if self.health.failure.get().is_some() {
            return Ok(None);
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => return Ok(Some(texture)),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_configured = false;
                return Ok(Some(texture));
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => {}
            CurrentSurfaceTexture::Outdated => self.is_configured = false,
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => self.drop_surface(),
        }
        Ok(None)
    }
}
