//! One bake, from its packing to its last tile.

mod planning;

use spritekiln_atlas::internal::{Atlas, BakedSprite, GpuContext, Pages, RegionTable};
use spritekiln_core::Result;
use spritekiln_core::internal::GenerationalId;
use spritekiln_tessellate::MAX_SURFACE_SIDE;
use web_time::{Duration, Instant};

use self::planning::{ParallelPlanner, Round, Task};
use crate::gpu::pipelines::Pipelines;
use crate::gpu::rasterizer::{Pacing, Rasterizer};
use crate::packing::Packing;
use crate::packing::contents::Contents;
use crate::{BakeOptions, BakeReport};

/// Tiles planned before the GPU gets them. It bounds the meshes in memory.
const TILES_PER_ROUND: usize = 64;
/// The most supersampled pixels in a slice. It bounds the GPU's time as the budget bounds the CPU's.
const PIXELS_PER_SLICE: u64 = MAX_SURFACE_SIDE as u64 * MAX_SURFACE_SIDE as u64;
/// No tile is started after this share of a slice. The rest is for finishing and submitting.
const PLANNING_SHARE: f32 = 0.5;
/// A longer budget counts as this, since taking a share of `Duration::MAX` could overflow.
const LONGEST_SLICE: Duration = Duration::from_secs(3600);

/// An atlas, with what the next bake needs to know of it.
pub(crate) struct BakedAtlas {
    pub atlas: Atlas,
    pub contents: Contents,
    pub options: BakeOptions,
}

pub(crate) struct Job {
    packing: Packing,
    tasks: Vec<Task>,
    tasks_done: usize,
    planner: ParallelPlanner,
    /// It holds the pages that are being filled.
    rasterizer: Rasterizer,
    pub report: BakeReport,
}

impl Job {
    /// Makes the pages, copies what can be kept from the atlas in use, and lists what is left to draw.
    pub fn new(gpu: &GpuContext, packing: Packing, current: Option<&BakedAtlas>) -> Self {
        let allocator = &packing.contents.allocator;
        let current = current.filter(|current| current.contents.allocator.format() == allocator.format());
        let pages = match current {
            Some(current) if packing.is_in_place => current.atlas.pages.clone(),
            _ => Pages::new(&gpu.device, allocator),
        };
        if let Some(current) = current
            && !packing.is_in_place
        {
            copy_kept_entries(gpu, current, &packing, &pages);
        }

        let mut report = packing.report();
        let mut tasks = Vec::new();
        for entry in &packing.wanted.entries {
            let regions = &packing.contents.regions[&entry.key];
            let is_kept = current.is_some_and(|current| current.contents.holds(entry));
            if !is_kept && !regions.is_empty() {
                report.baked += 1;
                tasks.extend(Task::all_of(entry, regions));
            }
        }
        let rasterizer = Rasterizer::new(gpu, pages);
        Self { packing, tasks, tasks_done: 0, planner: ParallelPlanner::default(), rasterizer, report }
    }

    pub fn is_done(&self) -> bool {
        self.tasks_done == self.tasks.len()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.tasks_done as f32 / self.tasks.len().max(1) as f32
    }

    /// Submits all that is left. Each round of tiles is planned while the one before it is drawn.
    pub fn run_to_end(&mut self, pacing: Pacing, pipelines: &mut Pipelines) -> Result<()> {
        let mut ready = Round::default();
        for tasks in self.tasks[self.tasks_done..].chunks(TILES_PER_ROUND) {
            let mut next = Ok(Round::default());
            let drawn_at = rayon::in_place_scope(|scope| -> Result<Instant> {
                scope.spawn(|_| next = self.planner.plan(tasks, Duration::MAX));
                self.rasterizer.draw(ready.tiles, pacing, pipelines, &mut self.report)?;
                Ok(Instant::now())
            })?;
            // Only the planning that outlasted the drawing has cost any time.
            self.report.tessellate_time += drawn_at.elapsed();
            ready = next?;
        }
        self.rasterizer.draw(ready.tiles, pacing, pipelines, &mut self.report)?;
        self.tasks_done = self.tasks.len();
        if pacing == Pacing::WaitForGpu {
            self.rasterizer.wait_for_all(&mut self.report)?;
        }
        Ok(())
    }

    /// Submits at least one tile, unless the GPU is still behind. It never waits.
    pub fn run_slice(&mut self, budget: Duration, pipelines: &mut Pipelines) -> Result<()> {
        if self.is_done() || self.rasterizer.is_busy() {
            return Ok(());
        }
        let started = Instant::now();
        let tasks = next_slice(&self.tasks[self.tasks_done..]);
        let round = self.planner.plan(tasks, budget.min(LONGEST_SLICE).mul_f32(PLANNING_SHARE))?;
        self.tasks_done += round.task_count;
        self.report.tessellate_time += started.elapsed();
        self.rasterizer.draw(round.tiles, Pacing::NeverWait, pipelines, &mut self.report)
    }

    /// Makes the table of regions, which completes the atlas.
    pub fn finish(self, gpu: &GpuContext, id: GenerationalId) -> BakedAtlas {
        let Packing { options, wanted, contents, .. } = self.packing;
        let sprites = wanted.sprites.iter().map(|sprite| BakedSprite {
            id: sprite.id,
            metrics: sprite.metrics,
            regions: &contents.regions[&wanted.entries[sprite.entry].key],
        });
        let table = RegionTable::new(gpu, contents.allocator.format(), sprites);
        BakedAtlas { atlas: Atlas { id, pages: self.rasterizer.into_pages(), table }, contents, options }
    }
}

/// The first of the tasks that are left, as many as the GPU should get in one slice, and one at least.
fn next_slice(left: &[Task]) -> &[Task] {
    let mut count = 0;
    let mut pixels = 0;
    for task in left.iter().take(TILES_PER_ROUND) {
        pixels += task.supersampled_pixels();
        if count > 0 && pixels > PIXELS_PER_SLICE {
            break;
        }
        count += 1;
    }
    &left[..count]
}

/// Copies the entries that are baked already into new pages, on the GPU.
fn copy_kept_entries(gpu: &GpuContext, current: &BakedAtlas, packing: &Packing, pages: &Pages) {
    let entries = &packing.wanted.entries;
    if !entries.iter().any(|entry| current.contents.holds(entry)) {
        return;
    }
    let label = Some("spritekiln bake: copy kept entries");
    let mut encoder = gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
    for entry in entries {
        let Some(old_regions) = current.contents.regions.get(&entry.key) else { continue };
        for (old, new) in old_regions.iter().zip(&packing.contents.regions[&entry.key]) {
            current.atlas.pages.copy_slot(&mut encoder, old.slot, pages, new.slot);
        }
    }
    gpu.queue.submit([encoder.finish()]);
}
