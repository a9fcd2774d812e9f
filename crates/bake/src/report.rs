//! What a bake tells the game.

use std::fmt;
use std::time::Duration;

use glam::UVec2;
use spritekiln_atlas::internal::Residency;
use spritekiln_core::Warning;

use crate::workload::step::{Action, Step};

const MEBIBYTE: f64 = 1024.0 * 1024.0;

/// What a bake made, and what it cost.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct BakeReport {
    /// Pixels to a design unit.
    pub scale: f32,
    /// The scale that was asked for. It is higher than `scale` if the budget lowered that.
    pub requested_scale: f32,
    /// Sprites in the atlas.
    pub sprites: usize,
    /// Those of them that were drawn. The others kept their texels, or share another's.
    pub baked: usize,
    /// Pages in the atlas.
    pub pages: u32,
    /// The size of each page.
    pub page_size: UVec2,
    /// GPU memory that the pages take.
    pub bytes: u64,
    /// The share of the pages' texels that hold sprites or their gutters, from 0 to 1.
    pub occupancy: f32,
    /// The same share, for each page.
    pub page_occupancy: Vec<f32>,
    /// The most GPU memory that the bake used besides the pages. It is freed once no bake has run for 2 s.
    pub scratch_bytes: u64,
    /// Triangles drawn.
    pub triangles: usize,
    /// Render passes.
    pub passes: usize,
    /// Calls of `Queue::submit` that drew.
    pub submits: usize,
    /// The render passes of the submit that had the most. It is never above 64.
    pub most_passes_in_a_submit: usize,
    /// What passes loaded from their targets and copies read, which on a phone's GPU is traffic to its memory.
    pub bytes_loaded: u64,
    /// What passes stored in their targets and copies wrote.
    pub bytes_stored: u64,
    /// Pipelines that were built during the bake. Each can take many milliseconds.
    pub pipelines_built: usize,
    /// The sprites that are left out, and the largest ones if anything is softer than it should be.
    pub warnings: Vec<Warning>,
    /// Time spent measuring sprites and packing pages.
    pub pack_time: Duration,
    /// Time spent turning paths into triangles, on all cores, except what was done during the later stages.
    pub tessellate_time: Duration,
    /// Time spent building pipelines and recording commands.
    pub submit_time: Duration,
    /// Time spent waiting for the GPU, which also works during the other stages.
    pub gpu_wait_time: Duration,
}

impl BakeReport {
    /// The time of all the stages.
    pub fn total_time(&self) -> Duration {
        self.pack_time + self.tessellate_time + self.submit_time + self.gpu_wait_time
    }

    /// Fills in what the atlas holds now.
    pub(crate) fn describe_atlas(&mut self, residency: &Residency) {
        let pool = &residency.pool;
        let allocator = pool.allocator();
        let page_area = allocator.page_size().as_vec2().element_product();
        self.sprites = residency.sprite_count();
        self.pages = allocator.page_count();
        self.page_size = allocator.page_size();
        self.bytes = allocator.bytes();
        self.occupancy = pool.used_area() as f32 / allocator.area().max(1) as f32;
        self.page_occupancy =
            (0..self.pages).map(|page| pool.used_area_of(page) as f32 / page_area).collect();
    }

    pub(crate) fn count_submission(&mut self, steps: &[Step]) {
        let mut passes = 0;
        for step in steps {
            self.bytes_loaded += step.bytes_loaded();
            self.bytes_stored += step.bytes_stored();
            if let Action::Pass(pass) = &step.action {
                passes += 1;
                self.triangles += pass.draw_calls.iter().map(|call| call.indices.len() / 3).sum::<usize>();
            }
        }
        self.submits += 1;
        self.passes += passes;
        self.most_passes_in_a_submit = self.most_passes_in_a_submit.max(passes);
    }
}

impl fmt::Display for BakeReport {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { sprites, scale, pages, pack_time, tessellate_time, submit_time, gpu_wait_time, .. } = self;
        let size = self.page_size;
        let mebibytes = self.bytes as f64 / MEBIBYTE;
        let percent = self.occupancy * 100.0;
        write!(
            formatter,
            "{sprites} sprites at {scale:.2}x in {pages} x {}x{} ({mebibytes:.1} MiB, {percent:.0}% full); pack \
             {pack_time:.1?}, tessellate {tessellate_time:.1?}, submit {submit_time:.1?}, GPU wait {gpu_wait_time:.1?}",
            size.x, size.y
        )?;
        if self.requested_scale != self.scale {
            write!(formatter, "; lowered from {:.2}x to fit the budget", self.requested_scale)?;
        }
        Ok(())
    }
}
