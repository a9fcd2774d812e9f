use std::collections::{BTreeMap, HashMap, HashSet};
use std::hash::{BuildHasher, RandomState};
use std::ops::Index;

use crate::{Art, Asset, Clip, ClipFrame, Error, Result, Warning, unknown_name};

/// A handle to a sprite in a [`Library`]. It stays valid across every bake.
///
/// The id of a removed sprite, or one from another library, draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteId {
    slot: u32,
    generation: u32,
}

impl SpriteId {
    /// A small number that no other sprite in the library has at the same time, for lookup tables.
    #[inline]
    pub fn index(self) -> usize {
        self.slot as usize
    }
}

#[derive(Clone, Debug)]
struct Entry {
    id: SpriteId,
    name: String,
    asset: Asset,
}

/// A game's art, by name, in design units. Atlases are baked from it and can always be baked again.
#[derive(Clone, Debug)]
pub struct Library {
    slots: Vec<Option<Entry>>,
    free_slots: Vec<u32>,
    ids: HashMap<String, SpriteId>,
    clips: BTreeMap<String, Clip>,
    next_generation: u32,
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
            // A random start keeps the ids of two libraries apart.
            next_generation: RandomState::new().hash_one(()) as u32,
            warnings: Vec::new(),
        }
    }

    /// Adds all the sprites and clips of a file, and keeps its warnings.
    ///
    /// # Errors
    /// One of its names is taken. Nothing is added then; see [`Art::prefixed`].
    pub fn add(&mut self, art: Art) -> Result<()> {
        let mut seen = HashSet::new();
        if let Some((name, _)) =
            art.sprites().find(|(name, _)| self.ids.contains_key(*name) || !seen.insert(*name))
        {
            return Err(Error::file(&art.file, Some(name), "the library already holds this name"));
        }
        if let Some((name, _)) = art.clips.iter().find(|(name, _)| self.clips.contains_key(name)) {
            return Err(Error::file(&art.file, Some(name), "the library already holds a clip of this name"));
        }
        let inserted = art.assets.into_iter().map(|(name, asset)| self.insert(name, asset));
        let ids: Vec<SpriteId> = inserted.collect::<Result<_>>()?;
        for (name, frames) in art.clips {
            let frames = frames.into_iter().map(|(index, seconds)| ClipFrame { sprite: ids[index], seconds });
            self.clips.insert(name, Clip::new(frames.collect()));
        }
        self.warnings.extend(art.warnings);
        Ok(())
    }

    /// Adds one sprite, such as a [`Drawing`](crate::Drawing) built in code.
    ///
    /// # Errors
    /// The name is taken.
    pub fn insert(&mut self, name: impl Into<String>, asset: impl Into<Asset>) -> Result<SpriteId> {
        let name = name.into();
        if self.ids.contains_key(&name) {
            return Err(Error::DuplicateName { name });
        }
        let slot = self.free_slots.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        let id = SpriteId { slot, generation: self.next_generation };
        self.next_generation = self.next_generation.wrapping_add(1);
        self.ids.insert(name.clone(), id);
        self.slots[id.index()] = Some(Entry { id, name, asset: asset.into() });
        Ok(id)
    }

    /// Takes a sprite out. Its texels are freed by the next bake.
    pub fn remove(&mut self, id: SpriteId) -> Option<Asset> {
        let entry = self.slots.get_mut(id.index())?.take_if(|entry| entry.id == id)?;
        self.ids.remove(&entry.name);
        self.free_slots.push(id.slot);
        Some(entry.asset)
    }

    /// The id of a sprite. Look it up once and keep it.
    ///
    /// # Errors
    /// No sprite has this name. The error suggests the closest ones.
    pub fn sprite(&self, name: &str) -> Result<SpriteId> {
        self.ids.get(name).copied().ok_or_else(|| unknown_name(name, self.ids.keys().map(String::as_str)))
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
        self.slots.iter().flatten().map(|entry| (entry.id, entry.name.as_str(), &entry.asset))
    }

    /// The warnings of all the files that were added.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    fn entry(&self, id: SpriteId) -> Option<&Entry> {
        self.slots.get(id.index())?.as_ref().filter(|entry| entry.id == id)
    }
}

impl Index<SpriteId> for Library {
    type Output = Asset;

    fn index(&self, id: SpriteId) -> &Asset {
        self.get(id).expect("the sprite was removed, or belongs to another library")
    }
}
