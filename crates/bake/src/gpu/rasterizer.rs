//! Submits planned tiles to the GPU, and keeps it from falling far behind.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use spritekiln_atlas::internal::{GpuContext, Pages, poll};
use spritekiln_core::{Error, Result};
use web_time::Instant;

use super::commands::CommandWriter;
use super::pipelines::Pipelines;
use super::scratch::Scratch;
use super::uploads::Uploads;
use crate::BakeReport;
use crate::submission::{PlannedTile, Submission};

/// Uploads are staged in memory until the GPU reaches them, so it gets a new submission only when it has no more
/// than this many left to finish.
const MAX_UNFINISHED: usize = 1;

/// Whether a bake may block its thread.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Pacing {
    WaitForGpu,
    /// For work in the middle of a game's frame.
    NeverWait,
}

/// Draws into the pages of one bake, and owns that bake's scratch memory.
pub(crate) struct Rasterizer {
    gpu: GpuContext,
    pages: Pages,
    scratch: Scratch,
    uploads: Uploads,
    /// The submissions that have not been waited for, oldest first.
    in_flight: VecDeque<wgpu::SubmissionIndex>,
    /// How many submissions the GPU has not finished. The queue's callbacks count it down.
    unfinished: Arc<AtomicUsize>,
}

impl Rasterizer {
    pub fn new(gpu: &GpuContext, pages: Pages) -> Self {
        Self {
            gpu: gpu.clone(),
            pages,
            scratch: Scratch::new(&gpu.device),
            uploads: Uploads::new(),
            in_flight: VecDeque::new(),
            unfinished: Arc::default(),
        }
    }

    pub fn into_pages(self) -> Pages {
        self.pages
    }

    pub fn draw(
        &mut self,
        tiles: Vec<PlannedTile>,
        pacing: Pacing,
        pipelines: &mut Pipelines,
        report: &mut BakeReport,
    ) -> Result<()> {
        let mut tiles = VecDeque::from(tiles);
        while !tiles.is_empty() {
            if pacing == Pacing::WaitForGpu {
                self.wait_until(MAX_UNFINISHED, report)?;
            }
            let started = Instant::now();
            let submission = Submission::take_from(&mut tiles, &self.pages);
            report.triangles += submission.indices.len() / 3;
            self.submit(submission, pipelines);
            report.submit_time += started.elapsed();
            report.scratch_bytes = report.scratch_bytes.max(self.scratch.bytes() + self.uploads.bytes());
        }
        Ok(())
    }

    /// Whether the GPU is so far behind that more work would only delay the game's own frames.
    pub fn is_busy(&self) -> bool {
        if self.unfinished.load(Ordering::Relaxed) <= MAX_UNFINISHED {
            return false;
        }
        // Polling runs the callbacks. A device that fails here is not busy, so that the next submission reports it.
        if poll(&self.gpu.device, wgpu::PollType::Poll).is_err() {
            return false;
        }
        self.unfinished.load(Ordering::Relaxed) > MAX_UNFINISHED
    }

    pub fn wait_for_all(&mut self, report: &mut BakeReport) -> Result<()> {
        self.wait_until(0, report)
    }

    /// Blocks until at most `left` submissions are in flight. A browser cannot block, and goes on.
    fn wait_until(&mut self, left: usize, report: &mut BakeReport) -> Result<()> {
        if cfg!(target_family = "wasm") {
            self.in_flight.clear();
        }
        let started = Instant::now();
        while self.in_flight.len() > left {
            let oldest = self.in_flight.pop_front();
            poll(&self.gpu.device, wgpu::PollType::Wait { submission_index: oldest, timeout: None })
                .map_err(|error| Error::Platform {
                    cause: format!("the GPU did not finish the bake: {error}"),
                })?;
        }
        report.gpu_wait_time += started.elapsed();
        Ok(())
    }

    fn submit(&mut self, mut submission: Submission, pipelines: &mut Pipelines) {
        let uploaded = self.uploads.upload(&self.gpu, &mut submission);
        let writer = CommandWriter { uploaded, pages: &self.pages, scratch: &mut self.scratch, pipelines };
        let commands = writer.write(&self.gpu.device, &submission.stages);
        self.in_flight.extend(self.gpu.queue.submit([commands]));

        self.unfinished.fetch_add(1, Ordering::Relaxed);
        let unfinished = self.unfinished.clone();
        self.gpu.queue.on_submitted_work_done(move || {
            unfinished.fetch_sub(1, Ordering::Relaxed);
        });
    }
}
