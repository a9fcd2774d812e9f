use spritekiln_atlas::Atlas;
use spritekiln_bake::{BakeOptions, BakeReport, Baker};
use spritekiln_batch::{Batch, SpritePipeline, Target};
use spritekiln_core::{Camera, Color, DrawList, Library, Result};

/// Bakes and draws sprites in your own wgpu device and render pass.
///
/// ```no_run
/// # use spritekiln::prelude::*;
/// # fn frame(device: &wgpu::Device, queue: &wgpu::Queue, pass: &mut wgpu::RenderPass<'_>,
/// #     library: &Library, list: &DrawList, camera: &Camera) -> spritekiln::Result<()> {
/// let mut renderer = Renderer::new(device, queue, Target::new(wgpu::TextureFormat::Bgra8Unorm))?;
/// renderer.bake(library, camera.pixels_per_unit())?;
/// let mut batch = renderer.create_batch();
///
/// // Each frame:
/// renderer.prepare(&mut batch, list, camera);
/// renderer.render(&batch, pass);
/// # Ok(()) }
/// ```
#[derive(Debug)]
pub struct Renderer {
    baker: Baker,
    pipeline: SpritePipeline,
    atlas: Atlas,
}

impl Renderer {
    /// A renderer with nothing baked. It needs no device feature, and works within WebGL2's limits.
    ///
    /// # Errors
    /// The device cannot blend into the target.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Result<Self> {
        let pipeline = SpritePipeline::new(device, queue, target)?;
        let mut baker = Baker::new(device, queue);
        let (atlas, _) = baker.bake(&Library::new(), BakeOptions::new(1.0))?;
        Ok(Self { baker, pipeline, atlas })
    }

    /// Bakes a library, at a scale in pixels to a design unit or with [`BakeOptions`].
    ///
    /// # Errors
    /// The scale is not valid, or the art does not fit the device. The last atlas stays in use.
    pub fn bake(&mut self, library: &Library, options: impl Into<BakeOptions>) -> Result<BakeReport> {
        let (atlas, report) = self.baker.bake(library, options.into())?;
        self.atlas = atlas;
        Ok(report)
    }

    /// An empty batch. Keep it from frame to frame, and use one for each view.
    pub fn create_batch(&self) -> Batch {
        Batch::default()
    }

    /// Uploads a list, as the camera sees it. The data lands at the queue's next submit.
    pub fn prepare(&self, batch: &mut Batch, list: &DrawList, camera: &Camera) {
        self.pipeline.prepare(batch, &self.atlas, list, camera);
    }

    /// Records a prepared batch in a pass whose attachments match the [`Target`].
    ///
    /// It sets the pass's pipeline, bind group 0 and vertex buffer 0. With a letterboxed camera it
    /// leaves the viewport on the whole surface.
    pub fn render(&self, batch: &Batch, pass: &mut wgpu::RenderPass<'_>) {
        self.pipeline.render(batch, pass);
    }

    /// Clears a view and draws a batch on it, in a pass of its own.
    pub(crate) fn render_over(
        &self,
        batch: Option<&Batch>,
        background: Color,
        view: &wgpu::TextureView,
        encoder: &mut wgpu::CommandEncoder,
    ) {
        let [r, g, b, a] = background.to_f32().map(f64::from);
        let load = wgpu::LoadOp::Clear(wgpu::Color { r: r * a, g: g * a, b: b * a, a });
        let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
        let attachment =
            wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
        let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            label: Some("spritekiln sprites"),
            color_attachments: &[Some(attachment)],
            ..Default::default()
        });
        if let Some(batch) = batch {
            self.render(batch, &mut pass);
        }
    }
}
