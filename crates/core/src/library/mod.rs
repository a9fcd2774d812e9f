//! A game's art, by name and by id. This file holds the library's data, and the modules hold its methods.

pub mod art;
pub mod asset;
pub mod borders;
mod edit;
mod files;
pub mod group;
mod lookup;
mod sprite_id;

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};

pub use self::sprite_id::SpriteId;
use crate::{Asset, AtlasGroup, Borders, Clip, ColorMap, Error, Result, Warning};

/// One sprite of a library, with its settings.
#[derive(Clone, Debug)]
struct Entry {
    id: SpriteId,
    name: String,
    asset: Asset,
    fingerprint: u64,
    group: String,
    /// The file that the sprite came from, unless it was inserted in code.
    file: Option<String>,
    drawn_scale: f32,
    colors: ColorMap,
    /// Borders that were set in code. They replace the asset's own, and outlast a reload.
    borders: Option<Borders>,
    /// The sprites that show this one's art in other colours.
    variants: Vec<SpriteId>,
}

/// A game's art, by name, in design units. Atlases are baked from it and can always be baked again.
#[derive(Clone, Debug)]
pub struct Library {
    /// The sprites, by the indices of their ids.
    slots: Vec<Option<Entry>>,
    free_slots: Vec<u32>,
    ids: HashMap<String, SpriteId>,
    clips: BTreeMap<String, Clip>,
    groups: HashMap<String, AtlasGroup>,
    next_generation: u32,
    revision: u64,
    warnings: Vec<Warning>,
}

impl Default for Library {
    fn default() -> Self {
        Self::new()
    }
}

impl Library {
    /// An empty library.
    pub fn new() -> Self {
        Self {
            slots: Vec::new(),
            free_slots: Vec::new(),
            ids: HashMap::new(),
            clips: BTreeMap::new(),
            groups: HashMap::new(),
            revision: 0,
            // A random start keeps the ids of two libraries apart.
            next_generation: RandomState::new().hash_one(()) as u32,
            warnings: Vec::new(),
        }
    }

    /// Marks the library as changed. The new revision is random, so that two clones which change apart never
    /// agree on it.
    fn bump_revision(&mut self) {
        self.revision = RandomState::new().hash_one(self.revision);
    }

    /// A sprite to change. Asking for it counts as a change.
    fn entry_mut(&mut self, id: SpriteId) -> Result<&mut Entry> {
        self.bump_revision();
        match self.slots.get_mut(id.index()) {
            Some(Some(entry)) if entry.id == id => Ok(entry),
            _ => Err(Error::StaleId),
        }
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.slots.iter().flatten()
    }

    fn entry(&self, id: SpriteId) -> Option<&Entry> {
        self.slots.get(id.index())?.as_ref().filter(|entry| entry.id == id)
    }
}
