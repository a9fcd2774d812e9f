//! The renderer's methods that keep the building of pipelines out of a game's frames.

use std::time::Duration;

use spritekiln_atlas::internal::{GpuContext, catch_gpu_errors};
use spritekiln_batch::Target;
use spritekiln_core::Result;
use web_time::Instant;

use super::Renderer;

impl Renderer {
    /// The same as [`new`](Self::new), but every pipeline is built with a cache of yours, which you can save and
    /// load again in the next run. wgpu has such caches on Vulkan, with `Features::PIPELINE_CACHE`. The other back
    /// ends' drivers keep their own.
    ///
    /// # Errors
    /// The device cannot blend into the target, or the cache is another device's.
    pub fn with_pipeline_cache(
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        target: Target,
        cache: &wgpu::PipelineCache,
    ) -> Result<Self> {
        Self::on(GpuContext { pipeline_cache: Some(cache.clone()), ..GpuContext::new(device, queue) }, target)
    }

    /// Builds pipelines for about `budget`, and one at least. Returns the share that is built, from 0 to 1.
    ///
    /// A pipeline is otherwise built when it is first needed, which can hold up a frame. Call this in each frame
    /// of a loading screen until it returns 1. After that, only effects, groups and off-screen drawing build any, and
    /// retained layers, emitters, shapes, paths, meshes and masked sprites with a blend mode other than normal and add.
    ///
    /// # Errors
    /// The device refuses a pipeline.
    pub fn build_pipelines(&mut self, budget: Duration) -> Result<f32> {
        let share = self.build_pipelines_for(budget);
        self.art.gpu.unless_lost(share)
    }

    fn build_pipelines_for(&mut self, budget: Duration) -> Result<f32> {
        let started = Instant::now();
        let of_bake = &mut self.art.baker.pipelines;
        loop {
            if self.pipeline.missing_count() > 0 {
                self.pipeline.build_one()?;
            } else {
                catch_gpu_errors(&self.art.gpu.device, || {
                    of_bake.build_one();
                    Ok(())
                })?;
            }
            let missing = self.pipeline.missing_count() + of_bake.missing_count();
            if missing == 0 || started.elapsed() >= budget {
                let built = self.pipeline.built_count() + of_bake.built_count();
                return Ok(built as f32 / (built + missing) as f32);
            }
        }
    }
}
