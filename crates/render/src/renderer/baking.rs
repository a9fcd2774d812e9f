//! The renderer's methods that keep its atlas up to date.

use std::time::Duration;

use spritekiln_atlas::AtlasRegion;
use spritekiln_bake::internal::OnBadSprite;
use spritekiln_bake::{BakeOptions, BakeReport};
use spritekiln_core::{Library, Result, SpriteId};

use super::Renderer;

impl Renderer {
    /// Bakes a library in one go, at a scale in pixels to a design unit or with [`BakeOptions`].
    /// Art that the atlas already holds at that scale is not drawn again.
    ///
    /// # Errors
    /// The scale is not valid, a sprite cannot be baked, or the art does not fit the device or the budget. The last
    /// atlas stays in use.
    pub fn bake(&mut self, library: &Library, options: impl Into<BakeOptions>) -> Result<BakeReport> {
        self.bake_whole(library, options.into(), OnBadSprite::Fail)
    }

    fn bake_whole(
        &mut self,
        library: &Library,
        options: BakeOptions,
        on_bad_sprite: OnBadSprite,
    ) -> Result<BakeReport> {
        self.forget_removed(library);
        self.art.baker.start(library, options, on_bad_sprite)?;
        let report = self.art.baker.advance(None, &mut self.art.bake_pipelines)?;
        Ok(report.unwrap_or_default())
    }

    /// Plans a bake for [`continue_bake`](Self::continue_bake) to do, in place of any that is running.
    /// Later changes to the library are not part of it.
    ///
    /// # Errors
    /// As for [`bake`](Self::bake).
    pub fn start_bake(&mut self, library: &Library, options: impl Into<BakeOptions>) -> Result<()> {
        self.forget_removed(library);
        self.art.baker.start(library, options.into(), OnBadSprite::Fail)
    }

    /// Works on the running bake for about `budget`, without waiting for the GPU. The old atlas is
    /// drawn until the new one is whole, and then this gives the report.
    ///
    /// # Errors
    /// A sprite cannot be baked, or the GPU fails. The bake ends, and the last atlas stays in use.
    pub fn continue_bake(&mut self, budget: Duration) -> Result<Option<BakeReport>> {
        self.art.baker.advance(Some(budget), &mut self.art.bake_pipelines)
    }

    /// Call this every frame, and the atlas follows the library and the options, a slice at a time.
    /// A new scale counts once it has lasted for 0.2 s.
    ///
    /// A sprite that cannot be baked is left out, and named in the report's [warnings](BakeReport::warnings).
    ///
    /// # Errors
    /// The scale is not valid, or the art does not fit the device or the budget. A failure is reported once, and not tried again until something changes.
    pub fn keep_baked(
        &mut self,
        library: &Library,
        options: impl Into<BakeOptions>,
        budget: Duration,
    ) -> Result<Option<BakeReport>> {
        if self.art.baker.is_behind(library) {
            self.forget_removed(library);
        }
        self.art.baker.free_idle_scratch();
        self.art.baker.start_if_due(library, options.into())?;
        self.continue_bake(budget)
    }

    /// From 0 to 1, while a bake is running.
    pub fn bake_progress(&self) -> Option<f32> {
        self.art.baker.progress()
    }

    /// The atlas in use: one layer for each page, in premultiplied sRGB. It can be sampled and copied from.
    pub fn atlas_texture(&self) -> &wgpu::Texture {
        self.art.baker.atlas().pages.view().texture()
    }

    /// Where a sprite is in the atlas. There is no region if it is empty or is not baked.
    pub fn regions(&self, sprite: SpriteId) -> &[AtlasRegion] {
        self.art.baker.atlas().table.regions(sprite)
    }

    /// The GPU memory of the glyphs of texts. They are kept apart from the atlas, within 64 MiB.
    pub fn glyph_bytes(&self) -> u64 {
        self.art.glyphs.bytes()
    }

    /// The GPU memory that bakes work in. `prepare` and `keep_baked` free it once none has run for 2 s.
    pub fn scratch_bytes(&self) -> u64 {
        self.art.baker.scratch_bytes() + self.art.glyphs.scratch_bytes()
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
        let report = fresh.bake_whole(library, self.art.baker.options(), self.art.baker.on_bad_sprite())?;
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

/// What a frame loop asks a [`Renderer`] and games do not.
pub trait RendererExt {
    /// Whether the library has changed since the last bake was started.
    fn is_behind(&self, library: &Library) -> bool;

    /// A whole bake that leaves out the sprites that cannot be baked, as `keep_baked` does.
    fn bake_all_that_can_be(&mut self, library: &Library, options: BakeOptions) -> Result<BakeReport>;
}

#[doc(hidden)]
impl RendererExt for Renderer {
    fn is_behind(&self, library: &Library) -> bool {
        self.art.baker.is_behind(library)
    }

    fn bake_all_that_can_be(&mut self, library: &Library, options: BakeOptions) -> Result<BakeReport> {
        self.bake_whole(library, options, OnBadSprite::Warn)
    }
}
