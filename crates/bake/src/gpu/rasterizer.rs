//! Submits workloads to the GPU, and keeps it from falling far behind.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use spritekiln_atlas::internal::{GpuContext, Pages, poll};
use spritekiln_core::{Error, Result};
use web_time::Instant;

use super::commands::CommandWriter;
use super::pipelines::BakePipelines;
use super::scratch::Scratch;
use super::uploads::{Uploaded, Uploads};
use crate::BakeReport;
use crate::pacing::Pacing;
use crate::workload::Workload;
use crate::workload::step::{Action, Step};

/// Uploads are staged in memory until the GPU reaches them, so it gets a new submission only when it has no more
/// than this many left to finish.
const MAX_UNFINISHED: usize = 1;

/// What is left of a workload whose data is on the GPU.
pub(crate) struct Running {
    uploaded: Uploaded,
    steps: VecDeque<Step>,
}

impl Running {
    pub fn is_done(&self) -> bool {
        self.steps.is_empty()
    }

    /// Takes the steps of one submission, which has one pass at least.
    fn take_submission(&mut self, pacing: Pacing) -> Vec<Step> {
        let mut count = 0;
        let mut passes = 0;
        let mut fill = 0;
        for step in &self.steps {
            if let Action::Pass(pass) = &step.action {
                if passes == pacing.max_passes() || fill >= pacing.max_fill() {
                    break;
                }
                passes += 1;
                fill += pass.fill;
            }
            count += 1;
        }
        self.steps.drain(..count).collect()
    }
}

/// Runs one workload after another, and owns the scratch memory that they share.
pub(crate) struct Rasterizer {
    gpu: GpuContext,
    scratch: Scratch,
    uploads: Uploads,
    /// The submissions that may still have to be waited for, oldest first.
    in_flight: VecDeque<wgpu::SubmissionIndex>,
    /// How many submissions the GPU has not finished. The queue's callbacks count it down.
    unfinished: Arc<AtomicUsize>,
}

impl Rasterizer {
    pub fn new(gpu: &GpuContext) -> Self {
        Self {
            gpu: gpu.clone(),
            scratch: Scratch::new(&gpu.device),
            uploads: Uploads::new(),
            in_flight: VecDeque::new(),
            unfinished: Arc::default(),
        }
    }

    pub fn scratch_bytes(&self) -> u64 {
        self.scratch.bytes() + self.uploads.bytes()
    }

    /// Uploads a workload. Any that was running before cannot go on after this.
    pub fn begin(&mut self, mut workload: Workload, pipelines: &BakePipelines) -> Running {
        self.scratch.make_room(&workload.steps);
        let uploaded = self.uploads.upload(&self.gpu, &mut workload, &pipelines.bindings);
        Running { uploaded, steps: workload.steps.into() }
    }

    /// Makes one submission of a workload's next steps.
    pub fn submit(
        &mut self,
        running: &mut Running,
        pages: &Pages,
        pacing: Pacing,
        pipelines: &mut BakePipelines,
        report: &mut BakeReport,
    ) {
        let steps = running.take_submission(pacing);
        let pipelines_before = pipelines.built_count();
        let label = Some("spritekiln bake");
        let encoder = self.gpu.device.create_command_encoder(&wgpu::CommandEncoderDescriptor { label });
        let uploaded = &running.uploaded;
        let mut writer = CommandWriter { encoder, uploaded, pages, scratch: &mut self.scratch, pipelines };
        for step in &steps {
            writer.write(step);
        }
        self.in_flight.extend(self.gpu.queue.submit([writer.encoder.finish()]));
        // Submissions finish in order, so waiting for the last few waits for all.
        self.in_flight.drain(..self.in_flight.len().saturating_sub(MAX_UNFINISHED + 1));

        self.unfinished.fetch_add(1, Ordering::Relaxed);
        let unfinished = self.unfinished.clone();
        self.gpu.queue.on_submitted_work_done(move || {
            unfinished.fetch_sub(1, Ordering::Relaxed);
        });
        report.count_submission(&steps);
        report.pipelines_built += pipelines.built_count() - pipelines_before;
        report.scratch_bytes = report.scratch_bytes.max(self.scratch_bytes());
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

    pub fn wait_until_not_busy(&mut self, report: &mut BakeReport) -> Result<()> {
        self.wait_until(MAX_UNFINISHED, report)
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
}
