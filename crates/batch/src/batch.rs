//! The batch: prepares one view's list for the GPU.

use spritekiln_atlas::internal::{Pages, ViewHandle, ViewTable};
use spritekiln_core::internal::{DrawListExt, GenerationalId};
use spritekiln_core::{Camera, DrawList, Result, SpriteId};

use crate::buffers::BatchBuffers;
use crate::buffers::upload::QuadUpload;
use crate::buffers::view::View;
use crate::buffers::view_bindings::{ViewBindings, ViewResources};
use crate::draw_calls::{DrawCalls, DrawResources};
use crate::instance::builder::{BuildInput, InstanceBuilder};
use crate::pipeline::SpritePipeline;
use crate::retained::RetainedStore;
use crate::stats::FrameStats;
use crate::surfaces::passes::SurfacePasses;
use crate::surfaces::plan::MASK_STAGE;
use crate::surfaces::sheets::Sheets;
use crate::textures::Textures;
use crate::view_context::ViewContext;

/// The GPU buffers of one view. Writes land at the next submit, so each view in a frame needs its own.
///
/// The atlas keeps what a batch shows until the batch is prepared again or dropped. A batch also holds the GPU's copy
/// of each retained layer and emitter that it draws, and the textures that its groups and masks are drawn on.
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
    /// Whether it is prepared only for its counters and for what it asks of the atlas.
    is_unseen: bool,
}

#[derive(Debug)]
struct GpuMemory {
    /// The pipeline that it was made for. Another pipeline may be on another device.
    pipeline_id: GenerationalId,
    buffers: BatchBuffers,
    bindings: ViewBindings,
    retained: RetainedStore,
    sheets: Sheets,
}

impl GpuMemory {
    /// The memory in `slot`, which is replaced first if it is another pipeline's.
    fn reuse_or_create<'a>(slot: &'a mut Option<Self>, pipeline: &SpritePipeline) -> &'a mut Self {
        slot.take_if(|memory| memory.pipeline_id != pipeline.id);
        slot.get_or_insert_with(|| Self {
            pipeline_id: pipeline.id,
            buffers: BatchBuffers::new(pipeline),
            bindings: ViewBindings::default(),
            retained: RetainedStore::default(),
            sheets: Sheets::default(),
        })
    }

    /// Makes room for all that the builder has made of a list.
    fn reserve(&mut self, pipeline: &SpritePipeline, builder: &InstanceBuilder, list: &DrawList) {
        let device = &pipeline.gpu.device;
        self.buffers.reserve_quads(pipeline, builder.buffer_length().min(pipeline.max_quads));
        self.buffers.reserve_details(device, list.details().len() + builder.extra_details.len());
        self.buffers
            .reserve_parameters(device, self.retained.parameters().len() + builder.surfaces.surfaces.len());
        self.buffers.reserve_table(device, &builder.table);
        self.buffers.reserve_triangles(device, &builder.triangles);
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
        let mut input =
            BuildInput { list, view, retained, effects: &self.effects, max_vertices: self.max_vertices };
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

    /// Uploads the list that was last converted, with the view's regions, plans its draw calls, and draws
    /// what it has off screen.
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
        let memory = GpuMemory::reuse_or_create(&mut batch.memory, self);
        let builder = &mut batch.builder;
        let placed = memory.sheets.place(self, &mut builder.surfaces.surfaces, camera);
        builder.surfaces.write_pictures(&mut builder.table);
        builder.masks.write_drawn(&builder.surfaces.surfaces, &mut builder.table);
        let mut stats = builder.end_list(self.max_quads);

        memory.reserve(self, builder, list);
        let GpuMemory { buffers, bindings, retained, sheets, .. } = memory;
        let queue = &self.gpu.queue;
        stats.uploaded_bytes = batch
            .streamed_bytes
            .unwrap_or_else(|| batch.upload.send_changes(queue, &buffers.quads))
            + buffers.details.write(queue, [list.details(), &builder.extra_details], &builder.extras.starts)
            + buffers.table.write(&self.gpu, &mut builder.table)
            + buffers.triangles.write(&self.gpu, &mut builder.triangles)
            + retained.end_list();
        let (runs, surfaces) = builder.runs_and_surfaces();
        let written =
            buffers.uniforms.write(queue, &View::new(camera, sources.pages), retained.parameters(), surfaces);

        let (regions_id, regions) = sources.table.regions.upload(&self.gpu);
        let masks = sheets.of_stage(MASK_STAGE);
        let resources = DrawResources {
            pipeline: self,
            bindings,
            view: ViewResources { buffers, regions, regions_id, pages: sources.pages, masks, retained: None },
            retained: retained.sources(),
            surfaces,
            first_surface_view: retained.parameters().len(),
            sheets,
        };
        let planned = batch.draw_calls.plan(runs, resources, camera);
        let has_new_indices =
            buffers.indices.reserve(&self.gpu, batch.draw_calls.indexed_quads(), self.max_quads);
        buffers.new_objects += usize::from(has_new_indices);

        let passes = SurfacePasses { surfaces, sheets, calls: &batch.draw_calls, buffers };
        stats.passes = passes.count();
        let drawn = written.and_then(|()| if batch.is_unseen { Ok(()) } else { passes.submit(&self.gpu) });
        if drawn.is_err() {
            // The host's pass must not be given what a lost device has failed to make.
            batch.draw_calls.clear();
        }
        stats.draw_calls = batch.draw_calls.len();
        stats.surface_bytes = sheets.bytes();
        let counters = [
            &mut self.new_objects,
            &mut buffers.new_objects,
            &mut bindings.new_objects,
            &mut sheets.new_objects,
        ];
        stats.new_gpu_objects = counters.into_iter().map(std::mem::take).sum();
        batch.stats = stats;
        drawn.and(placed).and(planned)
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

    /// Lets the atlas evict what the batch shows, and frees its retained copies and its surfaces. The batch draws nothing until it is
    /// prepared again.
    fn release(&mut self);

    /// The sprites with textures of their own that its last list showed.
    fn texture_sprites(&self) -> &[SpriteId];

    /// Says whether it will not be rendered, so that preparing it need draw no surface.
    fn set_unseen(&mut self, is_unseen: bool);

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
            memory.bindings = ViewBindings::default();
            memory.sheets = Sheets::default();
            memory.retained = RetainedStore::default();
        }
    }

    fn texture_sprites(&self) -> &[SpriteId] {
        &self.builder.texture_sprites
    }

    fn set_unseen(&mut self, is_unseen: bool) {
        self.is_unseen = is_unseen;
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
