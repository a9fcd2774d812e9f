use std::fmt;

use spritekiln_atlas::internal::{Atlas, catch_gpu_errors};
use spritekiln_core::internal::{GenerationalId, LibraryExt};
use spritekiln_core::{Library, Result};
use web_time::{Duration, Instant};

use crate::job::Job;
use crate::packing::{Contents, Packing};
use crate::pipelines::Pipelines;
use crate::refresh::Refresh;
use crate::{BakeOptions, BakeReport};

/// Owns the atlas of one device, and brings it up to date with a library.
///
/// A bake writes only to texels that the atlas in use does not show, so it can be dropped at any point.
pub struct Baker {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    atlas: Atlas,
    contents: Contents,
    job: Option<Job>,
    refresh: Refresh,
    /// Those of the running bake, and of the atlas in use.
    next_options: BakeOptions,
    options: BakeOptions,
}

impl fmt::Debug for Baker {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter
            .debug_struct("Baker")
            .field("options", &self.options)
            .field("progress", &self.progress())
            .finish_non_exhaustive()
    }
}

impl Baker {
    /// Starts with an empty atlas, and builds no pipeline until it is needed.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue) -> Result<Self> {
        let options = BakeOptions::new(1.0);
        let packing = Packing::new(&Library::new(), options, &device.limits(), None)?;
        catch_gpu_errors(device, || {
            let (atlas, contents, _) =
                Job::new((device, queue), packing, None).finish(GenerationalId::unique(), device, queue);
            let (device, queue, pipelines) = (device.clone(), queue.clone(), Pipelines::new(device));
            Ok(Self {
                device,
                queue,
                pipelines,
                atlas,
                contents,
                job: None,
                refresh: Refresh::default(),
                next_options: options,
                options,
            })
        })
    }

    /// The atlas in use.
    pub fn atlas(&self) -> &Atlas {
        &self.atlas
    }

    /// The options that it was baked with.
    pub fn options(&self) -> BakeOptions {
        self.options
    }

    /// Plans a bake, in place of any that is running.
    pub fn start(&mut self, library: &Library, options: BakeOptions) -> Result<()> {
        self.plan(library, options, true)
    }

    /// A whole bake in the middle of a frame, with no wait for the GPU. With `moves`, it goes into new
    /// pages, so that batches which were prepared before can still show what the library has lost.
    pub fn bake_in_frame(
        &mut self,
        library: &Library,
        options: BakeOptions,
        moves: bool,
    ) -> Result<BakeReport> {
        self.plan(library, options, !moves)?;
        self.work(Job::submit_all).map(Option::unwrap_or_default)
    }

    fn plan(&mut self, library: &Library, options: BakeOptions, may_stay: bool) -> Result<()> {
        let started = Instant::now();
        (self.job, self.next_options) = (None, options);
        self.refresh.tried = Some((library.revision(), options));
        let packing =
            Packing::new(library, options, &self.device.limits(), may_stay.then_some(&self.contents))?;
        let present = Some((&self.contents, &self.atlas.pages));
        let mut job =
            catch_gpu_errors(&self.device, || Ok(Job::new((&self.device, &self.queue), packing, present)))?;
        (job.report.requested_scale, job.report.pack_time) = (options.scale, started.elapsed());
        self.job = Some(job);
        Ok(())
    }

    /// Starts a bake if the library has changed, or the options have and their scale has settled.
    pub fn start_if_due(&mut self, library: &Library, options: BakeOptions) -> Result<()> {
        let due = self.refresh.due(library.revision(), options, self.job.is_some(), Instant::now());
        due.map_or(Ok(()), |options| self.start(library, options))
    }

    /// Works for about `budget`, or else to the end. Gives a report when the new atlas takes over.
    pub fn advance(&mut self, budget: Option<Duration>) -> Result<Option<BakeReport>> {
        self.work(|job, pipelines| match budget {
            Some(budget) => job.run_slice(budget, pipelines),
            None => job.run(pipelines),
        })
    }

    fn work(
        &mut self,
        run: impl FnOnce(&mut Job, &mut Pipelines) -> Result<()>,
    ) -> Result<Option<BakeReport>> {
        let Some(mut job) = self.job.take() else { return Ok(None) };
        catch_gpu_errors(&self.device, || run(&mut job, &mut self.pipelines))?;
        if !job.is_done() {
            self.job = Some(job);
            return Ok(None);
        }
        let report;
        (self.atlas, self.contents, report) = catch_gpu_errors(&self.device, || {
            Ok(job.finish(self.atlas.id.next(), &self.device, &self.queue))
        })?;
        self.options = self.next_options;
        Ok(Some(report))
    }

    /// From 0 to 1, while a bake is running.
    pub fn progress(&self) -> Option<f32> {
        self.job.as_ref().map(Job::progress)
    }

    /// Whether the library has changed since the last bake was started.
    pub fn is_behind(&self, library: &Library) -> bool {
        self.refresh.tried.is_none_or(|(tried, _)| tried != library.revision())
    }
}
