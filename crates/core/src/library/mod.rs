//! A game's art, by name and by id.

pub mod art;
pub mod asset;
pub mod borders;
mod files;
pub mod group;

use std::collections::{BTreeMap, HashMap};
use std::hash::{BuildHasher, RandomState};
use std::ops::Index;

use crate::internal::{AssetExt, unknown_name};
use crate::{Asset, AtlasGroup, Borders, Clip, ColorMap, Error, Result, Warning};

/// A handle to a sprite in a [`Library`]. It stays valid across every bake.
///
/// The id of a removed sprite, or one from another library, draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteId {
    slot: u32,
    generation: u32,
}

impl SpriteId {
    /// For what is drawn with no art from a library.
    pub(crate) const NONE: Self = Self { slot: u32::MAX, generation: 0 };

    /// For a sprite that is not in a library yet.
    pub(crate) fn standing_for(position: usize) -> Self {
        Self { slot: position as u32, generation: 0 }
    }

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
    fingerprint: u64,
    group: String,
    file: Option<String>,
    drawn_scale: f32,
    colors: ColorMap,
    /// Those set in code, which outlast a reload.
    borders: Option<Borders>,
    /// The sprites that show this one's art in other colours.
    variants: Vec<SpriteId>,
}

/// A game's art, by name, in design units. Atlases are baked from it and can always be baked again.
#[derive(Clone, Debug)]
pub struct Library {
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

    /// Adds one sprite, such as a [`Drawing`](crate::Drawing) built in code.
    ///
    /// # Errors
    /// The name is taken.
    pub fn insert(&mut self, name: impl Into<String>, asset: impl Into<Asset>) -> Result<SpriteId> {
        self.insert_into("", name, asset)
    }

    /// The same as [`insert`](Self::insert), into a [group](Self::group).
    ///
    /// # Errors
    /// The name is taken.
    pub fn insert_into(
        &mut self,
        group: &str,
        name: impl Into<String>,
        asset: impl Into<Asset>,
    ) -> Result<SpriteId> {
        let (name, asset) = (name.into(), asset.into());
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
        self.slots[id.index()] = Some(Entry {
            id,
            name,
            fingerprint: asset.fingerprint(),
            asset,
            group: group.to_owned(),
            file: None,
            drawn_scale: 1.0,
            colors: ColorMap::new(),
            borders: None,
            variants: Vec::new(),
        });
        self.touch();
        Ok(id)
    }

    /// Adds a sprite that shows another one's art in other colours, and follows it when it changes.
    ///
    /// # Errors
    /// The name is taken, or the id is stale.
    pub fn insert_recolored(
        &mut self,
        name: impl Into<String>,
        original: SpriteId,
        colors: ColorMap,
    ) -> Result<SpriteId> {
        let Entry { group, asset, drawn_scale, .. } = self.entry(original).ok_or(Error::StaleId)?.clone();
        let id = self.insert_into(&group, name, asset)?;
        self.entry_mut(original)?.variants.push(id);
        self.set_drawn_scale(id, drawn_scale)?;
        self.set_colors(id, colors).map(|()| id)
    }

    /// Gives a sprite other art, under the same id and name.
    ///
    /// # Errors
    /// The id is stale.
    pub fn replace(&mut self, id: SpriteId, asset: impl Into<Asset>) -> Result<()> {
        self.entry(id).ok_or(Error::StaleId)?;
        let asset = asset.into();
        let (print, mut left) = (asset.fingerprint(), vec![id]);
        while let Some(id) = left.pop() {
            if let Ok(entry) = self.entry_mut(id) {
                entry.asset = asset.clone().with_borders(entry.borders.unwrap_or(asset.borders()));
                entry.fingerprint = print;
                left.extend(&entry.variants);
            }
        }
        Ok(())
    }

    /// Says that a sprite is drawn at up to this multiple of its size, so that it is baked that much finer.
    ///
    /// # Errors
    /// The id is stale, or the factor is not a number above 0.
    pub fn set_drawn_scale(&mut self, id: SpriteId, factor: f32) -> Result<()> {
        if !(factor.is_finite() && factor > 0.0) {
            return Err(Error::InvalidScale { scale: factor });
        }
        self.entry_mut(id).map(|entry| entry.drawn_scale = factor)
    }

    /// Makes a sprite a nine-slice, for [`Sprite::panel`](crate::Sprite::panel). It lasts when the art is replaced.
    ///
    /// # Errors
    /// The id is stale.
    pub fn set_borders(&mut self, id: SpriteId, borders: impl Into<Borders>) -> Result<()> {
        let entry = self.entry_mut(id)?;
        entry.asset = entry.asset.clone().with_borders(*entry.borders.insert(borders.into()));
        Ok(())
    }

    /// Bakes a sprite in other colours.
    ///
    /// # Errors
    /// The id is stale.
    pub fn set_colors(&mut self, id: SpriteId, colors: ColorMap) -> Result<()> {
        self.entry_mut(id).map(|entry| entry.colors = colors)
    }

    /// Takes a sprite out, with any clip that shows it. Its texels are freed by the next bake.
    pub fn remove(&mut self, id: SpriteId) -> Option<Asset> {
        let entry = self.slots.get_mut(id.index())?.take_if(|entry| entry.id == id)?;
        self.ids.remove(&entry.name);
        self.clips.retain(|_, clip| clip.frames().iter().all(|frame| frame.sprite != id));
        self.free_slots.push(id.slot);
        self.touch();
        Some(entry.asset)
    }

    /// The id of a sprite. Look it up once and keep it.
    ///
    /// # Errors
    /// No sprite has this name. The error suggests the closest ones.
    pub fn sprite(&self, name: &str) -> Result<SpriteId> {
        self.ids.get(name).copied().ok_or_else(|| unknown_name(name, self.ids.keys().map(String::as_str)))
    }

    /// The ids of several sprites: `let [ship, coin] = library.sprites_named(["ship", "coin"])?`.
    ///
    /// # Errors
    /// As for [`sprite`](Self::sprite).
    pub fn sprites_named<const N: usize>(&self, names: [&str; N]) -> Result<[SpriteId; N]> {
        let mut ids = [SpriteId::NONE; N];
        ids.iter_mut()
            .zip(names)
            .try_for_each(|(id, name)| self.sprite(name).map(|found| *id = found))
            .map(|()| ids)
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
        self.slots.iter().flatten().map(|entry| (entry.id, entry.name.as_str(), &entry.asset))
    }

    /// The warnings of all the files that were added.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// Random, so that two clones which change apart never agree on it.
    fn touch(&mut self) {
        self.revision = RandomState::new().hash_one(self.revision);
    }

    fn entry_mut(&mut self, id: SpriteId) -> Result<&mut Entry> {
        self.touch();
        self.slots
            .get_mut(id.index())
            .and_then(Option::as_mut)
            .filter(|entry| entry.id == id)
            .ok_or(Error::StaleId)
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
