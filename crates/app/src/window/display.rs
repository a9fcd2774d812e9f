//! The device and the surface of a window.

use std::sync::Arc;
use std::sync::atomic::Ordering;
use std::task::Waker;

use glam::UVec2;
use spritekiln_core::{Error, Result};
use spritekiln_render::internal::{Gpu, platform, poll};
use spritekiln_render::{Renderer, Target};
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::event_loop::OwnedDisplayHandle;
use winit::window::Window;

use super::health::DeviceHealth;
use super::host;
use crate::{App, Frame, Game};

/// A device, and the surface through which it draws on a window.
pub(super) struct Display {
    window: Arc<Window>,
    instance: wgpu::Instance,
    pub gpu: Gpu,
    health: Arc<DeviceHealth>,
    /// There is no surface once it is lost, or while the app is suspended. The next frame makes a new one.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

impl Display {
    pub async fn open(
        connection: OwnedDisplayHandle,
        window: Arc<Window>,
        app: App,
        waker: Waker,
    ) -> Result<Self> {
        let descriptor = wgpu::InstanceDescriptor::new_with_display_handle_from_env(Box::new(connection));
        let instance = host::create_instance(descriptor).await;
        // With no driver there is no back end to make a surface, so the error names the missing adapter.
        let surface = instance.create_surface(window.clone()).map_err(|_| Error::NoAdapter)?;
        let gpu = Gpu::open(&instance, Some(&surface), &app.device_needs).await?;

        // Each frame sets the real size.
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or(Error::NoAdapter)?;
        let capabilities = surface.get_capabilities(&gpu.adapter);
        let missing_usage = app.target_usage - capabilities.usages;
        if !missing_usage.is_empty() {
            return Err(Error::Platform {
                cause: format!("the window's surface does not allow {missing_usage:?}"),
            });
        }
        config.usage = app.target_usage;
        if let Some(format) = capabilities.formats.into_iter().find(blends_in_srgb) {
            config.format = format;
        }
        config.present_mode = if app.vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };

        let health = DeviceHealth::watch(&gpu.device, waker);
        host::watch_for_context_loss(&window, &health);
        Ok(Self { window, instance, gpu, health, surface: Some(surface), config, is_configured: false })
    }

    pub fn create_renderer(&self) -> Result<Renderer> {
        Renderer::new(&self.gpu.device, &self.gpu.queue, Target::new(self.config.format))
    }

    /// Returns why the device is of no more use, if it has failed. wgpu reports a loss only when the device
    /// is polled, so this polls it.
    pub fn poll_failure(&self) -> Option<String> {
        if self.health.failure().is_none() {
            let polled = poll(&self.gpu.device, wgpu::PollType::Poll);
            if let Err(cause) = polled {
                self.health.fail(cause);
            }
        }
        self.health.failure().map(str::to_owned)
    }

    /// The size to draw at. There is none while the window is minimised or WebGL's context is lost.
    pub fn size(&self) -> Option<UVec2> {
        if self.health.is_context_lost.load(Ordering::Relaxed) {
            return None;
        }
        let max_side = self.gpu.device.limits().max_texture_dimension_2d;
        let size = shrunk_to_fit(host::surface_size(&self.window), max_side);
        if size.min_element() == 0 || self.window.is_minimized() == Some(true) {
            return None;
        }
        Some(size)
    }

    pub fn drop_surface(&mut self) {
        self.surface = None;
        self.is_configured = false;
    }

    /// Draws the frame on the window, and returns whether it was shown.
    pub fn present(&mut self, frame: &mut Frame, game: &mut dyn Game) -> Result<bool> {
        let Some(surface_texture) = self.acquire(frame.screen().surface_size())? else { return Ok(false) };
        frame.draw_and_keep_error(&surface_texture.texture, game);
        self.window.pre_present_notify();
        self.gpu.queue.present(surface_texture);
        Ok(true)
    }

    /// The texture to draw this frame on. With none, the frame is skipped and the next one tries again.
    fn acquire(&mut self, size: UVec2) -> Result<Option<wgpu::SurfaceTexture>> {
        let surface = match &mut self.surface {
            Some(surface) => surface,
            None => {
                let surface = self.instance.create_surface(self.window.clone());
                self.surface.insert(surface.map_err(platform("the window was lost"))?)
            }
        };
        if !self.is_configured || size != UVec2::new(self.config.width, self.config.height) {
            self.config.width = size.x;
            self.config.height = size.y;
            surface.configure(&self.gpu.device, &self.config);
            self.is_configured = true;
        }
        if self.health.failure().is_some() {
            return Ok(None);
        }
        match surface.get_current_texture() {
            CurrentSurfaceTexture::Success(texture) => Ok(Some(texture)),
            CurrentSurfaceTexture::Suboptimal(texture) => {
                self.is_configured = false;
                Ok(Some(texture))
            }
            CurrentSurfaceTexture::Timeout | CurrentSurfaceTexture::Occluded => Ok(None),
            CurrentSurfaceTexture::Outdated => {
                self.is_configured = false;
                Ok(None)
            }
            CurrentSurfaceTexture::Lost | CurrentSurfaceTexture::Validation => {
                self.drop_surface();
                Ok(None)
            }
        }
    }
}

/// On a plain `Unorm` format, colours blend as sRGB values, as they did in the art tool.
fn blends_in_srgb(format: &TextureFormat) -> bool {
    matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm)
}

/// A window past the device's limit gets a smaller surface of the same shape.
fn shrunk_to_fit(size: UVec2, max_side: u32) -> UVec2 {
    let longest_side = size.max_element().max(max_side);
    (size.as_u64vec2() * u64::from(max_side) / u64::from(longest_side)).as_uvec2()
}
