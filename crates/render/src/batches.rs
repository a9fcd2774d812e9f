//! Several lists, each with its camera and its batch, drawn one over another.

use spritekiln_atlas::internal::Pace;
use spritekiln_batch::internal::BatchExt;
use spritekiln_batch::{Batch, FrameStats};
use spritekiln_core::{Camera, DrawList, Result};

use crate::Renderer;

/// A batch for each view of a frame.
#[derive(Debug, Default)]
pub struct Batches {
    /// Batches keep their buffers for later frames, so there can be more than are in use.
    batches: Vec<Batch>,
    used: usize,
    /// Whether no live frame is ever rendered, as in a replay. Only settled ones then draw their surfaces.
    pub are_live_frames_unseen: bool,
}

impl Batches {
    /// Prepares every view, even after one has failed, and returns the first error.
    pub fn prepare<'a>(
        &mut self,
        renderer: &mut Renderer,
        views: impl Iterator<Item = (&'a DrawList, Camera)> + Clone,
        pace: Pace,
    ) -> Result<()> {
        let count = views.clone().count();
        for batch in self.batches.iter_mut().take(self.used).skip(count) {
            batch.release();
        }
        self.batches.resize_with(self.batches.len().max(count), Batch::default);
        self.used = count;
        let result = self.prepare_each(renderer, views.clone(), pace);
        if pace == Pace::Settled && !renderer.have_views_one_cap() {
            return result.and(self.prepare_each(renderer, views, pace));
        }
        result
    }

    fn prepare_each<'a>(
        &mut self,
        renderer: &mut Renderer,
        views: impl Iterator<Item = (&'a DrawList, Camera)>,
        pace: Pace,
    ) -> Result<()> {
        let mut result = Ok(());
        for ((list, camera), batch) in views.zip(&mut self.batches) {
            batch.set_unseen(self.are_live_frames_unseen && pace == Pace::Live);
            result = result.and(renderer.prepare_at(pace, batch, list, &camera));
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
