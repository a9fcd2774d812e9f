//! The renderer, which joins the bake and the batch for a host that has its own device and render pass.

mod art;
mod baking;
mod chunk_entries;
mod clock;
mod lazy_pipeline;
mod map_chunks;
mod offscreen;
mod pipelines;

use spritekiln_atlas::internal::{GpuContext, Pace, ViewOptions};
use spritekiln_batch::internal::{SpritePipeline, Textures};
use spritekiln_batch::{Batch, Target};
use spritekiln_core::{Camera, DrawList, Result};

use self::art::BakedArt;
pub use self::baking::{RendererExt, Settling};
use self::offscreen::Offscreen;

/// Bakes and draws sprites in your own wgpu device and render pass.
///
/// Once the device is lost, each call that can fail gives [`Error::DeviceLost`](spritekiln_core::Error::DeviceLost),
/// until [`restore`](Self::restore) is called.
///
/// ```no_run
/// # use spritekiln::prelude::*;
/// # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, pass: &mut wgpu::RenderPass<'_>,
/// #     library: &Library, list: &DrawList, camera: &Camera) -> spritekiln::Result<()> {
/// let mut renderer = Renderer::new(device, queue, Target::new(wgpu::TextureFormat::Bgra8Unorm))?;
/// let mut batch = renderer.create_batch();
///
/// // Each frame:
/// renderer.keep_baked(library, camera.pixels_per_unit(), std::time::Duration::from_millis(4))?;
/// renderer.prepare(&mut batch, list, camera)?;
/// renderer.render(&batch, pass);
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Renderer {
    art: BakedArt,
    pipeline: SpritePipeline,
    offscreen: Offscreen,
}

impl Renderer {
    /// A renderer with nothing baked. It needs no device feature, and works within WebGL2's limits.
    ///
    /// # Errors
    /// The device cannot blend into the target.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Result<Self> {
        Self::on(GpuContext::new(device, queue), target)
    }

    fn on(gpu: GpuContext, target: Target) -> Result<Self> {
        let textures = Textures::new(&gpu);
        let pipeline = gpu.unless_lost(SpritePipeline::new(&gpu, target, &textures))?;
        Ok(Self { art: BakedArt::new(gpu, textures)?, pipeline, offscreen: Offscreen::default() })
    }

    /// The device that it draws with.
    pub fn device(&self) -> &wgpu::Device {
        &self.art.gpu.device
    }

    /// That device's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.art.gpu.queue
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn gpu(&self) -> &GpuContext {
        &self.art.gpu
    }

    /// An empty batch. Keep it from frame to frame, and use one for each view.
    pub fn create_batch(&self) -> Batch {
        Batch::default()
    }

    /// Uploads a list, as the camera sees it. The data lands at the queue's next submit.
    ///
    /// It draws with the best copies that the atlas holds, and notes what was in sight for
    /// [`keep_baked`](Self::keep_baked). What would otherwise be absent is baked here: new glyphs, and, once
    /// `keep_baked` has been called, sprites too.
    ///
    /// # Errors
    /// The device refuses an effect, or the glyphs cannot be baked. The batch holds all the rest.
    pub fn prepare(&mut self, batch: &mut Batch, list: &DrawList, camera: &Camera) -> Result<()> {
        self.prepare_at(Pace::Live, batch, list, camera)
    }

    pub(crate) fn prepare_at(
        &mut self,
        pace: Pace,
        batch: &mut Batch,
        list: &DrawList,
        camera: &Camera,
    ) -> Result<()> {
        let sliced = self.art.notice_new_frame(batch, pace);
        let options = ViewOptions { pace, library: None, is_off_screen: false };
        let (_, prepared) = self.art.prepare(&mut self.pipeline, batch, list, camera, options);
        self.art.count_atlas(batch);
        let result = sliced.and(prepared);
        // A prepare that went well has written to the device, which shows that it is there.
        self.art.has_device_answered = result.is_ok();
        if result.is_ok() { result } else { self.art.gpu.unless_lost(result) }
    }

    /// Whether the views of this frame agree on how far the budget softens them.
    pub(crate) fn have_views_one_cap(&self) -> bool {
        self.art.residency.have_views_one_cap()
    }

    /// Records a prepared batch in a pass whose attachments match the [`Target`].
    ///
    /// It sets the pass's pipeline, bind groups 0 and 1, its index buffer and vertex buffer 0. With a letterboxed
    /// camera it leaves the viewport on the whole surface.
    pub fn render(&self, batch: &Batch, pass: &mut wgpu::RenderPass<'_>) {
        self.pipeline.render(batch, pass);
    }
}
