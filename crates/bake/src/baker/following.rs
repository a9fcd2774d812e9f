//! Keeps the atlas following a library and its views, a slice in each frame.

use std::sync::Arc;

use rustc_hash::FxHashSet;
use spritekiln_atlas::internal::{ArtKey, Order, Residency, catch_gpu_errors};
use spritekiln_core::internal::LibrarySnapshot;
use spritekiln_core::{Library, Result, Warning};
use web_time::{Duration, Instant};

use super::{Baker, Sliced, WantedJob};
use crate::job::{Job, PIXELS_PER_SLICE};
use crate::options::BakeOptionsExt;
use crate::pacing::Pacing;
use crate::whole::packing::Packing;
use crate::{BakeOptions, BakeReport};

/// With no frame to keep, a job is this many slices' worth. A time limit is looked at between jobs.
const SLICES_PER_BLOCKING_JOB: u64 = 2;

/// What the present round has cost, and what the last report said.
#[derive(Default)]
pub(super) struct RoundReport {
    pub report: BakeReport,
    baked: FxHashSet<ArtKey>,
    reported_warnings: Vec<Warning>,
}

impl RoundReport {
    pub fn count_baked(&mut self, orders: &[Order]) {
        self.baked
            .extend(orders.iter().filter(|order| order.art.sprite().is_some()).map(|order| order.key.art));
    }

    fn restart(&mut self) {
        self.report = BakeReport::default();
        self.baked.clear();
    }
}

impl Baker {
    /// Takes in any change to the library or the options. A new scale counts once it has lasted.
    ///
    /// # Errors
    /// The scale is not valid, or the library is over a budget that it must not pass. The atlas then goes on with the
    /// library that it had. Either is reported once.
    pub fn follow(
        &mut self,
        residency: &mut Residency,
        library: &Library,
        options: BakeOptions,
        now: Duration,
    ) -> Result<()> {
        let options = self.requests.with_lasting_scale(options, now);
        if !self.requests.is_new(library, options) {
            return Ok(());
        }
        let started = Instant::now();
        let library = Arc::new(LibrarySnapshot::of(library));
        self.requests.note_attempt(&library, options);
        options.check_scale()?;
        let limits = self.gpu.device.limits();
        if options.is_strict() {
            Packing::new(&library, options, &limits)?;
        }
        let has_new_options = self.requests.note_following(options);
        if has_new_options {
            self.cancel_slices(residency);
        }
        if residency.progress().is_none() {
            self.round.restart();
        }
        let result =
            catch_gpu_errors(&self.gpu.device, || residency.follow(library, options.settings(&limits)));
        self.round.report.pack_time += started.elapsed();
        result
    }

    /// Whether a library has changes that the atlas has not been given.
    pub fn is_behind(&self, residency: &Residency, library: &Library) -> bool {
        let known = self.requests.attempted_library().unwrap_or(residency.library());
        !known.is_of(library) && !LibrarySnapshot::of(library).changes_since(known).is_empty()
    }

    /// The options of the last whole bake, or those that the atlas follows.
    pub fn options(&self) -> BakeOptions {
        self.requests.in_use()
    }

    /// Bakes what is most wanted for about `budget`, unless the GPU is still behind. It never waits.
    ///
    /// # Errors
    /// The GPU fails.
    pub fn bake_slices(&mut self, residency: &mut Residency, budget: Duration) -> Result<()> {
        let started = Instant::now();
        while let Some(mut wanted) = self.next_job(residency, PIXELS_PER_SLICE)? {
            let time_left = budget.saturating_sub(started.elapsed());
            let mut is_busy = false;
            let result = self.work_for_round(residency, |tools| {
                wanted.job.run_slice(time_left, tools)?;
                is_busy = tools.rasterizer.is_busy();
                Ok(())
            });
            if result.is_ok() && !wanted.job.is_done() {
                self.sliced = Some(Sliced::Wanted(wanted));
            } else {
                residency.end_slices();
                self.hand_back(residency, *wanted, result)?;
            }
            // A slice can run over, so another begins only in the first half of the time.
            if is_busy || started.elapsed() >= budget / 2 {
                break;
            }
        }
        Ok(())
    }

    /// Bakes all that is wanted, or as much as `time_limit` allows, and waits whenever the GPU falls behind.
    ///
    /// # Errors
    /// The GPU fails.
    pub fn bake_all_wanted(&mut self, residency: &mut Residency, time_limit: Duration) -> Result<()> {
        let started = Instant::now();
        while started.elapsed() < time_limit {
            let Some(wanted) = self.next_job(residency, SLICES_PER_BLOCKING_JOB * PIXELS_PER_SLICE)? else {
                break;
            };
            self.run_to_end(residency, *wanted, Pacing::Blocking)?;
        }
        Ok(())
    }

    /// Finishes the wanted pieces that are being baked in slices, with no wait for the GPU.
    ///
    /// # Errors
    /// The GPU fails.
    pub fn finish_slices(&mut self, residency: &mut Residency) -> Result<()> {
        let wanted = self.take_wanted(residency);
        residency.end_slices();
        wanted.map_or(Ok(()), |wanted| self.run_to_end(residency, *wanted, Pacing::InFrame))
    }

    fn run_to_end(&mut self, residency: &mut Residency, mut wanted: WantedJob, pacing: Pacing) -> Result<()> {
        let result = self.work_for_round(residency, |tools| wanted.job.run_to_end(pacing, tools));
        residency.end_slices();
        self.hand_back(residency, wanted, result)
    }

    fn take_wanted(&mut self, residency: &mut Residency) -> Option<Box<WantedJob>> {
        self.drop_stale_slices(residency);
        match self.sliced.take_if(|sliced| matches!(sliced, Sliced::Wanted(_))) {
            Some(Sliced::Wanted(wanted)) => Some(wanted),
            _ => None,
        }
    }

    /// The job that is running, or else a new one, if anything is wanted.
    fn next_job(&mut self, residency: &mut Residency, max_pixels: u64) -> Result<Option<Box<WantedJob>>> {
        if let Some(wanted) = self.take_wanted(residency) {
            return Ok(Some(wanted));
        }
        if self.is_baking_whole() || !residency.has_wants() {
            return Ok(None);
        }
        let orders = catch_gpu_errors(&self.gpu.device, || Ok(residency.next_orders(max_pixels)))?;
        Ok(orders.map(|orders| Box::new(WantedJob { job: Job::new(orders.list()), orders })))
    }

    /// A report, if a round has just ended or the warnings have changed.
    pub fn take_report(&mut self, residency: &mut Residency) -> Option<BakeReport> {
        let has_ended = residency.try_to_end_round();
        let is_idle = residency.progress().is_none();
        (has_ended || (is_idle && residency.warnings() != self.round.reported_warnings))
            .then(|| self.report(residency))
    }

    /// The atlas as it is now, and what its last round has cost so far.
    pub fn report(&mut self, residency: &Residency) -> BakeReport {
        self.round.reported_warnings = residency.warnings();
        let scale = self.options().scale;
        let mut report = BakeReport {
            scale,
            requested_scale: scale,
            baked: self.round.baked.len(),
            warnings: self.round.reported_warnings.clone(),
            ..self.round.report.clone()
        };
        report.describe_atlas(residency);
        report
    }
}
