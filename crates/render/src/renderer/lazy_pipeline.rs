//! The sprite pipeline for off-screen targets, which most games never need.

use spritekiln_atlas::internal::{GpuContext, Pages};
use spritekiln_batch::Target;
use spritekiln_batch::internal::{SpritePipeline, Textures};
use spritekiln_core::Result;

/// A pipeline for off-screen targets that is made on first use.
#[derive(Debug, Default)]
pub(super) struct LazyPipeline(Option<SpritePipeline>);

impl LazyPipeline {
    pub fn get_or_create(&mut self, gpu: &GpuContext, textures: &Textures) -> Result<&mut SpritePipeline> {
        let pipeline = match self.0.take() {
            Some(pipeline) => pipeline,
            None => SpritePipeline::new(gpu, Target::new(Pages::FORMAT), textures)?,
        };
        Ok(self.0.insert(pipeline))
    }
}
