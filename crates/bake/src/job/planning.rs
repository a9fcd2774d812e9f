//! Has tiles planned, on all cores.

use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use spritekiln_atlas::internal::Region;
use spritekiln_core::internal::DrawingExt;
use spritekiln_tessellate::{Mesher, Plan, PlanError, PlanStep, Tile, supersampling};
use web_time::{Duration, Instant};

use crate::packing::entries::AtlasEntry;
use crate::workload::PlannedTile;

/// One tile to plan and draw.
pub(super) struct Task {
    /// The position of its entry among those that the bake wants.
    pub entry: usize,
    pub tile: Tile,
    /// The region that the tile is a part of.
    region: Region,
}

impl Task {
    /// The tasks that fill the regions of an entry, which is at `position`.
    pub fn all_of(entry: &AtlasEntry, position: usize, regions: &[Region]) -> Vec<Self> {
        let drawing = entry.drawing.recolored(&entry.key.colors);
        let quality = entry.key.quality;
        let mut tasks = Vec::new();
        for &region in regions {
            for window in region.window.tiles(Tile::max_side(quality)) {
                let tile = Tile { drawing: drawing.clone(), transform: entry.transform, window, quality };
                tasks.push(Self { entry: position, tile, region });
            }
        }
        tasks
    }

    pub fn supersampled_pixels(&self) -> u64 {
        self.tile.window.scaled(supersampling(self.tile.quality)).area()
    }

    fn place(&self, plan: Plan) -> PlannedTile {
        let slot = self.region.slot;
        let page_origin = (plan.window.min + slot.rect.min - self.region.window.min).as_uvec2();
        PlannedTile { plan, page: slot.page, page_origin }
    }
}

/// What came of some tasks, in their order.
#[derive(Default)]
pub(super) struct Round {
    pub task_count: usize,
    pub tiles: Vec<PlannedTile>,
    /// The parts of the tasks that were cut up.
    pub new_tasks: Vec<Task>,
    pub failures: Vec<Failure>,
}

/// An entry that cannot be baked.
pub(super) struct Failure {
    pub entry: usize,
    pub cause: PlanError,
}

/// Keeps a mesher for each thread, with its memory.
#[derive(Default)]
pub(super) struct ParallelPlanner {
    meshers: Vec<Mesher>,
}

struct PlannedTask {
    position: usize,
    result: Result<PlanStep, PlanError>,
}

impl ParallelPlanner {
    /// Plans as many of the first tasks as are begun within `time_limit`, and one at least.
    pub fn plan(&mut self, tasks: &[Task], time_limit: Duration) -> Round {
        let started = Instant::now();
        let next_position = AtomicUsize::new(0);
        let work = |mesher: &mut Mesher| {
            let mut planned = Vec::new();
            while started.elapsed() <= time_limit || next_position.load(Ordering::Relaxed) == 0 {
                let position = next_position.fetch_add(1, Ordering::Relaxed);
                let Some(task) = tasks.get(position) else { break };
                planned.push(PlannedTask { position, result: task.tile.plan_or_cut(mesher) });
            }
            planned
        };
        self.meshers.resize_with(rayon::current_num_threads(), Mesher::default);
        let mut planned: Vec<PlannedTask> =
            self.meshers.par_iter_mut().take(tasks.len()).flat_map_iter(work).collect();
        planned.sort_by_key(|task| task.position);

        let mut round = Round { task_count: planned.len(), ..Round::default() };
        for PlannedTask { position, result } in planned {
            let task = &tasks[position];
            match result {
                Ok(PlanStep::Planned(plan)) => round.tiles.push(task.place(plan)),
                Ok(PlanStep::Cut(parts)) => {
                    round.new_tasks.extend(parts.into_iter().map(|tile| Task { tile, ..*task }))
                }
                Err(cause) => round.failures.push(Failure { entry: task.entry, cause }),
            }
        }
        round
    }
}
