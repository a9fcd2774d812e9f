//! Draws what residency orders: at once, or a slice in each frame.

mod following;
mod requests;
mod whole;

use std::fmt;

use spritekiln_atlas::internal::{GpuContext, Orders, Pages, Residency, WholePieces, catch_gpu_errors};
use spritekiln_core::Result;
use web_time::{Duration, Instant};

use self::following::RoundReport;
use self::requests::Requests;
use self::whole::WholeJob;
use crate::BakeReport;
use crate::gpu::pipelines::BakePipelines;
use crate::gpu::rasterizer::Rasterizer;
use crate::job::{Job, Tools};
use crate::pacing::Pacing;

/// Scratch memory is kept for this long after a bake, since text that is being typed needs one for each new glyph.
const SCRATCH_LIFETIME: Duration = Duration::from_secs(2);

/// Bakes pieces into the atlas of one device.
///
/// A bake writes only to texels that no view shows, so it can be dropped at any point.
pub struct Baker {
    gpu: GpuContext,
    /// The pipelines that it has built.
    pub pipelines: BakePipelines,
    /// There is one only while bakes follow each other closely.
    rasterizer: Option<Rasterizer>,
    last_worked: Instant,
    /// What is being baked in slices.
    sliced: Option<Sliced>,
    requests: Requests,
    round: RoundReport,
}

enum Sliced {
    Whole(Box<WholeJob>),
    Wanted(Box<WantedJob>),
}

struct WantedJob {
    job: Job,
    orders: Orders,
}

impl fmt::Debug for Baker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_struct("Baker").field("requests", &self.requests).finish_non_exhaustive()
    }
}

impl Baker {
    /// A baker with nothing to do.
    pub fn new(gpu: &GpuContext) -> Self {
        Self {
            gpu: gpu.clone(),
            pipelines: BakePipelines::new(gpu),
            rasterizer: None,
            last_worked: Instant::now(),
            sliced: None,
            requests: Requests::default(),
            round: RoundReport::default(),
        }
    }

    /// Bakes orders in the middle of a frame, with no wait for the GPU.
    ///
    /// # Errors
    /// The GPU fails. Residency is told of art that cannot be baked. That is an error too if the atlas follows no
    /// library, since no report would then tell of it.
    pub fn bake_now(&mut self, residency: &mut Residency, orders: Orders) -> Result<()> {
        let mut job = Job::new(orders.list());
        let result = self
            .finish_sliced_workload(residency)
            .and_then(|()| self.work_for_round(residency, |tools| job.run_to_end(Pacing::InFrame, tools)));
        let bad_art = if residency.is_following() { Ok(()) } else { job.check_failures(orders.list()) };
        self.hand_back(residency, WantedJob { job, orders }, result).and(bad_art)
    }

    /// All workloads share the scratch memory, so the one that a slice has begun must end before another begins.
    fn finish_sliced_workload(&mut self, residency: &mut Residency) -> Result<()> {
        self.drop_stale_slices(residency);
        let Some(mut sliced) = self.sliced.take() else { return Ok(()) };
        let finish = |job: &mut Job, tools: &mut Tools<'_>| {
            job.finish_workload(tools);
            Ok(())
        };
        let result = match &mut sliced {
            Sliced::Whole(whole) => self.work_on_whole(residency, whole, finish),
            Sliced::Wanted(wanted) => self.work_for_round(residency, |tools| finish(&mut wanted.job, tools)),
        };
        self.sliced = Some(sliced);
        if result.is_err() {
            self.cancel_slices(residency);
        }
        result
    }

    /// Drops wanted pieces that have lost their room, because the pool was packed afresh.
    fn drop_stale_slices(&mut self, residency: &mut Residency) {
        if matches!(&self.sliced, Some(Sliced::Wanted(wanted)) if !wanted.orders.are_valid_in(&residency.pool))
        {
            self.cancel_slices(residency);
        }
    }

    fn cancel_slices(&mut self, residency: &mut Residency) {
        residency.end_slices();
        match self.sliced.take() {
            Some(Sliced::Wanted(wanted)) => residency.cancel(wanted.orders),
            Some(Sliced::Whole(whole)) => {
                if let WholePieces::Added(orders) = whole.bake.pieces {
                    residency.cancel(orders);
                }
            }
            None => {}
        }
    }

    /// Tells residency what came of some orders.
    fn hand_back(&mut self, residency: &mut Residency, wanted: WantedJob, result: Result<()>) -> Result<()> {
        if result.is_ok() {
            self.round.count_baked(wanted.orders.list());
            residency.finish(wanted.orders, wanted.job.failures());
        } else {
            residency.cancel(wanted.orders);
        }
        result
    }

    fn work_for_round(
        &mut self,
        residency: &Residency,
        work: impl FnOnce(&mut Tools<'_>) -> Result<()>,
    ) -> Result<()> {
        let mut report = std::mem::take(&mut self.round.report);
        let result = self.work(residency.pool.pages(), &mut report, work);
        self.round.report = report;
        result
    }

    fn work(
        &mut self,
        pages: &Pages,
        report: &mut BakeReport,
        work: impl FnOnce(&mut Tools<'_>) -> Result<()>,
    ) -> Result<()> {
        // A failure drops the scratch memory too, since the GPU may have refused some of it.
        let mut rasterizer = self.rasterizer.take().unwrap_or_else(|| Rasterizer::new(&self.gpu));
        let mut tools = Tools { rasterizer: &mut rasterizer, pipelines: &mut self.pipelines, pages, report };
        catch_gpu_errors(&self.gpu.device, || work(&mut tools))?;
        self.rasterizer = Some(rasterizer);
        self.last_worked = Instant::now();
        Ok(())
    }

    /// The scratch memory that it holds now.
    pub fn scratch_bytes(&self) -> u64 {
        self.rasterizer.as_ref().map_or(0, Rasterizer::scratch_bytes)
    }

    /// Frees the scratch memory if no bake has needed it for a while. Call it in every frame.
    pub fn free_idle_scratch(&mut self) {
        if self.rasterizer.is_some()
            && self.sliced.is_none()
            && self.last_worked.elapsed() >= SCRATCH_LIFETIME
        {
            self.rasterizer = None;
        }
    }

    /// Whether a bake in slices has begun and not ended.
    pub fn is_baking(&self) -> bool {
        self.sliced.is_some()
    }

    /// From 0 to 1, while a whole bake or a round is running.
    pub fn progress(&self, residency: &Residency) -> Option<f32> {
        match &self.sliced {
            Some(Sliced::Whole(whole)) => Some(whole.job.progress()),
            _ => residency.progress(),
        }
    }
}
