//! Has tiles planned, on all cores.

use std::sync::atomic::{AtomicUsize, Ordering};

use glam::IVec2;
use rayon::prelude::*;
use spritekiln_atlas::internal::{FailedOrder, Order};
use spritekiln_tessellate::{Mesher, Plan, PlanError, PlanStep, Tile, supersampling};
use web_time::{Duration, Instant};

use crate::workload::PlannedTile;

/// One tile to plan and draw.
pub(super) struct Task {
    /// The position of its order.
    pub order: usize,
    pub tile: Tile,
    page: u32,
    /// Added to a texel of the art's grid, this gives its place in that page.
    grid_to_page: IVec2,
}

impl Task {
    /// The tasks that fill the pieces of some orders.
    pub fn all_of(orders: &[Order]) -> Vec<Self> {
        let mut tasks = Vec::new();
        let mut position = 0;
        // Neighbouring pieces of one art share its recoloured drawing.
        for run in orders.chunk_by(|first, second| first.key.art == second.key.art) {
            let art = &run[0].art;
            let drawing = art.recolored_drawing();
            for Order { key, slot, .. } in run {
                let transform = key.grid.transform(art);
                let quality = key.grid.quality;
                let grid_to_page = slot.rect.min - key.window.min;
                for window in key.window.tiles(Tile::max_side(quality)) {
                    let tile = Tile { drawing: drawing.clone(), transform, window, quality };
                    tasks.push(Self { order: position, tile, page: slot.page, grid_to_page });
                }
                position += 1;
            }
        }
        tasks
    }

    pub fn supersampled_pixels(&self) -> u64 {
        self.tile.window.scaled(supersampling(self.tile.quality)).area()
    }

    fn place(&self, plan: Plan) -> PlannedTile {
        let page_origin = (plan.window.min + self.grid_to_page).as_uvec2();
        PlannedTile { plan, page: self.page, page_origin }
    }
}

/// What came of some tasks, in their order.
#[derive(Default)]
pub(super) struct Round {
    pub task_count: usize,
    pub tiles: Vec<PlannedTile>,
    /// The parts of the tasks that were cut up.
    pub new_tasks: Vec<Task>,
    pub failures: Vec<FailedOrder>,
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
                Err(cause) => {
                    round.failures.push(FailedOrder { order: task.order, cause: cause.to_string() })
                }
            }
        }
        round
    }
}
