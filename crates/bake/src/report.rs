//! What a bake tells the game.

use std::fmt;
use std::time::Duration;

use glam::UVec2;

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
    /// The most GPU memory that the bake used besides the pages. It is freed afterwards.
    pub scratch_bytes: u64,
    /// Triangles drawn.
    pub triangles: usize,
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
