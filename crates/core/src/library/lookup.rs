//! Finds sprites and clips by name and by id.

use std::ops::Index;

use super::Library;
use crate::internal::unknown_name;
use crate::{Asset, Clip, Result, SpriteId, Warning};

impl Library {
    /// The id of a sprite. Look it up once and keep it.
    ///
    /// # Errors
    /// No sprite has this name. The error suggests the closest ones.
    pub fn sprite(&self, name: &str) -> Result<SpriteId> {
        self.find(name).ok_or_else(|| unknown_name(name, self.ids.keys().map(String::as_str)))
    }

    /// The ids of several sprites: `let [ship, coin] = library.sprites_named(["ship", "coin"])?`.
    ///
    /// # Errors
    /// As for [`sprite`](Self::sprite).
    pub fn sprites_named<const N: usize>(&self, names: [&str; N]) -> Result<[SpriteId; N]> {
        let mut ids = [SpriteId::NONE; N];
        for (id, name) in ids.iter_mut().zip(names) {
            *id = self.sprite(name)?;
        }
        Ok(ids)
    }

    /// The id of a sprite, where a name that is missing is no mistake.
    pub fn find(&self, name: &str) -> Option<SpriteId> {
        self.ids.get(name).copied()
    }

    /// A clip, by name.
    ///
    /// # Errors
    /// No clip has this name. The error suggests the closest ones.
    pub fn clip(&self, name: &str) -> Result<Clip> {
        self.clips.get(name).cloned().ok_or_else(|| unknown_name(name, self.clips.keys().map(String::as_str)))
    }

    /// Every clip, in the order of their names.
    pub fn clips(&self) -> impl Iterator<Item = (&str, &Clip)> {
        self.clips.iter().map(|(name, clip)| (name.as_str(), clip))
    }

    /// The size, pivot and drawing of a sprite. `library[id]` gives the same, and panics on a stale id.
    pub fn get(&self, id: SpriteId) -> Option<&Asset> {
        self.entry(id).map(|entry| &entry.asset)
    }

    /// The name of a sprite.
    pub fn name(&self, id: SpriteId) -> Option<&str> {
        self.entry(id).map(|entry| entry.name.as_str())
    }

    /// Every sprite, with its name.
    pub fn sprites(&self) -> impl Iterator<Item = (SpriteId, &str, &Asset)> {
        self.entries().map(|entry| (entry.id, entry.name.as_str(), &entry.asset))
    }

    /// The warnings of all the files that were added.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }
}

impl Index<SpriteId> for Library {
    type Output = Asset;

    fn index(&self, id: SpriteId) -> &Asset {
        self.get(id).expect("the sprite was removed, or belongs to another library")
    }
}
