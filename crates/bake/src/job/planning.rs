//! Has tiles planned, on all cores.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use spritekiln_atlas::internal::Region;
use spritekiln_core::internal::DrawingExt;
use spritekiln_core::{Error, Result};
use spritekiln_tessellate::{Mesher, Plan, Tile, supersampling};
use web_time::{Duration, Instant};

use crate::packing::entries::AtlasEntry;
use crate::submission::PlannedTile;

/// One tile to plan and draw.
pub(super) struct Task {
    sprite_name: Arc<str>,
    tile: Tile,
    /// The region that the tile is a part of.
    region: Region,
}

impl Task {
    /// The tasks that fill the regions of an entry.
    pub fn all_of(entry: &AtlasEntry, regions: &[Region]) -> Vec<Self> {
        let sprite_name = Arc::<str>::from(entry.name.as_str());
        let drawing = entry.drawing.recolored(&entry.key.colors);
        let quality = entry.key.quality;
        let mut tasks = Vec::new();
        for &region in regions {
            for window in region.window.tiles(Tile::max_side(quality)) {
                let tile = Tile { drawing: drawing.clone(), transform: entry.transform, window, quality };
                tasks.push(Self { sprite_name: sprite_name.clone(), tile, region });
            }
        }
        tasks
    }

    pub fn supersampled_pixels(&self) -> u64 {
        self.tile.window.scaled(supersampling(self.tile.quality)).area()
    }

    fn plan(&self, mesher: &mut Mesher) -> Result<Vec<PlannedTile>> {
        match self.tile.plan(mesher) {
            Ok(plans) => Ok(plans.into_iter().map(|plan| self.place(plan)).collect()),
            Err(error) => Err(Error::Bake { sprite: self.sprite_name.to_string(), cause: error.to_string() }),
        }
    }

    fn place(&self, plan: Plan) -> PlannedTile {
        let slot = self.region.slot;
        let target = plan.window.translated(slot.rect.min - self.region.window.min);
        PlannedTile { plan, page: slot.page, target, supersampling: supersampling(self.tile.quality) }
    }
}

/// The plans of some tasks, in their order.
#[derive(Default)]
pub(super) struct Round {
    pub task_count: usize,
    /// A task gives more than one if its tile had to be cut up.
    pub tiles: Vec<PlannedTile>,
}

/// Keeps a mesher for each thread, with its memory.
#[derive(Default)]
pub(super) struct ParallelPlanner {
    meshers: Vec<Mesher>,
}

struct PlannedTask {
    position: usize,
    result: Result<Vec<PlannedTile>>,
}

impl ParallelPlanner {
    /// Plans as many of the first tasks as are begun within `time_limit`, and one at least.
    pub fn plan(&mut self, tasks: &[Task], time_limit: Duration) -> Result<Round> {
        let started = Instant::now();
        let next_position = AtomicUsize::new(0);
        let work = |mesher: &mut Mesher| {
            let mut planned = Vec::new();
            while started.elapsed() <= time_limit || next_position.load(Ordering::Relaxed) == 0 {
                let position = next_position.fetch_add(1, Ordering::Relaxed);
                let Some(task) = tasks.get(position) else { break };
                planned.push(PlannedTask { position, result: task.plan(mesher) });
            }
            planned
        };
        self.meshers.resize_with(rayon::current_num_threads(), Mesher::default);
        let mut planned: Vec<PlannedTask> =
            self.meshers.par_iter_mut().take(tasks.len()).flat_map_iter(work).collect();
        planned.sort_by_key(|task| task.position);

        let mut round = Round { task_count: planned.len(), tiles: Vec::with_capacity(planned.len()) };
        for task in planned {
            round.tiles.extend(task.result?);
        }
        Ok(round)
    }
}
