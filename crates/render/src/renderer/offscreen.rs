//! The renderer's methods for sprites that show a texture outside the atlas.

use std::sync::Arc;

use glam::UVec2;
use spritekiln_atlas::internal::{Pace, ViewOptions, catch_gpu_errors};
use spritekiln_batch::internal::BatchExt;
use spritekiln_batch::{Alpha, Batch};
use spritekiln_core::internal::{DrawListExt, LibrarySnapshot};
use spritekiln_core::{Asset, Camera, Color, DrawList, Error, Library, Result, SpriteId};

use super::Renderer;
use super::lazy_pipeline::LazyPipeline;
use crate::pass::TargetUse;

const SPRITE_TARGET: TargetUse = TargetUse {
    texture_label: "spritekiln off-screen sprite",
    view_label: "spritekiln off-screen sprite attachment",
    encoder_label: "spritekiln off-screen sprite encoder",
    pass_label: "spritekiln off-screen sprite pass",
};

#[derive(Debug, Default)]
pub(super) struct Offscreen {
    pipeline: LazyPipeline,
    /// For the pictures that are settled, whose views last no longer than the call.
    batch: Batch,
    /// The sprites are in the order that they were drawn, which is the order to draw them in on a new device.
    pub sprites: Vec<OffscreenSprite>,
}

impl Offscreen {
    /// Whether a sprite that was drawn in every frame still waits for its final picture.
    pub fn has_soft_sprite(&self) -> bool {
        let mut batches = self.sprites.iter().filter_map(|drawn| drawn.live_batch.as_ref());
        batches.any(|batch| batch.stats().wrong_scale > 0)
    }
}

/// A sprite that shows a list, with all that it takes to draw the list again.
#[derive(Debug)]
pub(super) struct OffscreenSprite {
    pub sprite: SpriteId,
    pub list: DrawList,
    pub camera: Camera,
    pub background: Color,
    /// There is none if the device was lost.
    texture: Option<wgpu::Texture>,
    /// The frame in which it was drawn.
    frame: u64,
    /// Whether it showed a texture then. Only drawing tells what a retained layer shows.
    shows_texture: bool,
    /// A sprite that is drawn in every frame is a view like any other, with a batch of its own.
    live_batch: Option<Batch>,
}

/// The sprite's last texture, if it has this size and the batch does not show it. A pass cannot read its own target.
fn reusable_texture<'a>(
    drawn: &'a [OffscreenSprite],
    sprite: SpriteId,
    batch: &Batch,
    size: UVec2,
) -> Option<&'a wgpu::Texture> {
    let last = drawn.iter().find(|drawn| drawn.sprite == sprite)?;
    let is_shown = batch.texture_sprites().contains(&sprite);
    last.texture.as_ref().filter(|_| last.camera.surface_size() == size && !is_shown)
}

/// The asset of a sprite that can show a texture.
fn check_blank(library: &Library, sprite: SpriteId) -> Result<&Asset> {
    let asset = library.get(sprite).ok_or(Error::StaleId)?;
    if !asset.drawing().bounds().is_empty() {
        let cause = "it has art of its own; show a texture on an `Asset::blank`".to_owned();
        return Err(Error::Bake { sprite: library.name(sprite).unwrap_or_default().to_owned(), cause });
    }
    Ok(asset)
}

impl Renderer {
    /// Makes a sprite show a texture of yours, stretched over its bounds. What you draw on the
    /// texture later shows too. Each run of such sprites in a list adds a draw call.
    ///
    /// The sprite is one made with [`Asset::blank`](spritekiln_core::Asset::blank). Removing it
    /// from the library lets go of the texture at the next bake.
    ///
    /// # Errors
    /// The sprite is stale or has art, or the texture is not a plain 2D one with `TEXTURE_BINDING`.
    pub fn set_texture(
        &mut self,
        library: &Library,
        sprite: SpriteId,
        texture: &wgpu::Texture,
        alpha: Alpha,
    ) -> Result<()> {
        let asset = check_blank(library, sprite)?;
        let bound = self.art.textures.set_sprite(sprite, asset, texture, alpha);
        self.art.gpu.unless_lost(bound)?;
        self.offscreen.sprites.retain(|drawn| drawn.sprite != sprite);
        Ok(())
    }

    /// Draws a list off screen now, and makes a blank sprite show the result until it is drawn again.
    ///
    /// The picture has the size of the camera's surface. The list may hold the sprite itself, which
    /// then shows its last picture. Art that the atlas lacks is baked for it, even art that was only just added.
    ///
    /// # Errors
    /// As for [`set_texture`](Self::set_texture), or the surface is larger than the device allows.
    pub fn render_to_sprite(
        &mut self,
        library: &Library,
        sprite: SpriteId,
        list: &DrawList,
        camera: &Camera,
        background: Color,
    ) -> Result<()> {
        let size = camera.surface_size();
        let limit = self.art.gpu.device.limits().max_texture_dimension_2d;
        if size.max_element() > limit {
            return Err(Error::Platform {
                cause: format!("a picture of {} x {} is past the device's limit of {limit}", size.x, size.y),
            });
        }
        check_blank(library, sprite)?;
        let mut shown = OffscreenSprite {
            sprite,
            list: list.clone(),
            camera: *camera,
            background,
            texture: None,
            frame: self.art.residency.pool.frame(),
            shows_texture: false,
            live_batch: None,
        };
        let drawn = self.draw_off_screen(library, &mut shown);
        let result = self.art.gpu.unless_lost(drawn);
        // A list that a lost device could not draw is kept too, for `restore`.
        if matches!(result, Ok(()) | Err(Error::DeviceLost)) {
            self.offscreen.sprites.retain(|drawn| drawn.sprite != sprite);
            self.offscreen.sprites.push(shown);
        }
        result
    }

    /// Draws a sprite's list, and gives the sprite its texture and its batch.
    fn draw_off_screen(&mut self, library: &Library, shown: &mut OffscreenSprite) -> Result<()> {
        let OffscreenSprite { sprite, ref list, ref camera, background, .. } = *shown;
        let size = camera.surface_size();
        let pace = self.pace_for(sprite, list);
        let last = self.offscreen.sprites.iter_mut().find(|drawn| drawn.sprite == sprite);
        let last_batch = last.and_then(|last| last.live_batch.take());
        let mut live_batch = (pace == Pace::Live).then(|| last_batch.unwrap_or_default());

        let art = &mut self.art;
        let pipeline = self.offscreen.pipeline.get_or_create(&art.gpu, &art.textures)?;
        let batch = live_batch.as_mut().unwrap_or(&mut self.offscreen.batch);
        let newer_library =
            (!art.residency.library().is_of(library)).then(|| Arc::new(LibrarySnapshot::of(library)));
        let options = ViewOptions { pace, library: newer_library, is_off_screen: true };
        let (view, prepared) = art.prepare(pipeline, batch, list, camera, options);

        let gpu = &art.gpu;
        let drawn = prepared.and_then(|()| {
            catch_gpu_errors(&gpu.device, || {
                let texture = match reusable_texture(&self.offscreen.sprites, sprite, batch, size) {
                    Some(texture) => texture.clone(),
                    None => SPRITE_TARGET.create_texture(&gpu.device, size),
                };
                let encoder =
                    SPRITE_TARGET.record(gpu, &texture, background, |pass| pipeline.render(batch, pass));
                gpu.queue.submit([encoder.finish()]);
                Ok(texture)
            })
        });
        shown.shows_texture = !batch.texture_sprites().is_empty();
        if pace == Pace::Settled {
            art.residency.end_view(view);
            batch.release();
        }
        let texture = drawn?;
        self.set_texture(library, sprite, &texture, Alpha::Premultiplied)?;
        shown.texture = Some(texture);
        shown.live_batch = live_batch;
        Ok(())
    }

    /// A picture may be soft for a moment only if it will be drawn again: because it was in the last frame too, and
    /// because it shows no texture, so that its list would give the same picture later.
    fn pace_for(&self, sprite: SpriteId, list: &DrawList) -> Pace {
        let frame = self.art.residency.pool.frame();
        let last = self.offscreen.sprites.iter().find(|drawn| drawn.sprite == sprite);
        let is_running = last.is_some_and(|last| last.frame + 1 == frame && !last.shows_texture);
        let shows_texture =
            || list.all_placements().any(|placement| self.art.textures.has_sprite(placement.id));
        let may_wait = is_running && self.art.residency.is_following() && !self.art.clock.is_scripted();
        if may_wait && !shows_texture() { Pace::Live } else { Pace::Settled }
    }

    /// Gives its final picture to each sprite that was drawn in every frame, and no longer is.
    pub(super) fn settle_idle_sprites(&mut self, library: &Library) -> Result<()> {
        let frame = self.art.residency.pool.frame();
        let mut soft = Vec::new();
        for drawn in self.offscreen.sprites.iter_mut().filter(|drawn| drawn.frame + 1 < frame) {
            let Some(batch) = drawn.live_batch.take() else { continue };
            if batch.stats().wrong_scale > 0 {
                soft.push((drawn.sprite, drawn.list.clone(), drawn.camera, drawn.background));
            }
        }
        for (sprite, list, camera, background) in soft {
            self.render_to_sprite(library, sprite, &list, &camera, background)?;
        }
        Ok(())
    }

    /// Lets go of the textures of sprites that the library no longer has.
    pub(super) fn forget_removed(&mut self, library: &Library) {
        self.art.textures.retain_sprites(|sprite| library.get(sprite).is_some());
        self.offscreen.sprites.retain(|drawn| library.get(drawn.sprite).is_some());
    }
}
