//! The renderer's methods that keep its atlas up to date.

use std::time::Duration;

use glam::UVec2;
use spritekiln_atlas::AtlasRegion;
use spritekiln_bake::{BakeOptions, BakeReport};
use spritekiln_core::{Library, Result, SpriteId};

use super::Renderer;
use super::clock::Clock;

/// A game that has lost its device waits this long for its art, and gets the rest in the frames that follow.
const RESTORE_TIME: Duration = Duration::from_millis(500);

impl Renderer {
    /// Bakes a library in one go, at a scale in pixels to a design unit or with [`BakeOptions`].
    /// Art that the atlas already holds at that scale is not drawn again.
    ///
    /// Every loaded sprite gets one copy, and is drawn from that at any zoom, until [`keep_baked`](Self::keep_baked)
    /// is next called.
    ///
    /// # Errors
    /// The scale is not valid, a sprite cannot be baked, or the art does not fit the device or the budget. The last
    /// atlas stays in use.
    pub fn bake(&mut self, library: &Library, options: impl Into<BakeOptions>) -> Result<BakeReport> {
        self.start_bake(library, options)?;
        let report = self.art.baker.advance_whole(&mut self.art.residency, None);
        Ok(self.art.gpu.unless_lost(report)?.unwrap_or_default())
    }

    /// Plans a bake for [`continue_bake`](Self::continue_bake) to do, in place of any that is running.
    /// Later changes to the library are not part of it.
    ///
    /// # Errors
    /// As for [`bake`](Self::bake).
    pub fn start_bake(&mut self, library: &Library, options: impl Into<BakeOptions>) -> Result<()> {
        self.forget_removed(library);
        let started = self.art.baker.start_whole(&mut self.art.residency, library, options.into());
        self.art.gpu.unless_lost(started)
    }

    /// Works on the running bake for about `budget`, without waiting for the GPU. The old atlas is
    /// drawn until the new one is whole, and then this gives the report.
    ///
    /// # Errors
    /// A sprite cannot be baked, or the GPU fails. The bake ends, and the last atlas stays in use.
    pub fn continue_bake(&mut self, budget: Duration) -> Result<Option<BakeReport>> {
        let report = self.bake_for(budget);
        self.art.gpu.unless_lost(report)
    }

    fn bake_for(&mut self, budget: Duration) -> Result<Option<BakeReport>> {
        let art = &mut self.art;
        art.baker.free_idle_scratch();
        if art.baker.is_baking_whole() || !art.residency.is_following() {
            return art.baker.advance_whole(&mut art.residency, Some(budget));
        }
        art.baker.bake_slices(&mut art.residency, budget)?;
        Ok(art.baker.take_report(&mut art.residency))
    }

    /// Call this once in every frame, and the atlas follows the library and the screen. For about `budget`, it bakes
    /// what the last frame's lists lacked: each sprite at the size that it was drawn at, and of large art only the
    /// parts in sight. What has not been drawn for longest makes room.
    ///
    /// The scale of the options is the one that sprites are baked at ahead of need, as far as they fit. A new scale
    /// counts once it has lasted for 0.2 s.
    ///
    /// It gives a report when the work for a change to the library or the options is done, and when the
    /// [warnings](BakeReport::warnings) change. Those name any sprite that cannot be baked, or is drawn softer.
    ///
    /// # Errors
    /// The scale is not valid, or the library is over a budget with [`OverBudget::Fail`](crate::OverBudget::Fail).
    /// A failure is reported once, and not tried again until something changes.
    pub fn keep_baked(
        &mut self,
        library: &Library,
        options: impl Into<BakeOptions>,
        budget: Duration,
    ) -> Result<Option<BakeReport>> {
        self.art.last_kept = (self.art.clock.now(), budget);
        let result = self.begin_frame(library, options.into()).and_then(|()| self.bake_for(budget));
        // Asking the device allocates, so a steady frame leaves that to its `prepare`.
        let has_device_answered = std::mem::take(&mut self.art.has_device_answered);
        let is_steady = has_device_answered && matches!(result, Ok(None));
        if is_steady { result } else { self.art.gpu.unless_lost(result) }
    }

    /// Ends the last frame, and takes in what has changed since.
    fn begin_frame(&mut self, library: &Library, options: BakeOptions) -> Result<()> {
        let now = self.art.clock.now();
        self.art.residency.set_time(now);
        self.art.residency.next_frame();
        if self.art.baker.is_baking_whole() {
            return Ok(());
        }
        if !self.art.residency.library().is_of(library) {
            self.forget_removed(library);
        }
        self.art.baker.follow(&mut self.art.residency, library, options, now)?;
        self.settle_idle_sprites(library)
    }

    /// From 0 to 1, while a whole bake is running, or the work for a change to the library or the options.
    pub fn bake_progress(&self) -> Option<f32> {
        self.art.baker.progress(&self.art.residency)
    }

    /// The atlas in use: one layer for each page, in premultiplied sRGB. It can be sampled and copied from.
    /// Any call that bakes can replace it by a larger one, and `prepare` is such a call.
    pub fn atlas_texture(&self) -> &wgpu::Texture {
        self.art.residency.pool.pages().view().texture()
    }

    /// Where a sprite is in the atlas. There is no region if it is empty or is not baked.
    ///
    /// Under [`keep_baked`](Self::keep_baked) a sprite can have several copies, and this gives what is resident of
    /// the one that was needed last.
    pub fn regions(&self, sprite: SpriteId) -> &[AtlasRegion] {
        self.art.residency.regions(sprite)
    }

    /// The memory that the glyphs of texts take in the atlas.
    pub fn glyph_bytes(&self) -> u64 {
        self.art.residency.pool.glyph_bytes()
    }

    /// The GPU memory that bakes work in. `prepare` and `keep_baked` free it once none has run for 2 s.
    pub fn scratch_bytes(&self) -> u64 {
        self.art.baker.scratch_bytes()
    }

    /// Moves to a new device after the old one was lost, and makes the same atlas and the same
    /// off-screen sprites there. Batches carry over. Textures of your own must be set again, and a pipeline
    /// cache is not used any more.
    ///
    /// # Errors
    /// As for [`new`](Self::new) and [`bake`](Self::bake). The renderer is then unchanged.
    pub fn restore(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        library: &Library,
    ) -> Result<BakeReport> {
        let mut fresh = Self::new(device, queue, self.pipeline.target())?;
        let options = self.art.baker.options();
        fresh.art.clock = self.art.clock;
        fresh.art.residency.note_surface(self.art.residency.largest_surface());
        let report = if self.art.residency.is_following() {
            fresh.bake_wanted(library, options, RESTORE_TIME)?;
            fresh.present_report()
        } else {
            fresh.bake(library, options)?
        };
        for drawn in &self.offscreen.sprites {
            if library.get(drawn.sprite).is_some() {
                fresh.render_to_sprite(
                    library,
                    drawn.sprite,
                    &drawn.list,
                    &drawn.camera,
                    drawn.background,
                )?;
            }
        }
        *self = fresh;
        Ok(report)
    }
}

/// What more frames would do for the atlas.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Settling {
    /// They would finish a bake that is running.
    Baking,
    /// They would bake what is wanted, if there is room for it.
    Wanting,
    /// Nothing.
    Settled,
}

/// What a frame loop asks a [`Renderer`] and games do not.
pub trait RendererExt {
    /// Whether the library has changes that the atlas has not been given.
    fn is_behind(&self, library: &Library) -> bool;

    /// Sizes the default budget before the first list is prepared.
    fn note_surface(&mut self, size: UVec2);

    /// Takes the time from a replay's script from now on.
    fn set_scripted_time(&mut self, time: Duration);

    /// The same as `keep_baked`, but it waits for the GPU, and so gets as much done as `time_limit` allows.
    fn bake_wanted(
        &mut self,
        library: &Library,
        options: BakeOptions,
        time_limit: Duration,
    ) -> Result<Option<BakeReport>>;

    /// The report of the atlas as it is now, even if work is still going on.
    fn present_report(&mut self) -> BakeReport;

    /// The format that it draws on.
    fn target_format(&self) -> wgpu::TextureFormat;

    /// What more frames like the last would do.
    fn settling(&self) -> Settling;

    /// Whether something in the last frame is at a scale that has yet to last before it gets its exact copy.
    fn is_scale_moving(&self) -> bool;
}

#[doc(hidden)]
impl RendererExt for Renderer {
    fn is_behind(&self, library: &Library) -> bool {
        self.art.baker.is_behind(&self.art.residency, library)
    }

    fn note_surface(&mut self, size: UVec2) {
        self.art.residency.note_surface(size);
    }

    fn set_scripted_time(&mut self, time: Duration) {
        self.art.clock = Clock::Scripted(time);
    }

    fn bake_wanted(
        &mut self,
        library: &Library,
        options: BakeOptions,
        time_limit: Duration,
    ) -> Result<Option<BakeReport>> {
        self.begin_frame(library, options)?;
        let art = &mut self.art;
        art.baker.bake_all_wanted(&mut art.residency, time_limit)?;
        Ok(art.baker.take_report(&mut art.residency))
    }

    fn present_report(&mut self) -> BakeReport {
        self.art.baker.report(&self.art.residency)
    }

    fn target_format(&self) -> wgpu::TextureFormat {
        self.pipeline.format()
    }

    fn settling(&self) -> Settling {
        if self.art.baker.is_baking() {
            Settling::Baking
        } else if self.art.residency.has_wants()
            || self.bake_progress().is_some()
            || self.offscreen.has_soft_sprite()
        {
            Settling::Wanting
        } else {
            Settling::Settled
        }
    }

    fn is_scale_moving(&self) -> bool {
        self.art.residency.is_scale_moving()
    }
}
