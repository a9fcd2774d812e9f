//! Which art is in the atlas, and how it is baked.

use super::Library;
use crate::internal::ColorMapExt;
use crate::{Asset, ColorMap, Quality, SpriteId};

/// Sprites that are loaded and unloaded together, such as "ui" or "level-3". See [`Library::group`].
///
/// Changes show after the next bake, which redoes only the art that they concern.
#[derive(Clone, Debug)]
pub struct AtlasGroup {
    is_loaded: bool,
    scale: f32,
    quality: Option<Quality>,
    colors: ColorMap,
}

impl Default for AtlasGroup {
    fn default() -> Self {
        Self { is_loaded: true, scale: 1.0, quality: None, colors: ColorMap::new() }
    }
}

impl AtlasGroup {
    /// Puts its sprites in the atlas. A group starts loaded.
    pub fn load(&mut self) -> &mut Self {
        self.is_loaded = true;
        self
    }

    /// Takes its sprites out of the atlas. Their ids stay valid, and draw nothing until it is loaded.
    pub fn unload(&mut self) -> &mut Self {
        self.is_loaded = false;
        self
    }

    /// Bakes it at this multiple of the bake's scale. A soft backdrop can do with 0.5.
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
        self.groups.entry(name.to_owned()).or_default()
    }

    /// Removes a group and all its sprites for good, freeing their drawings too.
    pub fn remove_group(&mut self, name: &str) {
        let members = self.entries().filter(|entry| entry.group == name);
        let ids: Vec<SpriteId> = members.map(|entry| entry.id).collect();
        for id in ids {
            self.remove(id);
        }
        self.groups.remove(name);
    }
}

/// A sprite that belongs in the atlas, for the bake.
#[expect(missing_docs, reason = "they are the library's settings of the same names")]
pub struct LoadedSprite<'a> {
    pub id: SpriteId,
    pub name: &'a str,
    pub asset: &'a Asset,
    /// A hash that is equal for assets that look the same around their pivots.
    pub fingerprint: u64,
    /// A multiple of the bake's scale.
    pub scale: f32,
    pub quality: Option<Quality>,
    pub colors: ColorMap,
}

/// What the bake reads from a [`Library`] and games do not.
pub trait LibraryExt {
    /// The sprites of the groups that are loaded.
    fn loaded_sprites(&self) -> impl Iterator<Item = LoadedSprite<'_>>;

    /// A number that changes whenever the library does.
    fn revision(&self) -> u64;
}

#[doc(hidden)]
impl LibraryExt for Library {
    fn loaded_sprites(&self) -> impl Iterator<Item = LoadedSprite<'_>> {
        let default = AtlasGroup::default();
        self.entries().filter_map(move |entry| {
            let group = self.groups.get(&entry.group).unwrap_or(&default);
            if !group.is_loaded {
                return None;
            }
            Some(LoadedSprite {
                id: entry.id,
                name: &entry.name,
                asset: &entry.asset,
                fingerprint: entry.fingerprint,
                scale: group.scale * entry.drawn_scale,
                quality: group.quality,
                colors: entry.colors.or(&group.colors),
            })
        })
    }

    fn revision(&self) -> u64 {
        self.revision
    }
}
