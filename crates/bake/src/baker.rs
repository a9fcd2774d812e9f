//! Owns an atlas, and replaces it with each bake.

use std::fmt;

use spritekiln_atlas::internal::{Atlas, GpuContext, catch_gpu_errors};
use spritekiln_core::internal::{GenerationalId, LibraryExt};
use spritekiln_core::{Library, Result};
use web_time::{Duration, Instant};

use crate::gpu::pipelines::Pipelines;
use crate::gpu::rasterizer::Pacing;
use crate::job::{BakedAtlas, Job};
use crate::packing::Packing;
use crate::rebake::RebakePolicy;
use crate::{BakeOptions, BakeReport};

/// Whether a bake may write to the pages that are in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PageReuse {
    /// New art goes in their free room, if it fits.
    Allowed,
    /// All art goes in new pages. Batches that were prepared before can then still show art that the library has
    /// lost since, even after later bakes.
    Forbidden,
}

/// Owns the atlas of one device, and brings it up to date with a library.
///
/// A bake writes only to texels that the atlas in use does not show, so it can be dropped at any point.
pub struct Baker {
    gpu: GpuContext,
    pipelines: Pipelines,
    current: BakedAtlas,
    job: Option<Job>,
    policy: RebakePolicy,
}

impl fmt::Debug for Baker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Baker")
            .field("options", &self.options())
            .field("progress", &self.progress())
            .finish_non_exhaustive()
    }
}

impl Baker {
    /// Starts with an empty atlas, and builds no pipeline until it is needed.
    pub fn new(gpu: &GpuContext) -> Result<Self> {
        let packing = Packing::new(&Library::new(), BakeOptions::default(), &gpu.device.limits(), None)?;
        catch_gpu_errors(&gpu.device, || {
            Ok(Self {
                gpu: gpu.clone(),
                pipelines: Pipelines::new(&gpu.device),
                current: Job::new(gpu, packing, None).finish(gpu, GenerationalId::unique()),
                job: None,
                policy: RebakePolicy::default(),
            })
        })
    }

    /// The atlas in use.
    pub fn atlas(&self) -> &Atlas {
        &self.current.atlas
    }

    /// The options that it was baked with.
    pub fn options(&self) -> BakeOptions {
        self.current.options
    }

    /// Plans a bake, in place of any that is running.
    pub fn start(&mut self, library: &Library, options: BakeOptions) -> Result<()> {
        self.start_job(library, options, PageReuse::Allowed)
    }

    /// Starts a bake if the library has changed, or the options have and their scale has settled.
    pub fn start_if_due(&mut self, library: &Library, options: BakeOptions) -> Result<()> {
        match self.policy.due(library.revision(), options, self.job.is_some(), Instant::now()) {
            Some(options) => self.start(library, options),
            None => Ok(()),
        }
    }

    /// Works on the running bake for about `budget`, or else to its end. Gives a report when the new atlas takes
    /// over.
    pub fn advance(&mut self, budget: Option<Duration>) -> Result<Option<BakeReport>> {
        self.work_on_job(|job, pipelines| match budget {
            Some(budget) => job.run_slice(budget, pipelines),
            None => job.run_to_end(Pacing::WaitForGpu, pipelines),
        })
    }

    /// A whole bake in the middle of a frame, with no wait for the GPU.
    pub fn bake_in_frame(
        &mut self,
        library: &Library,
        options: BakeOptions,
        reuse: PageReuse,
    ) -> Result<BakeReport> {
        self.start_job(library, options, reuse)?;
        let report = self.work_on_job(|job, pipelines| job.run_to_end(Pacing::NeverWait, pipelines))?;
        Ok(report.unwrap_or_default())
    }

    /// From 0 to 1, while a bake is running.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(Job::progress)
    }

    /// Whether the library has changed since the last bake was started.
    pub fn is_behind(&self, library: &Library) -> bool {
        self.policy.is_behind(library.revision())
    }

    fn start_job(&mut self, library: &Library, options: BakeOptions, reuse: PageReuse) -> Result<()> {
        let started = Instant::now();
        self.job = None;
        self.policy.note_attempt(library.revision(), options);
        let reusable = (reuse == PageReuse::Allowed).then_some(&self.current.contents);
        let packing = Packing::new(library, options, &self.gpu.device.limits(), reusable)?;
        let mut job =
            catch_gpu_errors(&self.gpu.device, || Ok(Job::new(&self.gpu, packing, Some(&self.current))))?;
        job.report.pack_time = started.elapsed();
        self.job = Some(job);
        Ok(())
    }

    /// A job that fails is dropped, and the atlas in use stays.
    fn work_on_job(
        &mut self,
        work: impl FnOnce(&mut Job, &mut Pipelines) -> Result<()>,
    ) -> Result<Option<BakeReport>> {
        let Some(mut job) = self.job.take() else { return Ok(None) };
        catch_gpu_errors(&self.gpu.device, || work(&mut job, &mut self.pipelines))?;
        if !job.is_done() {
            self.job = Some(job);
            return Ok(None);
        }
        let report = std::mem::take(&mut job.report);
        let id = self.current.atlas.id.next();
        self.current = catch_gpu_errors(&self.gpu.device, || Ok(job.finish(&self.gpu, id)))?;
        Ok(Some(report))
    }
}
