//! Owns an atlas, and replaces it with each bake.

use std::fmt;

use spritekiln_atlas::internal::{Atlas, GpuContext, catch_gpu_errors};
use spritekiln_core::internal::{GenerationalId, LibraryExt};
use spritekiln_core::{Library, Result};
use web_time::{Duration, Instant};

use crate::gpu::pipelines::BakePipelines;
use crate::gpu::rasterizer::Rasterizer;
use crate::job::{BakedAtlas, Job, OnBadSprite, Tools};
use crate::pacing::Pacing;
use crate::packing::Packing;
use crate::rebake::RebakePolicy;
use crate::{BakeOptions, BakeReport};

/// Scratch memory is kept for this long after a bake, since text that is being typed needs one for each new glyph.
const SCRATCH_LIFETIME: Duration = Duration::from_secs(2);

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
    /// There is one only while bakes follow each other closely.
    rasterizer: Option<Rasterizer>,
    last_worked: Instant,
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
    /// Starts with an empty atlas.
    pub fn new(gpu: &GpuContext) -> Result<Self> {
        let packing = Packing::new(
            &Library::new(),
            BakeOptions::default(),
            OnBadSprite::Fail,
            &gpu.device.limits(),
            None,
        )?;
        let (current, _) = catch_gpu_errors(&gpu.device, || {
            Ok(Job::new(gpu, packing, None)?.finish(gpu, GenerationalId::unique()))
        })?;
        Ok(Self {
            gpu: gpu.clone(),
            rasterizer: None,
            last_worked: Instant::now(),
            current,
            job: None,
            policy: RebakePolicy::default(),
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

    /// What that bake did about sprites that could not be baked.
    pub fn on_bad_sprite(&self) -> OnBadSprite {
        self.current.on_bad_sprite
    }

    /// Plans a bake, in place of any that is running.
    pub fn start(
        &mut self,
        library: &Library,
        options: BakeOptions,
        on_bad_sprite: OnBadSprite,
    ) -> Result<()> {
        self.start_job(library, options, on_bad_sprite, PageReuse::Allowed)
    }

    /// Starts a bake if the library has changed, or the options have and their scale has settled.
    pub fn start_if_due(&mut self, library: &Library, options: BakeOptions) -> Result<()> {
        match self.policy.due(library.revision(), options, self.job.is_some(), Instant::now()) {
            Some(options) => self.start(library, options, OnBadSprite::Warn),
            None => Ok(()),
        }
    }

    /// Works on the running bake for about `budget`, or else to its end. Gives a report when the new atlas takes
    /// over.
    pub fn advance(
        &mut self,
        budget: Option<Duration>,
        pipelines: &mut BakePipelines,
    ) -> Result<Option<BakeReport>> {
        self.work_on_job(pipelines, |job, tools| match budget {
            Some(budget) => job.run_slice(budget, tools),
            None => job.run_to_end(Pacing::Blocking, tools),
        })
    }

    /// A whole bake in the middle of a frame, with no wait for the GPU.
    pub fn bake_in_frame(
        &mut self,
        library: &Library,
        options: BakeOptions,
        reuse: PageReuse,
        pipelines: &mut BakePipelines,
    ) -> Result<BakeReport> {
        self.start_job(library, options, OnBadSprite::Fail, reuse)?;
        let report = self.work_on_job(pipelines, |job, tools| job.run_to_end(Pacing::InFrame, tools))?;
        Ok(report.unwrap_or_default())
    }

    /// The scratch memory that it holds now.
    pub fn scratch_bytes(&self) -> u64 {
        self.rasterizer.as_ref().map_or(0, Rasterizer::scratch_bytes)
    }

    /// Frees the scratch memory if no bake has needed it for a while. Call it in every frame.
    pub fn free_idle_scratch(&mut self) {
        if self.rasterizer.is_some() && self.job.is_none() && self.last_worked.elapsed() >= SCRATCH_LIFETIME {
            self.rasterizer = None;
        }
    }

    /// From 0 to 1, while a bake is running.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(Job::progress)
    }

    /// Whether the library has changed since the last bake was started.
    pub fn is_behind(&self, library: &Library) -> bool {
        self.policy.is_behind(library.revision())
    }

    fn start_job(
        &mut self,
        library: &Library,
        options: BakeOptions,
        on_bad_sprite: OnBadSprite,
        reuse: PageReuse,
    ) -> Result<()> {
        let started = Instant::now();
        self.job = None;
        self.policy.note_attempt(library.revision(), options);
        let reusable = (reuse == PageReuse::Allowed).then_some(&self.current.contents);
        let packing = Packing::new(library, options, on_bad_sprite, &self.gpu.device.limits(), reusable)?;
        let mut job =
            catch_gpu_errors(&self.gpu.device, || Job::new(&self.gpu, packing, Some(&self.current)))?;
        job.report.pack_time = started.elapsed();
        self.job = Some(job);
        Ok(())
    }

    /// A job that fails is dropped, and the atlas in use stays.
    fn work_on_job(
        &mut self,
        pipelines: &mut BakePipelines,
        work: impl FnOnce(&mut Job, &mut Tools<'_>) -> Result<()>,
    ) -> Result<Option<BakeReport>> {
        let Some(mut job) = self.job.take() else { return Ok(None) };
        // A failure drops the scratch memory too, since the GPU may have refused some of it.
        let mut rasterizer = self.rasterizer.take().unwrap_or_else(|| Rasterizer::new(&self.gpu));
        catch_gpu_errors(&self.gpu.device, || {
            work(&mut job, &mut Tools { rasterizer: &mut rasterizer, pipelines })
        })?;
        self.rasterizer = Some(rasterizer);
        self.last_worked = Instant::now();
        if !job.is_done() {
            self.job = Some(job);
            return Ok(None);
        }
        let id = self.current.atlas.id.next();
        let (baked, report) = catch_gpu_errors(&self.gpu.device, || Ok(job.finish(&self.gpu, id)))?;
        self.current = baked;
        Ok(Some(report))
    }
}
