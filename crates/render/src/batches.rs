//! Several lists, each with its camera and its batch, drawn one over another.

use spritekiln_batch::{Batch, FrameStats};
use spritekiln_core::{Camera, DrawList, Result};

use crate::Renderer;

#[derive(Debug, Default)]
pub struct Batches {
    /// They keep their buffers for later frames, so there can be more than are in use.
    batches: Vec<Batch>,
    used: usize,
}

impl Batches {
    /// Prepares them all, even after one has failed.
    pub fn prepare<'a>(
        &mut self,
        renderer: &mut Renderer,
        views: impl Iterator<Item = (&'a DrawList, Camera)>,
    ) -> Result<()> {
        self.used = 0;
        let mut outcome = Ok(());
        for (list, camera) in views {
            self.batches.resize_with(self.batches.len().max(self.used + 1), Batch::default);
            outcome = outcome.and(renderer.prepare(&mut self.batches[self.used], list, &camera));
            self.used += 1;
        }
        outcome
    }

    pub fn render(&self, renderer: &Renderer, pass: &mut wgpu::RenderPass<'_>) {
        self.batches[..self.used].iter().for_each(|batch| renderer.render(batch, pass));
    }

    pub fn stats(&self) -> FrameStats {
        self.batches[..self.used].iter().map(Batch::stats).sum()
    }
}
