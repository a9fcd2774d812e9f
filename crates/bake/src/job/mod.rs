//! One bake, from its packing to its last tile.

mod drawing;
mod planning;

use spritekiln_atlas::internal::{Atlas, BakedSprite, GpuContext, Pages, RegionTable};
use spritekiln_core::internal::GenerationalId;
use spritekiln_core::{Error, Result};
use spritekiln_tessellate::MAX_SURFACE_SIDE;
use web_time::{Duration, Instant};

use self::drawing::DrawQueue;
pub(crate) use self::drawing::Tools;
use self::planning::{Failure, ParallelPlanner, Round, Task};
use crate::pacing::Pacing;
use crate::packing::Packing;
use crate::packing::contents::Contents;
use crate::{BakeOptions, BakeReport, warnings};

/// Tiles planned before the GPU gets them. It bounds the meshes in memory.
const TILES_PER_ROUND: usize = 128;
/// The most supersampled pixels that a slice plans. The GPU would not be given more in that slice.
const PIXELS_PER_SLICE: u64 = 2 * MAX_SURFACE_SIDE as u64 * MAX_SURFACE_SIDE as u64;
/// No tile is started after this share of a slice. The rest is for finishing and submitting.
const PLANNING_SHARE: f32 = 0.4;
/// A longer budget counts as this, since taking a share of `Duration::MAX` could overflow.
const LONGEST_SLICE: Duration = Duration::from_secs(3600);
/// Whatever its budget, a slice that has taken less than this goes on to submit what it has planned.
const SHORTEST_SLICE: Duration = Duration::from_millis(2);

/// What a bake does about a sprite that cannot be baked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum OnBadSprite {
    /// It ends with an error.
    Fail,
    /// It bakes the others, and its report has a warning.
    Warn,
}

/// An atlas, with what the next bake needs to know of it.
pub(crate) struct BakedAtlas {
    pub atlas: Atlas,
    pub contents: Contents,
    pub options: BakeOptions,
    pub on_bad_sprite: OnBadSprite,
}

pub(crate) struct Job {
    packing: Packing,
    /// The tiles that are left to plan, with the next one last.
    tasks: Vec<Task>,
    /// The texels of all the tiles, and of those that have been planned.
    total_area: u64,
    planned_area: u64,
    planner: ParallelPlanner,
    queue: DrawQueue,
    pub report: BakeReport,
}

impl Job {
    /// Makes the pages, copies what can be kept from the atlas in use, and lists what is left to draw.
    pub fn new(gpu: &GpuContext, mut packing: Packing, current: Option<&BakedAtlas>) -> Result<Self> {
        let current = current
            .filter(|current| current.contents.allocator.format() == packing.contents.allocator.format());
        let mut report = packing.report();
        let mut tasks = Vec::new();
        let mut failures = Vec::new();
        for (position, entry) in packing.wanted.entries.iter().enumerate() {
            let regions = &packing.contents.regions[&entry.key];
            // What failed before would fail again, and only take the time to.
            if let Some(&cause) = current.and_then(|current| current.contents.failures.get(&entry.key)) {
                failures.push(Failure { entry: position, cause });
            }
            let is_kept = current.is_some_and(|current| current.contents.holds(entry));
            if !is_kept && !regions.is_empty() {
                report.baked += 1;
                tasks.extend(Task::all_of(entry, position, regions));
            }
        }
        tasks.reverse();
        for failure in failures {
            note_failure(&mut packing, &failure)?;
        }

        let pages = match current {
            Some(current) if packing.is_in_place => current.atlas.pages.clone(),
            _ => Pages::new(&gpu.device, &packing.contents.allocator),
        };
        if let Some(current) = current
            && !packing.is_in_place
        {
            copy_kept_entries(gpu, current, &packing, &pages);
        }
        let total_area = tasks.iter().map(|task| task.tile.window.area()).sum();
        let planner = ParallelPlanner::default();
        Ok(Self {
            packing,
            tasks,
            total_area,
            planned_area: 0,
            planner,
            queue: DrawQueue::new(pages),
            report,
        })
    }

    pub fn is_done(&self) -> bool {
        self.tasks.is_empty() && self.queue.is_empty()
    }

    /// From 0 to 1. It counts the tiles that have been planned, and is under 1 until all are submitted.
    pub fn progress(&self) -> f32 {
        let planned = self.planned_area as f32 / self.total_area.max(1) as f32;
        planned.min(1.0_f32.next_down())
    }

    /// Submits all that is left. Each round of tiles is planned while the one before it is drawn.
    pub fn run_to_end(&mut self, pacing: Pacing, tools: &mut Tools<'_>) -> Result<()> {
        while !self.tasks.is_empty() {
            let tasks = self.take_tasks(u64::MAX);
            let mut round = Round::default();
            let drawn_at = rayon::in_place_scope(|scope| -> Result<Instant> {
                scope.spawn(|_| round = self.planner.plan(&tasks, Duration::MAX));
                self.queue.submit_all(pacing, tools, &mut self.report)?;
                Ok(Instant::now())
            })?;
            // Only the planning that outlasted the drawing has cost any time.
            self.report.tessellate_time += drawn_at.elapsed();
            self.accept(round, tasks)?;
        }
        self.queue.submit_all(pacing, tools, &mut self.report)?;
        if pacing == Pacing::Blocking {
            tools.rasterizer.wait_for_all(&mut self.report)?;
        }
        Ok(())
    }

    /// Plans, uploads and submits, as far as the budget allows, unless the GPU is still behind. It never waits.
    pub fn run_slice(&mut self, budget: Duration, tools: &mut Tools<'_>) -> Result<()> {
        if self.is_done() || tools.rasterizer.is_busy() {
            return Ok(());
        }
        let started = Instant::now();
        let budget = budget.min(LONGEST_SLICE);
        let is_out_of_time = || started.elapsed() > budget.max(SHORTEST_SLICE);
        if self.queue.is_empty() {
            let tasks = self.take_tasks(PIXELS_PER_SLICE);
            let round = self.planner.plan(&tasks, budget.mul_f32(PLANNING_SHARE));
            self.accept(round, tasks)?;
            self.report.tessellate_time += started.elapsed();
            if is_out_of_time() {
                return Ok(());
            }
        }
        self.queue.upload(Pacing::Slice, tools, &mut self.report);
        if !is_out_of_time() {
            self.queue.submit(Pacing::Slice, tools, &mut self.report);
        }
        Ok(())
    }

    /// Takes the next tasks, up to this many supersampled pixels, and one at least.
    fn take_tasks(&mut self, max_pixels: u64) -> Vec<Task> {
        let mut taken = Vec::new();
        let mut pixels = 0;
        while let Some(task) = self.tasks.pop() {
            pixels += task.supersampled_pixels();
            if taken.len() == TILES_PER_ROUND || (pixels > max_pixels && !taken.is_empty()) {
                self.tasks.push(task);
                break;
            }
            taken.push(task);
        }
        taken
    }

    /// Queues what a round has planned, and puts back the tasks that it has not reached or has cut up.
    fn accept(&mut self, round: Round, mut tasks: Vec<Task>) -> Result<()> {
        self.tasks.extend(tasks.drain(round.task_count..).rev());
        self.tasks.extend(round.new_tasks.into_iter().rev());
        self.planned_area += round.tiles.iter().map(|tile| tile.plan.window.area()).sum::<u64>();
        self.queue.waiting.extend(round.tiles);
        for failure in &round.failures {
            note_failure(&mut self.packing, failure)?;
            self.tasks.retain(|task| task.entry != failure.entry);
        }
        Ok(())
    }

    /// Makes the table of regions, which completes the atlas.
    pub fn finish(self, gpu: &GpuContext, id: GenerationalId) -> (BakedAtlas, BakeReport) {
        let mut report = self.report;
        report.warnings = warnings::of_bake(&self.packing);
        let Packing { options, on_bad_sprite, wanted, contents, .. } = self.packing;
        let key = |entry: usize| &wanted.entries[entry].key;
        let baked = wanted.sprites.iter().filter(|sprite| !contents.failures.contains_key(key(sprite.entry)));
        report.sprites = baked.clone().count();
        let sprites = baked.map(|sprite| BakedSprite {
            id: sprite.id,
            metrics: sprite.metrics,
            regions: &contents.regions[key(sprite.entry)],
        });
        let table = RegionTable::new(gpu, contents.allocator.format(), sprites);
        let atlas = Atlas { id, pages: self.queue.pages, table };
        (BakedAtlas { atlas, contents, options, on_bad_sprite }, report)
    }
}

fn note_failure(packing: &mut Packing, failure: &Failure) -> Result<()> {
    let entry = &packing.wanted.entries[failure.entry];
    if packing.on_bad_sprite == OnBadSprite::Fail {
        return Err(Error::Bake { sprite: entry.name.clone(), cause: failure.cause.to_string() });
    }
    packing.contents.failures.insert(entry.key.clone(), failure.cause);
    Ok(())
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
