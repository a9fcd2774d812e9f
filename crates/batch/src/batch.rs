//! The batch: prepares one view's list for the GPU.

use spritekiln_atlas::internal::{Pages, ViewHandle, ViewTable};
use spritekiln_core::internal::{DrawListExt, GenerationalId};
use spritekiln_core::{Camera, DrawList, Result, SpriteId};

use crate::buffers::BatchBuffers;
use crate::buffers::upload::QuadUpload;
use crate::buffers::view::View;
use crate::draw_calls::{DrawCalls, DrawResources};
use crate::instance::builder::{BuildInput, InstanceBuilder};
use crate::instance::run::QuadSource;
use crate::pipeline::SpritePipeline;
use crate::retained::{RetainedStore, ViewContext};
use crate::stats::FrameStats;
use crate::textures::Textures;

/// The GPU buffers of one view. Writes land at the next submit, so each view in a frame needs its own.
///
/// The atlas keeps what a batch shows until the batch is prepared again or dropped. A batch also holds the GPU's copy
/// of each retained layer and emitter that it draws.
#[derive(Debug, Default)]
pub struct Batch {
    view: ViewHandle,
    /// The bytes that the last conversion wrote straight to the queue, if it did.
    streamed_bytes: Option<usize>,
    builder: InstanceBuilder,
    upload: QuadUpload,
    memory: Option<GpuMemory>,
    draw_calls: DrawCalls,
    stats: FrameStats,
}

#[derive(Debug)]
struct GpuMemory {
    /// The pipeline that it was made for. Another pipeline may be on another device.
    pipeline_id: GenerationalId,
    buffers: BatchBuffers,
    retained: RetainedStore,
}

impl GpuMemory {
    /// The memory in `slot`, which is replaced first if it is another pipeline's.
    fn reuse_or_create<'a>(slot: &'a mut Option<Self>, pipeline: &SpritePipeline) -> &'a mut Self {
        slot.take_if(|memory| memory.pipeline_id != pipeline.id);
        slot.get_or_insert_with(|| Self {
            pipeline_id: pipeline.id,
            buffers: BatchBuffers::new(pipeline),
            retained: RetainedStore::default(),
        })
    }
}

/// A list that is ready for a batch.
#[derive(Clone, Copy, Debug)]
pub struct ReadyList<'a> {
    /// The list.
    pub list: &'a DrawList,
    /// By the indices of its details: the view's entry for each map chunk that is resident. Any other chunk is drawn
    /// as tiles.
    pub chunk_entries: &'a [Option<u32>],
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

impl SpritePipeline {
    /// Turns a list into instances, and notes it in the view's feedback.
    pub fn convert(&self, batch: &mut Batch, list: ReadyList<'_>, sources: Sources<'_>, camera: &Camera) {
        let Batch { builder, upload, memory, .. } = batch;
        let GpuMemory { buffers, retained, .. } = GpuMemory::reuse_or_create(memory, self);
        let view = ViewContext { gpu: &self.gpu, table: sources.table, textures: sources.textures, camera };
        let mut input = BuildInput { list, view, retained };
        batch.streamed_bytes = self.try_streaming(builder, upload, buffers, &mut input);
        if batch.streamed_bytes.is_none() {
            builder.build(&mut input, &mut |first_quad, quads| upload.stage(first_quad, quads));
            upload.truncate(self.max_quads);
        }
    }

    /// Builds the quads straight into the queue's memory, and returns the bytes sent. This returns `None` if the list
    /// is better compared with the last one, or if its quads turn out not to fit the buffer.
    fn try_streaming(
        &self,
        builder: &mut InstanceBuilder,
        upload: &mut QuadUpload,
        buffers: &mut BatchBuffers,
        input: &mut BuildInput<'_>,
    ) -> Option<usize> {
        let sprites = input.list.list.placements();
        let is_mostly_new = upload.probe_for_changes(sprites);
        // Texts and art in pieces make more quads than placements, and most likely as many as the last time.
        let expected_quads = sprites.len().max(builder.buffer_length());
        if !is_mostly_new || expected_quads > self.max_quads {
            return None;
        }
        buffers.reserve_quads(self, expected_quads);
        let mut memory = upload.queue_memory(&self.gpu.queue, &buffers.quads, sprites.len())?;
        builder.build_into_memory(input, memory.slice(..), upload.rest());
        if builder.buffer_length() > buffers.quads.capacity() {
            buffers.reserve_quads(self, builder.buffer_length().min(self.max_quads));
            return None;
        }
        Some(memory.len() + upload.send_rest(&self.gpu.queue, &buffers.quads, sprites.len()))
    }

    /// Uploads the list that was last converted, with the view's regions, and plans its draw calls.
    ///
    /// # Errors
    /// The device takes no data, or refuses an effect. The batch holds all the other sprites.
    pub fn upload(
        &mut self,
        batch: &mut Batch,
        list: &DrawList,
        sources: Sources<'_>,
        camera: &Camera,
    ) -> Result<()> {
        let GpuMemory { buffers, retained, .. } = GpuMemory::reuse_or_create(&mut batch.memory, self);
        let builder = &mut batch.builder;
        let buffer_length = builder.buffer_length();
        buffers.reserve_quads(self, buffer_length.min(self.max_quads));
        buffers.reserve_details(&self.gpu.device, list.details().len() + builder.extra_details.len());
        buffers.reserve_parameters(&self.gpu.device, retained.parameters().len());

        let queue = &self.gpu.queue;
        let quad_bytes = match batch.streamed_bytes {
            Some(bytes) => bytes,
            None => batch.upload.send_changes(queue, &buffers.quads),
        };
        let detail_bytes = buffers.details.write(queue, [list.details(), &builder.extra_details]);
        let retained_bytes = retained.end_list();
        let written = buffers.uniforms.write(queue, &View::new(camera, sources.pages), retained.parameters());

        let summary = builder.summary;
        let past_buffer = buffer_length.saturating_sub(self.max_quads);
        let runs = builder.runs();
        let instances: usize =
            runs.iter().filter(|run| run.source == QuadSource::Instances).map(|run| run.quads.len()).sum();
        let atlas_bindings = &buffers.bind_atlas(self, &mut sources.table.regions, sources.pages);
        let resources = DrawResources {
            pipeline: self,
            buffers,
            retained: retained.sources(),
            atlas_bindings,
            pages: sources.pages,
        };
        let planned = batch.draw_calls.plan(runs, resources, camera);
        if written.is_err() {
            // The host's pass must not be given what a lost device has failed to make.
            batch.draw_calls.clear();
        }
        batch.stats = FrameStats {
            missing: summary.missing,
            invalid: summary.invalid,
            quads: instances - past_buffer + summary.retained_quads,
            retained_quads: summary.retained_quads,
            overflow: past_buffer + summary.overflow,
            draw_calls: batch.draw_calls.len(),
            uploaded_bytes: quad_bytes + detail_bytes + retained_bytes,
            sorted: summary.needed_sorting,
            ..FrameStats::default()
        };
        written.and(planned)
    }

    /// Records a batch's draw calls.
    pub fn render(&self, batch: &Batch, pass: &mut wgpu::RenderPass<'_>) {
        if let Some(memory) = &batch.memory {
            batch.draw_calls.record(&memory.buffers, pass);
        }
    }
}

/// What the renderer does to a [`Batch`] and games do not.
pub trait BatchExt {
    /// Stands for the batch's view in the atlas.
    fn view(&self) -> &ViewHandle;

    /// Lets the atlas evict what the batch shows, and frees its retained copies. The batch draws nothing until it is
    /// prepared again.
    fn release(&mut self);

    /// The sprites with textures of their own that its last list showed.
    fn texture_sprites(&self) -> &[SpriteId];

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
        if let Some(memory) = &mut self.memory {
            memory.buffers.unbind_atlas();
            memory.buffers.keep_retained_bindings(0);
            memory.retained = RetainedStore::default();
        }
    }

    fn texture_sprites(&self) -> &[SpriteId] {
        &self.builder.texture_sprites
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
}
