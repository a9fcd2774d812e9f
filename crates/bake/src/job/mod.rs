//! The baking of some pieces, from their first tile to their last.

mod drawing;
mod planning;

use spritekiln_atlas::internal::{FailedOrder, Order};
use spritekiln_core::{Error, Result};
use spritekiln_tessellate::MAX_SURFACE_SIDE;
use web_time::{Duration, Instant};

use self::drawing::DrawQueue;
pub(crate) use self::drawing::Tools;
use self::planning::{ParallelPlanner, Round, Task};
use crate::pacing::Pacing;

/// Tiles planned before the GPU gets them. It bounds the meshes in memory.
const TILES_PER_ROUND: usize = 128;
/// The most supersampled pixels that a slice plans. The GPU would not be given more in that slice.
pub(crate) const PIXELS_PER_SLICE: u64 = 2 * MAX_SURFACE_SIDE as u64 * MAX_SURFACE_SIDE as u64;
/// No tile is started after this share of a slice. The rest is for finishing and submitting.
const PLANNING_SHARE: f32 = 0.4;
/// A longer budget counts as this, since taking a share of `Duration::MAX` could overflow.
const LONGEST_SLICE: Duration = Duration::from_secs(3600);
/// Whatever its budget, a slice that has taken less than this goes on to submit what it has planned.
const SHORTEST_SLICE: Duration = Duration::from_millis(2);

pub(crate) struct Job {
    /// The tiles that are left to plan, with the next one last.
    tasks: Vec<Task>,
    /// The texels of all the tiles, and of those that have been planned.
    total_area: u64,
    planned_area: u64,
    planner: ParallelPlanner,
    queue: DrawQueue,
    failures: Vec<FailedOrder>,
    stops_at_a_failure: bool,
}

impl Job {
    /// A job that bakes all the orders that can be baked.
    pub fn new(orders: &[Order]) -> Self {
        let mut tasks = Task::all_of(orders);
        tasks.reverse();
        Self {
            total_area: tasks.iter().map(|task| task.tile.window.area()).sum(),
            tasks,
            planned_area: 0,
            planner: ParallelPlanner::default(),
            queue: DrawQueue::default(),
            failures: Vec::new(),
            stops_at_a_failure: false,
        }
    }

    /// The same job, which plans nothing more once an order has failed.
    pub fn stopping_at_a_failure(self) -> Self {
        Self { stops_at_a_failure: true, ..self }
    }

    pub fn failures(&self) -> &[FailedOrder] {
        &self.failures
    }

    /// The first failure, as an error. `orders` are those that the job was made from.
    pub fn check_failures(&self, orders: &[Order]) -> Result<()> {
        let Some(failure) = self.failures.first() else { return Ok(()) };
        Err(Error::Bake { sprite: orders[failure.order].art.name().to_owned(), cause: failure.cause.clone() })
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
                self.queue.submit_all(pacing, tools)?;
                Ok(Instant::now())
            })?;
            // Only the planning that outlasted the drawing has cost any time.
            tools.report.tessellate_time += drawn_at.elapsed();
            self.accept(round, tasks);
        }
        self.queue.submit_all(pacing, tools)
    }

    /// Submits the rest of the workload that a slice has begun, if any.
    pub fn finish_workload(&mut self, tools: &mut Tools<'_>) {
        self.queue.finish_workload(tools);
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
            self.accept(round, tasks);
            tools.report.tessellate_time += started.elapsed();
            if is_out_of_time() {
                return Ok(());
            }
        }
        self.queue.upload(Pacing::Slice, tools);
        if !is_out_of_time() {
            self.queue.submit(Pacing::Slice, tools);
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
    fn accept(&mut self, round: Round, mut tasks: Vec<Task>) {
        self.tasks.extend(tasks.drain(round.task_count..).rev());
        self.tasks.extend(round.new_tasks.into_iter().rev());
        self.planned_area += round.tiles.iter().map(|tile| tile.plan.window.area()).sum::<u64>();
        self.queue.waiting.extend(round.tiles);
        for failure in round.failures {
            self.tasks.retain(|task| task.order != failure.order && !self.stops_at_a_failure);
            self.failures.push(failure);
        }
    }
}
