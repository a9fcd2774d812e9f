//! Takes in changes to the library and to the settings, at a cost that follows the change.

use std::sync::Arc;

use spritekiln_core::internal::{LibrarySnapshot, LoadedSprite, SpriteChange};
use spritekiln_core::{Error, Result};

use super::{Residency, Settings};
use crate::art::grid::TexelGrid;
use crate::art::source::SourceArt;

/// A pool that loses art gives memory back once it is emptier than one part in this many.
const SHRINK_BELOW_PARTS: u64 = 4;
/// A pool of fewer texels than this is not worth shrinking.
const MIN_SHRUNK_AREA: u64 = 1 << 16;

impl Residency {
    /// Makes the atlas follow a library from now on, and starts to bake what is new in it ahead of need.
    ///
    /// # Errors
    /// The scale of some new sprite's group is not valid. All else is taken in.
    pub fn follow(&mut self, library: Arc<LibrarySnapshot>, settings: Settings) -> Result<()> {
        let changes = library.changes_since(&self.library);
        let is_first = self.library.is_same(&LibrarySnapshot::default());
        let was_following = self.is_following();
        let old_settings = std::mem::replace(&mut self.settings, settings);
        self.library = library;
        if let Some(whole) = self.whole.take() {
            whole.release(&mut self.pool);
            self.epoch += 1;
        }
        let has_lost_art = self.forget_old_art(&changes);
        self.apply_settings(old_settings);
        if has_lost_art {
            self.shrink_if_sparse();
        }

        let has_changed = !changes.is_empty();
        let mut sprites: Vec<LoadedSprite> = changes.into_iter().filter_map(|change| change.new).collect();
        let mut grids =
            sprites.iter().map(|sprite| TexelGrid::ahead_of_need(sprite, settings.scale, settings.quality));
        let invalid = grids.find(|grid| !grid.is_valid());
        let is_resettled = settings != old_settings && !is_first;
        // A whole bake has no pins, so they are made now.
        let lacks_pins = !was_following && !is_first && self.library.has_requested_groups();
        if is_resettled || lacks_pins {
            self.stop_baking_ahead();
            // At a new scale, the art that is not in sight is baked again only if all of it fits.
            let is_all_wanted = is_resettled && self.does_library_fit();
            sprites.retain(|sprite| !is_all_wanted && !sprite.is_requested());
            sprites.extend(self.library.sprites().filter(|sprite| is_all_wanted || sprite.is_requested()));
        }
        if has_changed || is_resettled || lacks_pins {
            self.bake_ahead(sprites);
        }
        match invalid {
            Some(grid) => Err(Error::InvalidScale { scale: grid.scale.x }),
            None => Ok(()),
        }
    }

    /// Frees the texels that no sprite shows any more, and returns whether there were any.
    fn forget_old_art(&mut self, changes: &[SpriteChange]) -> bool {
        self.forget_chunks_showing(changes);
        let area_before = self.pool.used_area();
        for change in changes {
            let Some(old) = &change.old else { continue };
            self.unpin(old.id());
            let old_key = SourceArt::of_sprite(old.clone()).key;
            let new = change.new.clone().filter(|new| new.id() == old.id());
            if new.is_some_and(|new| SourceArt::of_sprite(new).key == old_key) {
                continue;
            }
            let is_unused = self.pool.remove_sprite(old_key, old.id());
            if is_unused {
                self.pool.discard_art(old_key);
                self.failures.forget(old_key);
            }
        }
        self.pool.used_area() < area_before
    }

    fn apply_settings(&mut self, old: Settings) {
        self.apply_budget();
        let is_over_budget = self.pool.allocator().area() > self.pool.shape.max_area;
        if self.settings.format != self.pool.format() {
            // What the views want is cut for the old format.
            self.epoch += 1;
            self.pool.clear();
        } else if is_over_budget {
            let is_compacted = self.compact_for(&[]);
            if !is_compacted {
                self.pool.clear();
            }
        }
        if self.settings.quality != old.quality {
            self.forget_all_chunks();
        }
    }

    fn shrink_if_sparse(&mut self) {
        let area = self.pool.allocator().area();
        if area > MIN_SHRUNK_AREA && self.pool.used_area() < area / SHRINK_BELOW_PARTS {
            self.pool.shrink();
        }
    }
}
