//! Draws to an image, with no window.

mod readback;
mod views;

use image::RgbaImage;
use spritekiln_atlas::internal::Pages;
use spritekiln_bake::{BakeOptions, BakeReport};
use spritekiln_batch::{FrameStats, Target};
use spritekiln_core::{Camera, Color, DrawList, Error, Library, Result};

use self::readback::read_layer;
pub use self::readback::read_texture;
pub use self::views::render_views;
use crate::Renderer;
use crate::batches::Batches;
use crate::gpu::{DeviceNeeds, Gpu};

/// Every device can render to this size. Larger images are drawn in tiles.
const TILE_SIDE: u32 = 2048;

/// Draws sprites to an image, with no window.
///
/// It waits for the GPU, which a browser cannot, so it is not there on the web.
#[derive(Debug)]
pub struct Headless {
    renderer: Renderer,
    batches: Batches,
}

impl Headless {
    /// Opens the best adapter. wgpu's environment variables, such as `WGPU_BACKEND`, are honoured.
    ///
    /// # Errors
    /// There is no adapter. The message says what to install.
    pub fn new() -> Result<Self> {
        Self::with_max_texture_size(u32::MAX)
    }

    /// The same, but imitating a device whose textures are no larger than `side`, or than the 2048
    /// that every device has.
    ///
    /// # Errors
    /// There is no adapter.
    pub fn with_max_texture_size(side: u32) -> Result<Self> {
        let needs = DeviceNeeds { max_texture_size: Some(side.max(TILE_SIDE)), ..DeviceNeeds::default() };
        let gpu = Gpu::open_headless(&needs)?;
        Self::with_device(&gpu.device, &gpu.queue)
    }

    /// Uses a device of yours.
    ///
    /// # Errors
    /// The device refuses the sprite pipeline.
    pub fn with_device(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        let renderer = Renderer::new(device, queue, Target::new(Pages::FORMAT))?;
        Ok(Self { batches: Batches::default(), renderer })
    }

    /// The renderer that it draws with.
    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// The same as [`Renderer::bake`].
    ///
    /// # Errors
    /// The scale is not valid, or the art does not fit the device or the budget. The last atlas stays in use.
    pub fn bake(&mut self, library: &Library, options: impl Into<BakeOptions>) -> Result<BakeReport> {
        self.renderer.bake(library, options)
    }

    /// Draws a list over a background, at the size of the camera's surface, with straight alpha.
    ///
    /// After [`bake`](Self::bake), sprites show the copies that it made. After the renderer's
    /// [`keep_baked`](Renderer::keep_baked), the picture is the settled one: all that is in sight is first baked at the
    /// size that it is drawn at.
    ///
    /// # Errors
    /// The picture has more than 2²⁸ pixels, a glyph cannot be baked, or the GPU fails.
    pub fn render(&mut self, list: &DrawList, camera: &Camera, background: Color) -> Result<RgbaImage> {
        self.render_views(&[(list, *camera)], background)
    }

    /// The same for several lists, each with its camera, drawn one over another. The picture has the size
    /// of the first camera's surface.
    ///
    /// # Errors
    /// As for [`render`](Self::render).
    pub fn render_views(&mut self, views: &[(&DrawList, Camera)], background: Color) -> Result<RgbaImage> {
        render_views(&mut self.renderer, &mut self.batches, views, background)
    }

    /// Reads one page of the atlas, with straight alpha. [`Renderer::regions`] says what is where.
    ///
    /// # Errors
    /// There is no such page, or the GPU fails.
    pub fn read_page(&self, page: u32) -> Result<RgbaImage> {
        let gpu = self.renderer.gpu();
        let texture = self.renderer.atlas_texture();
        if page >= texture.depth_or_array_layers() {
            return Err(Error::Platform { cause: format!("the atlas has no page {page}") });
        }
        read_layer(gpu, texture, page)
    }

    /// The counters of the last picture.
    pub fn stats(&self) -> FrameStats {
        self.batches.stats()
    }
}

/// Takes a [`Headless`] apart.
pub trait HeadlessExt {
    /// The renderer, for a loop that has batches of its own.
    fn into_renderer(self) -> Renderer;
}

#[doc(hidden)]
impl HeadlessExt for Headless {
    fn into_renderer(self) -> Renderer {
        self.renderer
    }
}
