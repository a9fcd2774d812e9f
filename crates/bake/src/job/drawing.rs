//! Takes planned tiles to the GPU, one bounded step at a time.

use std::collections::VecDeque;

use spritekiln_atlas::internal::Pages;
use spritekiln_core::Result;
use web_time::Instant;

use crate::BakeReport;
use crate::gpu::pipelines::BakePipelines;
use crate::gpu::rasterizer::{Rasterizer, Running};
use crate::pacing::Pacing;
use crate::workload::{PlannedTile, Workload};

/// What a job draws with, and on. All of it outlives the job.
pub(crate) struct Tools<'a> {
    pub rasterizer: &'a mut Rasterizer,
    pub pipelines: &'a mut BakePipelines,
    /// Pages can be replaced by larger ones between two slices, and each piece keeps its place in them.
    pub pages: &'a Pages,
    pub report: &'a mut BakeReport,
}

/// The tiles of a job that are planned and not yet all submitted.
#[derive(Default)]
pub(super) struct DrawQueue {
    pub waiting: VecDeque<PlannedTile>,
    running: Option<Running>,
}

impl DrawQueue {
    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.running.is_none()
    }

    /// Makes a workload of the first tiles and uploads it, unless one is running.
    pub fn upload(&mut self, pacing: Pacing, tools: &mut Tools<'_>) {
        if self.running.is_some() || self.waiting.is_empty() {
            return;
        }
        let started = Instant::now();
        let workload = Workload::take_from(&mut self.waiting, tools.pages.mip_levels(), pacing);
        self.running = Some(tools.rasterizer.begin(workload, tools.pipelines));
        tools.report.submit_time += started.elapsed();
    }

    /// Makes one submission of the workload that is running.
    pub fn submit(&mut self, pacing: Pacing, tools: &mut Tools<'_>) {
        let Some(running) = &mut self.running else { return };
        let started = Instant::now();
        tools.rasterizer.submit(running, tools.pages, pacing, tools.pipelines, tools.report);
        if running.is_done() {
            self.running = None;
        }
        tools.report.submit_time += started.elapsed();
    }

    /// Submits the rest of the workload that is running.
    pub fn finish_workload(&mut self, tools: &mut Tools<'_>) {
        while self.running.is_some() {
            self.submit(Pacing::InFrame, tools);
        }
    }

    pub fn submit_all(&mut self, pacing: Pacing, tools: &mut Tools<'_>) -> Result<()> {
        while !self.is_empty() {
            if pacing == Pacing::Blocking {
                tools.rasterizer.wait_until_not_busy(tools.report)?;
            }
            self.upload(pacing, tools);
            self.submit(pacing, tools);
        }
        Ok(())
    }
}
