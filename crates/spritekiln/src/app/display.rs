//! The device and the surface of a window.

use std::sync::Arc;

use glam::UVec2;
use spritekiln_batch::{Batch, Target};
use spritekiln_core::{Camera, Color, DrawList, Error, Result};
use wgpu::{CurrentSurfaceTexture, PresentMode, TextureFormat};
use winit::window::Window;

use crate::Renderer;
use crate::gpu::{Gpu, platform};

pub(super) struct Display {
    pub window: Arc<Window>,
    pub renderer: Renderer,
    pub batch: Batch,
    instance: wgpu::Instance,
    gpu: Gpu,
    /// `None` once it is lost, or while the app is suspended.
    surface: Option<wgpu::Surface<'static>>,
    config: wgpu::SurfaceConfiguration,
    is_configured: bool,
}

impl Display {
    pub fn open(instance: wgpu::Instance, window: Arc<Window>, vsync: bool) -> Result<Self> {
        // With no driver there is no back end to make a surface, and that is the cause to name.
        let surface = instance.create_surface(window.clone()).map_err(|_| Error::NoAdapter)?;
        let gpu = pollster::block_on(Gpu::open(&instance, Some(&surface)))?;
        let mut config = surface.get_default_config(&gpu.adapter, 1, 1).ok_or(Error::NoAdapter)?;
        // On these, colours blend as they did in the editor.
        let is_plain =
            |format: &TextureFormat| matches!(format, TextureFormat::Bgra8Unorm | TextureFormat::Rgba8Unorm);
        let formats = surface.get_capabilities(&gpu.adapter).formats;
        config.format = formats.into_iter().find(is_plain).unwrap_or(config.format);
        config.present_mode = if vsync { PresentMode::AutoVsync } else { PresentMode::AutoNoVsync };
        let renderer = Renderer::new(&gpu.device, &gpu.queue, Target::new(config.format))?;
        let batch = renderer.create_batch();
        Ok(Self {
            window,
            renderer,
            batch,
            instance,
            gpu,
            surface: Some(surface),
            config,
            is_configured: false,
        })
    }

    /// The size to draw at, or `None` while the window is minimised.
    pub fn size(&self) -> Option<UVec2> {
        let (size, limit) = (self.window.inner_size(), self.gpu.device.limits().max_texture_dimension_2d);
        Some(UVec2::new(size.width, size.height).min(UVec2::splat(limit)))
            .filter(|size| size.min_element() > 0 && self.window.is_minimized() != Some(true))
    }

    pub fn drop_surface(&mut self) {
        (self.surface, self.is_configured) = (None, false);
    }

    /// Returns whether the frame was shown.
    pub fn present(&mut self, list: &DrawList, camera: &Camera, background: Color) -> Result<bool> {
        let Some(texture) = self.acquire(camera.surface_size())? else { return Ok(false) };
        self.renderer.prepare(&mut self.batch, list, camera);
        let mut encoder = self.gpu.device.create_command_encoder(&Default::default());
        let view = texture.texture.create_view(&Default::default());
        self.renderer.render_over(Some(&self.batch), background, &view, &mut encoder);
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
