//! One bake, from its plan to its last tile.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use rayon::prelude::*;
use spritekiln_atlas::internal::{Atlas, Pages, Region, RegionTable};
use spritekiln_core::Result;
use spritekiln_core::internal::{DrawingExt, GenerationalId};
use spritekiln_tessellate::{MAX_SURFACE_SIDE, Mesher, Tile, supersampling};
use web_time::{Duration, Instant};

use crate::BakeReport;
use crate::packing::{Contents, Packing};
use crate::pipelines::Pipelines;
use crate::program::Planned;
use crate::rasterizer::Rasterizer;

/// Tiles planned before the GPU gets them. It bounds the meshes in memory.
const TILES_PER_ROUND: usize = 64;
/// The most supersampled pixels in a slice. It bounds the GPU's time as the budget bounds the CPU's.
const PIXELS_PER_SLICE: u64 = MAX_SURFACE_SIDE as u64 * MAX_SURFACE_SIDE as u64;
/// No tile is started after this share of a slice. The rest is for finishing and submitting.
const PLANNING_SHARE: f32 = 0.5;

struct Task {
    sprite: Arc<str>,
    tile: Tile,
    region: Region,
}

impl Task {
    fn pixels(&self) -> u64 {
        self.tile.window.scaled(supersampling(self.tile.quality)).area()
    }
}

pub(crate) struct Job {
    packing: Packing,
    pages: Pages,
    tasks: Vec<Task>,
    done: usize,
    /// One for each thread.
    meshers: Vec<Mesher>,
    rasterizer: Rasterizer,
    pub report: BakeReport,
}

impl Job {
    /// Makes the pages, copies what can be kept, and lists what is left to draw.
    pub fn new(
        (device, queue): (&wgpu::Device, &wgpu::Queue),
        packing: Packing,
        present: Option<(&Contents, &Pages)>,
    ) -> Self {
        let layout = &packing.contents.layout;
        let present = present.filter(|(contents, _)| contents.layout.format() == layout.format());
        let pages = present
            .filter(|_| packing.is_in_place)
            .map_or_else(|| Pages::new(device, layout), |(_, pages)| pages.clone());
        let (mut tasks, mut baked, mut copies) = (Vec::new(), 0, None);
        for picture in &packing.needs.pictures {
            let regions = &packing.contents.regions[&picture.key];
            match present.and_then(|(contents, pages)| Some((contents.regions.get(&picture.key)?, pages))) {
                Some(_) if packing.is_in_place => {}
                Some((old_regions, old_pages)) => {
                    let encoder =
                        copies.get_or_insert_with(|| device.create_command_encoder(&Default::default()));
                    for (old, new) in old_regions.iter().zip(regions) {
                        pages.copy(encoder, (old_pages, old.slot), new.slot);
                    }
                }
                None => {
                    baked += usize::from(!regions.is_empty());
                    let (sprite, drawing) =
                        (Arc::<str>::from(&*picture.name), picture.drawing.recolored(&picture.key.colors));
                    let (transform, quality) = (picture.transform, picture.key.quality);
                    for &region in regions {
                        tasks.extend(region.window.tiles(Tile::max_side(quality)).map(|window| Task {
                            sprite: sprite.clone(),
                            tile: Tile { drawing: drawing.clone(), transform, window, quality },
                            region,
                        }));
                    }
                }
            }
        }
        if let Some(encoder) = copies {
            queue.submit([encoder.finish()]);
        }
        let report = BakeReport { baked, ..summary(&packing) };
        Self {
            packing,
            pages,
            tasks,
            done: 0,
            meshers: Vec::new(),
            rasterizer: Rasterizer::new(device, queue),
            report,
        }
    }

    pub fn is_done(&self) -> bool {
        self.done == self.tasks.len()
    }

    /// From 0 to 1.
    pub fn progress(&self) -> f32 {
        self.done as f32 / self.tasks.len().max(1) as f32
    }

    /// Draws everything that is left, and waits for the GPU.
    pub fn run(&mut self, pipelines: &mut Pipelines) -> Result<()> {
        let Self { tasks, done, meshers, rasterizer, pages, report, .. } = self;
        let mut ready = Vec::new();
        // Each round is planned while the one before is drawn, so an empty one comes last.
        for round in tasks[*done..].chunks(TILES_PER_ROUND).chain([&[][..]]) {
            let mut next = Ok(Vec::new());
            let drawn = rayon::in_place_scope(|scope| {
                scope.spawn(|_| next = plan(round, Duration::MAX, meshers));
                rasterizer
                    .draw(ready.into_iter().flatten(), pages, pipelines, true, report)
                    .map(|()| Instant::now())
            })?;
            report.tessellate_time += drawn.elapsed();
            ready = next?;
        }
        *done = tasks.len();
        self.rasterizer.wait(0, &mut self.report)
    }

    /// Submits everything that is left, and does not wait.
    pub fn submit_all(&mut self, pipelines: &mut Pipelines) -> Result<()> {
        while !self.is_done() {
            self.draw(TILES_PER_ROUND, Duration::MAX, pipelines)?;
        }
        Ok(())
    }

    /// Draws at least one tile, unless the GPU is still behind. It never waits.
    pub fn run_slice(&mut self, budget: Duration, pipelines: &mut Pipelines) -> Result<()> {
        if self.is_done() || self.rasterizer.is_busy() {
            return Ok(());
        }
        let mut pixels = 0;
        let fitting = self.tasks[self.done..].iter().take(TILES_PER_ROUND).take_while(|task| {
            pixels += task.pixels();
            pixels <= PIXELS_PER_SLICE
        });
        let planning = budget.min(Duration::from_secs(3600)).mul_f32(PLANNING_SHARE);
        self.draw(fitting.count().max(1), planning, pipelines)
    }

    fn draw(&mut self, most: usize, planning: Duration, pipelines: &mut Pipelines) -> Result<()> {
        let started = Instant::now();
        let planned = plan(
            &self.tasks[self.done..self.tasks.len().min(self.done + most)],
            planning,
            &mut self.meshers,
        )?;
        self.done += planned.len();
        self.report.tessellate_time += started.elapsed();
        self.rasterizer.draw(planned.into_iter().flatten(), &self.pages, pipelines, false, &mut self.report)
    }

    pub fn finish(
        self,
        id: GenerationalId,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
    ) -> (Atlas, Contents, BakeReport) {
        let Packing { needs, contents, .. } = self.packing;
        let rows = needs.sprites.iter().map(|&(id, metrics, position)| {
            (id, metrics, &contents.regions[&needs.pictures[position].key][..])
        });
        let table = RegionTable::new(device, queue, contents.layout.format(), rows);
        (Atlas { id, pages: self.pages, table }, contents, self.report)
    }
}

/// The plans of as many of the first tasks as are begun in this time, and of one at least.
fn plan(tasks: &[Task], time: Duration, meshers: &mut Vec<Mesher>) -> Result<Vec<Vec<Planned>>> {
    let (started, next) = (Instant::now(), AtomicUsize::new(0));
    let take = |mesher: &mut Mesher| {
        let is_late = started.elapsed() > time && next.load(Ordering::Relaxed) > 0;
        let position = (!is_late).then(|| next.fetch_add(1, Ordering::Relaxed))?;
        tasks
            .get(position)
            .map(|task| (position, Planned::all(&task.sprite, &task.tile, &task.region, mesher)))
    };
    meshers.resize_with(rayon::current_num_threads(), Mesher::default);
    let mut planned: Vec<(usize, Result<Vec<Planned>>)> = meshers
        .par_iter_mut()
        .take(tasks.len())
        .flat_map_iter(|mesher| std::iter::from_fn(|| take(mesher)))
        .collect();
    planned.sort_by_key(|(position, _)| *position);
    planned.into_iter().map(|(_, plans)| plans).collect()
}

fn summary(packing: &Packing) -> BakeReport {
    let layout = &packing.contents.layout;
    let mut used = vec![0; layout.page_count() as usize];
    for region in packing.contents.regions.values().flatten() {
        used[region.slot.page as usize] += region.window.area();
    }
    BakeReport {
        scale: packing.scale,
        sprites: packing.needs.sprites.len(),
        pages: layout.page_count(),
        page_size: layout.page_size(),
        bytes: layout.bytes(),
        occupancy: packing.needs.area() as f32 / layout.area().max(1) as f32,
        page_occupancy: used
            .into_iter()
            .map(|area| area as f32 / layout.page_size().as_vec2().element_product())
            .collect(),
        ..BakeReport::default()
    }
}
