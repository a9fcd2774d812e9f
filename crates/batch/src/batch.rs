//! The batch: prepares one view's list for the GPU, and records its draw calls.

use std::ops::Range;

use glam::Vec2;
use spritekiln_atlas::internal::{Pages, ViewHandle, ViewTable};
use spritekiln_core::internal::{Detail, Placement};
use spritekiln_core::{Camera, Rect, Result};
use spritekiln_shaders::sprite::SpriteShader;

use crate::buffers::upload::QuadUpload;
use crate::buffers::view::View;
use crate::buffers::{BatchBuffers, Capacity};
use crate::instance::builder::{BuildInput, InstanceBuilder};
use crate::instance::run::Run;
use crate::pipeline::SpritePipeline;
use crate::pipeline::bindings::{ART_GROUP, VIEW_GROUP};
use crate::stats::FrameStats;
use crate::textures::Textures;

/// The GPU buffers of one view. Writes land at the next submit, so each view in a frame needs its own.
///
/// The atlas keeps what a batch shows until the batch is prepared again or dropped.
#[derive(Debug, Default)]
pub struct Batch {
    view: ViewHandle,
    /// The bytes that the last conversion wrote straight to the queue, if it did.
    streamed_bytes: Option<usize>,
    builder: InstanceBuilder,
    upload: QuadUpload,
    buffers: Option<BatchBuffers>,
    draw_calls: Vec<DrawCall>,
    letterbox: Option<Letterbox>,
    stats: FrameStats,
}

/// A list that is ready for a batch.
#[derive(Clone, Copy, Debug)]
pub struct ExpandedList<'a> {
    /// The list's placements, with each text replaced by its glyphs, and each map chunk by its entry or its tiles.
    pub placements: &'a [Placement],
    /// The details that their styles point to.
    pub details: &'a [Detail],
}

/// All the art that a view can show.
#[derive(Debug)]
pub struct Sources<'a> {
    /// What the view draws from the atlas.
    pub table: &'a mut ViewTable,
    /// The atlas's pages.
    pub pages: &'a Pages,
    /// Sprites with textures of their own.
    pub textures: &'a Textures,
}

#[derive(Debug)]
struct DrawCall {
    quads: Range<u32>,
    pipeline: wgpu::RenderPipeline,
    art_bindings: wgpu::BindGroup,
}

/// A viewport that is not the whole surface.
#[derive(Clone, Copy, Debug)]
struct Letterbox {
    viewport: Rect,
    surface: Rect,
}

impl Letterbox {
    fn of(camera: &Camera) -> Option<Self> {
        let viewport = camera.viewport();
        let surface = Rect::new(Vec2::ZERO, camera.surface_size().as_vec2());
        (viewport != surface).then_some(Self { viewport, surface })
    }
}

impl SpritePipeline {
    /// Turns a list into instances, and notes it in the view's feedback.
    pub fn convert(&self, batch: &mut Batch, list: ExpandedList<'_>, sources: Sources<'_>) {
        let Sources { table, textures, .. } = sources;
        let mut input = BuildInput { sprites: list.placements, details: list.details, table, textures };
        batch.streamed_bytes = batch.try_streaming(self, &mut input);
        if batch.streamed_bytes.is_none() {
            batch.builder.build(&mut input, &mut |first_quad, quads| batch.upload.stage(first_quad, quads));
            batch.upload.truncate(self.max_quads);
        }
    }

    /// Uploads the list that was last converted, with the view's regions, and plans its draw calls.
    ///
    /// # Errors
    /// The device refuses an effect. The batch holds all the other sprites.
    pub fn upload(
        &mut self,
        batch: &mut Batch,
        list: ExpandedList<'_>,
        sources: Sources<'_>,
        camera: &Camera,
    ) -> Result<()> {
        let summary = batch.builder.summary;
        let quads = summary.quads.min(self.max_quads);

        let capacity = Capacity { quads, details: list.details.len() };
        let buffers = BatchBuffers::reuse_or_create(&mut batch.buffers, self, capacity);
        let atlas_bindings = buffers.bind_atlas(self, &mut sources.table.regions, sources.pages);
        let queue = &self.gpu.queue;
        buffers.view.write(queue, View::new(camera, sources.pages));
        let quad_bytes = match batch.streamed_bytes {
            Some(bytes) => bytes,
            None => batch.upload.send_changes(queue, &buffers.quads),
        };
        let detail_bytes = buffers.details.write(queue, list.details);

        let result = batch.plan_draw_calls(self, &atlas_bindings, sources.pages, camera);
        batch.letterbox = Letterbox::of(camera);
        batch.stats = FrameStats {
            missing: summary.missing,
            quads,
            overflow: summary.quads - quads + summary.overflow,
            draw_calls: batch.draw_calls.len(),
            uploaded_bytes: quad_bytes + detail_bytes,
            sorted: summary.needed_sorting,
            ..FrameStats::default()
        };
        result
    }

    /// Records a batch's draw calls.
    pub fn render(&self, batch: &Batch, pass: &mut wgpu::RenderPass<'_>) {
        batch.record(pass);
    }
}

/// What the renderer does to a [`Batch`] and games do not.
pub trait BatchExt {
    /// Stands for the batch's view in the atlas.
    fn view(&self) -> &ViewHandle;

    /// Lets the atlas evict what the batch shows. The batch draws nothing until it is prepared again.
    fn release(&mut self);

    /// The counters, to add to.
    fn stats_mut(&mut self) -> &mut FrameStats;
}

#[doc(hidden)]
impl BatchExt for Batch {
    fn view(&self) -> &ViewHandle {
        &self.view
    }

    fn release(&mut self) {
        self.view = ViewHandle::default();
        self.draw_calls.clear();
        // A bind group would keep old pages alive.
        if let Some(buffers) = &mut self.buffers {
            buffers.unbind_atlas();
        }
    }

    fn stats_mut(&mut self) -> &mut FrameStats {
        &mut self.stats
    }
}

impl Batch {
    /// The counters of the frame that was last prepared.
    pub fn stats(&self) -> FrameStats {
        self.stats
    }

    /// Builds the quads straight into the queue's memory, and returns its size in bytes. This returns `None` if
    /// the list is better compared with the last one, or if it made more quads than were expected.
    fn try_streaming(&mut self, pipeline: &SpritePipeline, input: &mut BuildInput<'_>) -> Option<usize> {
        let expected_quads = self.builder.expected_quads(input.sprites);
        let is_mostly_new = self.upload.probe_for_changes(input.sprites);
        if !is_mostly_new || expected_quads > pipeline.max_quads {
            return None;
        }
        let capacity = Capacity { quads: expected_quads, details: input.details.len() };
        let buffers = BatchBuffers::reuse_or_create(&mut self.buffers, pipeline, capacity);
        let mut memory = self.upload.queue_memory(&pipeline.gpu.queue, &buffers.quads, expected_quads)?;
        self.builder.build_into_memory(input, memory.slice(..));
        if self.builder.summary.quads > expected_quads {
            return None;
        }
        Some(memory.len())
    }

    /// Makes a draw call for each run. A run whose pipeline the device refuses is left out, and the last such
    /// error is returned.
    fn plan_draw_calls(
        &mut self,
        pipeline: &mut SpritePipeline,
        atlas_bindings: &wgpu::BindGroup,
        pages: &Pages,
        camera: &Camera,
    ) -> Result<()> {
        self.draw_calls.clear();
        if camera.viewport().is_empty() {
            return Ok(());
        }
        let summary = self.builder.summary;
        let atlas_shader = if summary.needs_full_shader || camera.is_snapped() {
            SpriteShader::Full
        } else {
            let has_mips = pages.mip_levels() > 0;
            if summary.is_only_tinted && !has_mips {
                pipeline.cheapest_shader()
            } else {
                SpriteShader::Plain { has_mips }
            }
        };

        let quad_count = summary.quads.min(pipeline.max_quads);
        let runs = &self.builder.runs;
        let mut result = Ok(());
        for (index, run) in runs.iter().enumerate() {
            let end = runs.get(index + 1).map_or(quad_count, |next| next.first_quad.min(quad_count));
            let quads = run.first_quad as u32..end as u32;
            if quads.is_empty() {
                continue;
            }
            let shader = own_shader(run).unwrap_or(atlas_shader);
            match pipeline.variant(shader, run.state.blend, run.effect.as_ref()) {
                Ok(pipeline) => {
                    let art_bindings = run.texture_bindings.as_ref().unwrap_or(atlas_bindings).clone();
                    self.draw_calls.push(DrawCall { quads, pipeline, art_bindings });
                }
                Err(error) => result = Err(error),
            }
        }
        result
    }

    fn record(&self, pass: &mut wgpu::RenderPass<'_>) {
        let Some(buffers) = &self.buffers else { return };
        if self.draw_calls.is_empty() {
            return;
        }
        pass.set_bind_group(VIEW_GROUP, &buffers.view_bindings, &[]);
        // Unlike a scissor rectangle, a viewport is valid even if the surface has just shrunk.
        if let Some(letterbox) = self.letterbox {
            set_viewport(pass, letterbox.viewport);
        }
        for call in &self.draw_calls {
            pass.set_pipeline(&call.pipeline);
            pass.set_bind_group(ART_GROUP, &call.art_bindings, &[]);
            buffers.quads.draw(pass, &call.quads);
        }
        if let Some(letterbox) = self.letterbox {
            set_viewport(pass, letterbox.surface);
        }
    }
}

/// The shader that a run's texture or effect calls for, whatever the rest of the batch uses.
fn own_shader(run: &Run) -> Option<SpriteShader> {
    if run.state.texture.is_some() {
        Some(SpriteShader::Texture)
    } else if run.state.effect.is_some() {
        Some(SpriteShader::Full)
    } else {
        None
    }
}

fn set_viewport(pass: &mut wgpu::RenderPass<'_>, area: Rect) {
    pass.set_viewport(area.min.x, area.min.y, area.size().x, area.size().y, 0.0, 1.0);
}
