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

/// What a job draws with. It outlives the job.
pub(crate) struct Tools<'a> {
    pub rasterizer: &'a mut Rasterizer,
    pub pipelines: &'a mut BakePipelines,
}

/// The tiles of a job that are planned and not yet all submitted.
pub(super) struct DrawQueue {
    /// The pages that are being filled.
    pub pages: Pages,
    pub waiting: VecDeque<PlannedTile>,
    running: Option<Running>,
}

impl DrawQueue {
    pub fn new(pages: Pages) -> Self {
        Self { pages, waiting: VecDeque::new(), running: None }
    }

    pub fn is_empty(&self) -> bool {
        self.waiting.is_empty() && self.running.is_none()
    }

    /// Makes a workload of the first tiles and uploads it, unless one is running.
    pub fn upload(&mut self, pacing: Pacing, tools: &mut Tools<'_>, report: &mut BakeReport) {
        if self.running.is_some() || self.waiting.is_empty() {
            return;
        }
        let started = Instant::now();
        let workload = Workload::take_from(&mut self.waiting, self.pages.mip_levels(), pacing);
        self.running = Some(tools.rasterizer.begin(workload, &self.pages, tools.pipelines));
        report.submit_time += started.elapsed();
    }

    /// Makes one submission of the workload that is running.
    pub fn submit(&mut self, pacing: Pacing, tools: &mut Tools<'_>, report: &mut BakeReport) {
        let Some(running) = &mut self.running else { return };
        let started = Instant::now();
        tools.rasterizer.submit(running, pacing, tools.pipelines, report);
        if running.is_done() {
            self.running = None;
        }
        report.submit_time += started.elapsed();
    }

    pub fn submit_all(
        &mut self,
        pacing: Pacing,
        tools: &mut Tools<'_>,
        report: &mut BakeReport,
    ) -> Result<()> {
        while !self.is_empty() {
            if pacing == Pacing::Blocking {
                tools.rasterizer.wait_until_not_busy(report)?;
            }
            self.upload(pacing, tools, report);
            self.submit(pacing, tools, report);
        }
        Ok(())
    }
}
