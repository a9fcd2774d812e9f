//! All that lists draw from, and the steps of preparing a list.

use std::time::Duration;

use spritekiln_atlas::internal::{
    GpuContext, NextStep, Pace, Residency, ViewId, ViewOptions, catch_gpu_errors,
};
use spritekiln_bake::BakeOptions;
use spritekiln_bake::internal::{BakeOptionsExt, Baker};
use spritekiln_batch::Batch;
use spritekiln_batch::internal::{BatchExt, ReadyList, Sources, SpritePipeline, Textures};
use spritekiln_core::internal::DrawListExt;
use spritekiln_core::{Camera, DrawList, Result};

use super::chunk_entries::ChunkEntries;
use super::clock::Clock;
use super::map_chunks::ChunkPainter;

/// A view bakes and is resolved again at most this often. Each time leaves less to do, so it seldom needs two.
const MAX_BAKES_PER_LIST: usize = 8;
/// A list with chunks is begun again if the pool is packed afresh, which moves them, or if a cap comes or goes. After
/// this many tries it draws tiles.
const TRIES_WITH_CHUNKS: usize = 3;
/// After this long without a call of `keep_baked`, `prepare` does its slices for it.
const MAX_SILENCE: Duration = Duration::from_millis(250);

/// All that lists draw from, whatever the target.
#[derive(Debug)]
pub(super) struct BakedArt {
    pub gpu: GpuContext,
    pub residency: Residency,
    pub baker: Baker,
    pub textures: Textures,
    pub clock: Clock,
    /// When `keep_baked` was last called, and with which budget.
    pub last_kept: (Duration, Duration),
    /// Whether a list has reached the device since `keep_baked` was last called.
    pub has_device_answered: bool,
    pub chunk_painter: ChunkPainter,
    chunk_entries: ChunkEntries,
}

/// A view that is being prepared.
pub(super) struct Preparing<'a> {
    pub id: ViewId,
    pub pipeline: &'a mut SpritePipeline,
    pub batch: &'a mut Batch,
    pub camera: &'a Camera,
}

impl BakedArt {
    pub fn new(gpu: GpuContext, textures: Textures) -> Result<Self> {
        let settings = BakeOptions::default().settings(&gpu.device.limits());
        Ok(Self {
            residency: catch_gpu_errors(&gpu.device, || Ok(Residency::new(&gpu, settings)))?,
            baker: Baker::new(&gpu),
            gpu,
            textures,
            clock: Clock::real(),
            last_kept: Default::default(),
            has_device_answered: false,
            chunk_painter: ChunkPainter::default(),
            chunk_entries: ChunkEntries::default(),
        })
    }

    /// `keep_baked` says where frames end. A loop that does not call it has begun another when a batch comes round.
    pub fn notice_new_frame(&mut self, batch: &Batch, pace: Pace) -> Result<()> {
        if !self.residency.has_frame_come_round(batch.view()) {
            return Ok(());
        }
        let (kept_at, budget) = self.last_kept;
        if !self.residency.is_following() || pace == Pace::Settled {
            self.residency.next_frame();
        } else if self.clock.now() >= kept_at + MAX_SILENCE {
            self.residency.next_frame();
            self.baker.bake_slices(&mut self.residency, budget)?;
        }
        Ok(())
    }

    /// Bakes what a list cannot do without, and uploads it. Each step runs even if one before it failed, so that the
    /// batch holds all that can be drawn. The first error is returned.
    pub fn prepare(
        &mut self,
        pipeline: &mut SpritePipeline,
        batch: &mut Batch,
        list: &DrawList,
        camera: &Camera,
        options: ViewOptions,
    ) -> (ViewId, Result<()>) {
        self.baker.free_idle_scratch();
        self.residency.set_time(self.clock.now());
        let is_settled_map = options.pace == Pace::Settled && list.map_chunk_count() > 0;
        let id = self.residency.begin_view(batch.view(), camera, options);
        let mut view = Preparing { id, pipeline, batch, camera };
        let mut chunks = std::mem::take(&mut self.chunk_entries);
        let mut result = Ok(());
        let mut composed = 0;
        for attempt in 0..=TRIES_WITH_CHUNKS {
            let layout = self.residency.pool.layout();
            let had_cap = self.residency.has_cap();
            result = result.and(chunks.find(self, &view, list, attempt < TRIES_WITH_CHUNKS));
            composed += chunks.composed;
            result = result.and(self.resolve(&mut view, chunks.with(list)));
            let have_chunks_moved = chunks.shows_chunks && layout != self.residency.pool.layout();
            // Chunks were chosen under the last list's cap, which a settled picture must not depend on.
            let was_cap_stale = is_settled_map && had_cap != self.residency.has_cap();
            if !have_chunks_moved && !was_cap_stale {
                break;
            }
        }
        self.chunk_entries = chunks;
        result = result.and(self.upload(&mut view, list));
        let wrong_scale = self.sources(id).table.wrong_scale_count(list);

        let stats = view.batch.stats_mut();
        stats.sprites = list.len();
        stats.composed = composed;
        stats.wrong_scale = wrong_scale;
        (id, result)
    }

    /// Makes a list's instances, and gives their regions the best pieces that can be had in this frame.
    pub fn resolve(&mut self, view: &mut Preparing<'_>, list: ReadyList<'_>) -> Result<()> {
        view.pipeline.convert(view.batch, list, self.sources(view.id), view.camera);
        self.residency.read_feedback(view.id);
        let result =
            if self.residency.is_resolved(view.id) { Ok(()) } else { self.bake_what_is_urgent(view.id) };
        let sources = self.sources(view.id);
        if sources.table.have_quads_changed() {
            view.pipeline.convert(view.batch, list, sources, view.camera);
        }
        result
    }

    fn bake_what_is_urgent(&mut self, id: ViewId) -> Result<()> {
        let mut result = Ok(());
        for bakes in 0..=MAX_BAKES_PER_LIST {
            let may_bake = bakes < MAX_BAKES_PER_LIST;
            let baked = match catch_gpu_errors(&self.gpu.device, || Ok(self.residency.resolve(id, may_bake)))?
            {
                NextStep::Draw => break,
                NextStep::Bake(orders) => self.baker.bake_now(&mut self.residency, orders),
                NextStep::FinishSlices => self.baker.finish_slices(&mut self.residency),
            };
            result = result.and(baked);
        }
        result
    }

    pub fn upload(&mut self, view: &mut Preparing<'_>, list: &DrawList) -> Result<()> {
        view.pipeline.upload(view.batch, list, self.sources(view.id), view.camera)
    }

    fn sources(&mut self, id: ViewId) -> Sources<'_> {
        let (table, pages) = self.residency.table_and_pages(id);
        Sources { table, pages, textures: &self.textures }
    }

    /// Adds the state of the atlas, and what it has done since the last call, to a batch's counters.
    pub fn count_atlas(&mut self, batch: &mut Batch) {
        let pool = &mut self.residency.pool;
        let activity = pool.take_activity();
        let stats = batch.stats_mut();
        stats.baked_texels = activity.baked_texels;
        stats.evictions = activity.evictions;
        stats.resident_bytes = pool.resident_bytes();
        stats.atlas_bytes = pool.allocator().bytes();
        stats.atlas_pages = pool.pages().count();
    }
}
