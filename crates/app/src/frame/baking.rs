//! Keeps the atlas baked at the scale that a frame's cameras need.

use std::time::Duration;

use spritekiln_core::internal::{DrawListExt, SpriteKind};
use spritekiln_core::{DrawList, Error, Result};
use spritekiln_render::internal::RendererExt;
use spritekiln_render::{BakeOptions, BakeReport};

use super::Frame;

/// How the game wants its art baked, and how the last bake went.
#[derive(Debug)]
pub(super) struct BakeState {
    /// The scale in these options is ignored, since the cameras decide it.
    pub options: BakeOptions,
    pub report: BakeReport,
    pub error: Option<Error>,
}

impl Frame {
    /// How far a bake has come, from 0 to 1, while one is running or a change to the library is waiting for one.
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
    /// and the largest ones if the scale had to be lowered.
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
            Ok(None) => {}
            Ok(Some(report)) => {
                self.bake.report = report;
                self.bake.error = None;
            }
            Err(error) => self.bake.error = Some(error),
        }
    }

    /// Runs a whole bake, if one is needed. A replay has no frame rate to keep, and each of its runs must
    /// give the same image.
    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn bake_now(&mut self) -> Result<()> {
        let wanted = self.wanted_bake_options();
        let baked = self.bake.options.scale(self.bake.report.requested_scale);
        if self.renderer.is_behind(&self.library) || baked != wanted {
            self.bake.report = self.renderer.bake_all_that_can_be(&self.library, wanted)?;
        }
        Ok(())
    }

    /// The game's options, at the scale of the view that magnifies art most.
    fn wanted_bake_options(&self) -> BakeOptions {
        let views_with_art = self.views.in_use().filter(|(list, _)| needs_atlas(list));
        let largest_scale = views_with_art.map(|(_, camera)| camera.pixels_per_unit()).reduce(f32::max);
        self.bake.options.scale(largest_scale.unwrap_or(self.screen.pixels_per_unit()))
    }
}

/// A list of only text and solid rectangles draws nothing from the atlas.
fn needs_atlas(list: &DrawList) -> bool {
    list.placements()
        .iter()
        .any(|placement| !placement.style.is(SpriteKind::Text) && !placement.style.is(SpriteKind::Solid))
}
