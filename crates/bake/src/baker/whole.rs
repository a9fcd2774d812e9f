//! Runs a whole bake, in one go or in slices.

use std::sync::Arc;

use spritekiln_atlas::internal::{Order, Residency, WholeBake, WholePieces, catch_gpu_errors};
use spritekiln_core::internal::LibrarySnapshot;
use spritekiln_core::{Library, Result};
use web_time::{Duration, Instant};

use super::{Baker, Sliced};
use crate::job::{Job, Tools};
use crate::pacing::Pacing;
use crate::whole::WholePlan;
use crate::{BakeOptions, BakeReport};

pub(super) struct WholeJob {
    pub job: Job,
    pub bake: WholeBake,
    orders: Vec<Order>,
    options: BakeOptions,
    report: BakeReport,
}

impl Baker {
    /// Plans a whole bake, in place of any that is running.
    ///
    /// # Errors
    /// The scale is not valid, or the art does not fit the device or the budget.
    pub fn start_whole(
        &mut self,
        residency: &mut Residency,
        library: &Library,
        options: BakeOptions,
    ) -> Result<()> {
        let started = Instant::now();
        self.cancel_slices(residency);
        let library = Arc::new(LibrarySnapshot::of(library));
        let WholePlan { bake, orders, warning } =
            catch_gpu_errors(&self.gpu.device, || WholePlan::new(&self.gpu, residency, library, options))?;
        let job = Job::new(&orders).stopping_at_a_failure();
        let report = BakeReport {
            // The pieces of one copy are next to each other.
            baked: orders
                .chunk_by(|first, second| {
                    (first.key.art, first.key.grid) == (second.key.art, second.key.grid)
                })
                .count(),
            warnings: warning.into_iter().collect(),
            pack_time: started.elapsed(),
            ..BakeReport::default()
        };
        self.sliced = Some(Sliced::Whole(Box::new(WholeJob { job, bake, orders, options, report })));
        Ok(())
    }

    /// Whether a whole bake has been started and is not done.
    pub fn is_baking_whole(&self) -> bool {
        matches!(self.sliced, Some(Sliced::Whole(_)))
    }

    /// Works on the running whole bake for about `budget`, or else to its end. Gives a report when it takes over.
    ///
    /// # Errors
    /// A sprite cannot be baked, or the GPU fails. The bake is dropped, and the atlas in use stays.
    pub fn advance_whole(
        &mut self,
        residency: &mut Residency,
        budget: Option<Duration>,
    ) -> Result<Option<BakeReport>> {
        let Some(Sliced::Whole(mut whole)) = self.sliced.take_if(|sliced| matches!(sliced, Sliced::Whole(_)))
        else {
            return Ok(None);
        };
        let worked = self.work_on_whole(residency, &mut whole, |job, tools| match budget {
            Some(budget) => job.run_slice(budget, tools),
            None => {
                job.run_to_end(Pacing::Blocking, tools)?;
                tools.rasterizer.wait_for_all(tools.report)
            }
        });
        let result = worked.and_then(|()| whole.job.check_failures(&whole.orders));
        if result.is_err() || !whole.job.is_done() {
            self.sliced = Some(Sliced::Whole(whole));
            return result.map(|()| None).inspect_err(|_| self.cancel_slices(residency));
        }

        let WholeJob { bake, options, mut report, .. } = *whole;
        report.scale = bake.scale;
        report.requested_scale = options.scale;
        residency.finish_whole_bake(bake);
        report.describe_atlas(residency);
        self.requests.note_whole_bake(options);
        Ok(Some(report))
    }

    pub(super) fn work_on_whole(
        &mut self,
        residency: &Residency,
        whole: &mut WholeJob,
        work: impl FnOnce(&mut Job, &mut Tools<'_>) -> Result<()>,
    ) -> Result<()> {
        let pages = match &whole.bake.pieces {
            WholePieces::Added(_) => residency.pool.pages(),
            WholePieces::Repacked { pages, .. } => pages,
        };
        self.work(pages, &mut whole.report, |tools| work(&mut whole.job, tools))
    }
}
