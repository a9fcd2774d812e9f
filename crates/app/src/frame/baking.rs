//! Keeps the atlas following a game's library and its frames.

use std::time::Duration;

use spritekiln_core::{Error, Result};
use spritekiln_render::internal::RendererExt;
use spritekiln_render::{BakeOptions, BakeReport};

use super::Frame;

/// How the game wants its art baked, and how the last bake went.
#[derive(Debug)]
pub(super) struct BakeState {
    /// The scale in these options is ignored, since the window decides it.
    pub options: BakeOptions,
    pub report: BakeReport,
    pub error: Option<Error>,
}

impl Frame {
    /// From 0 to 1, while art is being baked ahead of need after a change to the library or the window's size.
    pub fn bake_progress(&self) -> Option<f32> {
        match self.renderer.bake_progress() {
            None if self.renderer.is_behind(&self.library) => Some(0.0),
            progress => progress,
        }
    }

    /// Builds pipelines ahead of their first use, for about `budget`. Returns the share that is built, from 0 to 1.
    /// Call it in each frame of a loading screen.
    ///
    /// # Errors
    /// The device refuses a pipeline.
    pub fn build_pipelines(&mut self, budget: Duration) -> Result<f32> {
        self.renderer.build_pipelines(budget)
    }

    /// The report of the atlas in use. Its warnings name the sprites that could not be baked, which draw nothing,
    /// and the largest ones if a frame needs more than the budget and they are drawn softer.
    pub fn bake_report(&self) -> &BakeReport {
        &self.bake.report
    }

    /// Why the last bake failed, or the device refused an effect. All else is still drawn, from the atlas
    /// before that bake.
    pub fn bake_error(&self) -> Option<&Error> {
        self.bake.error.as_ref()
    }

    /// Gives some time to a bake, if one is needed. A failure does not stop the game.
    pub(crate) fn keep_baked(&mut self, budget: Duration) {
        let options = self.wanted_bake_options();
        match self.renderer.keep_baked(&self.library, options, budget) {
            Ok(None) | Err(Error::DeviceLost) => {}
            Ok(Some(report)) => {
                self.bake.report = report;
                self.bake.error = None;
            }
            Err(error) => self.bake.error = Some(error),
        }
    }

    /// Bakes all that is wanted. A replay has no frame rate to keep, and each of its runs must give the same image.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn bake_now(&mut self) -> Result<()> {
        if let Some(report) =
            self.renderer.bake_wanted(&self.library, self.wanted_bake_options(), Duration::MAX)?
        {
            self.bake.report = report;
        }
        Ok(())
    }

    /// Art is baked ahead of need for the screen's camera. What other cameras need, their views ask for.
    fn wanted_bake_options(&self) -> BakeOptions {
        self.bake.options.scale(self.screen.pixels_per_unit())
    }
}
