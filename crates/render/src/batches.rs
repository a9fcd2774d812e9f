//! Several lists, each with its camera and its batch, drawn one over another.

use spritekiln_batch::{Batch, FrameStats};
use spritekiln_core::{Camera, DrawList, Result};

use crate::Renderer;

/// A batch for each view of a frame.
#[derive(Debug, Default)]
pub struct Batches {
    /// Batches keep their buffers for later frames, so there can be more than are in use.
    batches: Vec<Batch>,
    used: usize,
}

impl Batches {
    /// Prepares every view, even after one has failed, and returns the first error.
    pub fn prepare<'a>(
        &mut self,
        renderer: &mut Renderer,
        views: impl Iterator<Item = (&'a DrawList, Camera)>,
    ) -> Result<()> {
        self.used = 0;
        let mut result = Ok(());
        for (list, camera) in views {
            if self.used == self.batches.len() {
                self.batches.push(Batch::default());
            }
            let view_result = renderer.prepare(&mut self.batches[self.used], list, &camera);
            result = result.and(view_result);
            self.used += 1;
        }
        result
    }

    /// Records the views that were last prepared, in order.
    pub fn render(&self, renderer: &Renderer, pass: &mut wgpu::RenderPass<'_>) {
        for batch in &self.batches[..self.used] {
            renderer.render(batch, pass);
        }
    }

    /// The counters of those views together.
    pub fn stats(&self) -> FrameStats {
        self.batches[..self.used].iter().map(Batch::stats).sum()
    }
}
