mod baking;
mod composites;
mod glyphs;
mod offscreen;

pub use baking::RendererExt;
pub(crate) use offscreen::target_texture;

use spritekiln_bake::internal::Baker;
use spritekiln_batch::internal::{Sources, SpritePipeline, Textures};
use spritekiln_batch::{Batch, Target};
use spritekiln_core::{Camera, Color, DrawList, Result};

use self::composites::Composites;
use self::glyphs::Glyphs;
use self::offscreen::Offscreen;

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

/// All that lists draw from, whatever the target.
#[derive(Debug)]
struct BakedArt {
    device: wgpu::Device,
    queue: wgpu::Queue,
    baker: Baker,
    glyphs: Glyphs,
    composites: Composites,
    textures: Textures,
}

impl BakedArt {
    fn prepare(
        &mut self,
        pipeline: &mut SpritePipeline,
        batch: &mut Batch,
        list: &DrawList,
        camera: &Camera,
    ) -> Result<()> {
        let baked = self.glyphs.prepare((&self.device, &self.queue), list, camera);
        let atlas = self.baker.atlas();
        let composing = self.composites.prepare((&self.device, &self.queue), atlas, &mut self.textures, list);
        let (glyphs, composed) = (self.glyphs.atlas().unwrap_or(atlas), *composing.as_ref().unwrap_or(&0));
        let sources = Sources { atlas, glyphs, textures: &self.textures, composed };
        baked.and(composing).and(pipeline.prepare(
            batch,
            sources,
            (list, self.glyphs.placements(list)),
            camera,
        ))
    }
}

impl Renderer {
    /// A renderer with nothing baked. It needs no device feature, and works within WebGL2's limits.
    ///
    /// # Errors
    /// The device cannot blend into the target.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: Target) -> Result<Self> {
        let textures = Textures::new(device, queue);
        let (pipeline, baker) =
            (SpritePipeline::new(device, queue, target, &textures)?, Baker::new(device, queue)?);
        let art = BakedArt {
            device: device.clone(),
            queue: queue.clone(),
            baker,
            glyphs: Glyphs::default(),
            composites: Composites::default(),
            textures,
        };
        Ok(Self { art, pipeline, offscreen: Offscreen::default() })
    }

    /// The device that it draws with.
    pub fn device(&self) -> &wgpu::Device {
        &self.art.device
    }

    /// That device's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.art.queue
    }

    /// An empty batch. Keep it from frame to frame, and use one for each view.
    pub fn create_batch(&self) -> Batch {
        Batch::default()
    }

    /// Uploads a list, as the camera sees it, and bakes any new glyphs of its texts. The data lands at
    /// the queue's next submit.
    ///
    /// # Errors
    /// The device refuses an effect, or the glyphs cannot be baked. The batch holds all the rest.
    pub fn prepare(&mut self, batch: &mut Batch, list: &DrawList, camera: &Camera) -> Result<()> {
        self.art.prepare(&mut self.pipeline, batch, list, camera)
    }

    /// Records a prepared batch in a pass whose attachments match the [`Target`].
    ///
    /// It sets the pass's pipeline, bind groups 0 and 1, and its index buffer or vertex buffer 0. With a letterboxed
    /// camera it leaves the viewport on the whole surface.
    pub fn render(&self, batch: &Batch, pass: &mut wgpu::RenderPass<'_>) {
        self.pipeline.render(batch, pass);
    }
}

pub fn clearing_pass<'a>(
    encoder: &'a mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    background: Color,
) -> wgpu::RenderPass<'a> {
    let [r, g, b, a] = background.to_f32().map(f64::from);
    let load = wgpu::LoadOp::Clear(wgpu::Color { r: r * a, g: g * a, b: b * a, a });
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let attachment = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
        label: Some("spritekiln sprites"),
        color_attachments: &[Some(attachment)],
        ..Default::default()
    })
}
