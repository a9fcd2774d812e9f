//! A game's art, by name and by id. This file holds the library's data, and the modules hold its methods.

pub mod art;
pub mod asset;
pub mod borders;
mod edit;
pub mod files;
pub mod group;
mod lookup;
pub mod puppets;
mod slots;
pub mod snapshot;
pub mod sprite_id;

use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::sync::Arc;

use self::puppets::LibraryPuppet;
use self::slots::Slots;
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
    /// The clips of the library that show the sprite, or once did.
    clips: Vec<PlaceInClip>,
    /// The family of the puppets that it is a part of.
    family: Option<Arc<Family>>,
}

/// The puppets of one file, which share their parts.
#[derive(Debug)]
struct Family {
    /// No other family has it.
    number: u64,
    /// The puppets' names.
    puppets: Vec<String>,
}

#[derive(Clone, Debug, Default)]
struct GroupMembers {
    /// The slots of its sprites.
    slots: BTreeSet<u32>,
    /// The names of the puppets that were added to it. Some may have gone, or now be another group's.
    puppets: BTreeSet<String>,
}

/// Where a clip first shows a sprite.
#[derive(Clone, Debug)]
struct PlaceInClip {
    name: Arc<str>,
    clip: Clip,
    position: usize,
}

/// A game's art, by name, in design units. Atlases are baked from it and can always be baked again.
#[derive(Clone, Debug)]
pub struct Library {
    slots: Slots,
    /// The number of slots that have ever held a sprite.
    slot_count: u32,
    free_slots: Vec<u32>,
    ids: HashMap<String, SpriteId>,
    clips: BTreeMap<String, Clip>,
    puppets: BTreeMap<String, LibraryPuppet>,
    groups: Arc<HashMap<String, AtlasGroup>>,
    /// What each group holds, so that removing one does not look at all the others.
    members: HashMap<String, GroupMembers>,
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
            slots: Slots::default(),
            slot_count: 0,
            free_slots: Vec::new(),
            ids: HashMap::new(),
            clips: BTreeMap::new(),
            puppets: BTreeMap::new(),
            groups: Arc::default(),
            members: HashMap::new(),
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
        self.slots.get_mut(id).ok_or(Error::StaleId)
    }

    fn entries(&self) -> impl Iterator<Item = &Entry> {
        self.slots.iter().map(Arc::as_ref)
    }

    fn entry(&self, id: SpriteId) -> Option<&Entry> {
        self.slots.get(id).map(Arc::as_ref)
    }
}
