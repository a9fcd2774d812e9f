//! Which art is in the atlas, and how it is baked.

use std::sync::Arc;

use super::Library;
use crate::{ColorMap, Quality, SpriteId};

/// Sprites that are loaded and unloaded together, such as "ui" or "level-3". See [`Library::group`].
///
/// Changes show after the next bake, which redoes only the art that they concern.
#[derive(Clone, Debug, PartialEq)]
pub struct AtlasGroup {
    pub(super) is_loaded: bool,
    pub(super) is_pinned: bool,
    /// How often it was asked to be preloaded. Each new request counts as a change.
    preloads: u32,
    pub(super) scale: f32,
    pub(super) quality: Option<Quality>,
    pub(super) colors: ColorMap,
}

impl Default for AtlasGroup {
    fn default() -> Self {
        Self {
            is_loaded: true,
            is_pinned: false,
            preloads: 0,
            scale: 1.0,
            quality: None,
            colors: ColorMap::new(),
        }
    }
}

impl AtlasGroup {
    /// Lets its sprites be baked and drawn. A group starts loaded.
    pub fn load(&mut self) -> &mut Self {
        self.is_loaded = true;
        self
    }

    /// Takes its sprites out of the atlas. Their ids stay valid, and draw nothing until it is loaded.
    pub fn unload(&mut self) -> &mut Self {
        self.is_loaded = false;
        self
    }

    /// Loads it, and has `App` or `keep_baked` bake all of it ahead of need, as far as the atlas has room.
    /// Call it once, before a level starts. Sprites that then go undrawn can be evicted again.
    pub fn preload(&mut self) -> &mut Self {
        self.preloads = self.preloads.wrapping_add(1);
        self.load()
    }

    /// Says whether its sprites are baked ahead of need and never evicted, for as long as it is loaded.
    /// Pinned sprites can take up to half of the atlas's budget. Those that do not fit are named in a warning.
    pub fn set_pinned(&mut self, is_pinned: bool) -> &mut Self {
        self.is_pinned = is_pinned;
        self
    }

    pub(super) fn is_requested(&self) -> bool {
        self.is_pinned || self.preloads > 0
    }

    /// Bakes it at this multiple of the scale that it would otherwise get. A soft backdrop can do with 0.5.
    pub fn set_scale(&mut self, factor: f32) -> &mut Self {
        self.scale = factor;
        self
    }

    /// Bakes it at this quality, whatever the bake's is.
    pub fn set_quality(&mut self, quality: Quality) -> &mut Self {
        self.quality = Some(quality);
        self
    }

    /// Bakes it in other colours. A sprite's own map comes first.
    pub fn set_colors(&mut self, colors: ColorMap) -> &mut Self {
        self.colors = colors;
        self
    }
}

impl Library {
    /// The settings of a group, made if it is new. Art that was given no group is in the one named "".
    pub fn group(&mut self, name: &str) -> &mut AtlasGroup {
        self.bump_revision();
        Arc::make_mut(&mut self.groups).entry(name.to_owned()).or_default()
    }

    /// Removes a group and all its sprites for good, freeing their drawings too.
    pub fn remove_group(&mut self, name: &str) {
        let members = self.members.remove(name).unwrap_or_default();
        let entries = members.slots.iter().filter_map(|slot| self.slots.at(*slot as usize));
        let ids: Vec<SpriteId> = entries.map(|entry| entry.id).collect();
        for id in ids {
            self.remove(id);
        }
        for puppet in &members.puppets {
            if self.puppets.get(puppet).is_some_and(|puppet| puppet.group == name) {
                self.puppets.remove(puppet);
            }
        }
        self.bump_revision();
        Arc::make_mut(&mut self.groups).remove(name);
    }
}
