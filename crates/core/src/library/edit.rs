//! Adds, changes and removes single sprites.

use super::puppets::LibraryPuppet;
use super::{Entry, Library};
use crate::internal::AssetExt;
use crate::{Asset, Borders, ColorMap, Error, Result, SpriteId};

impl Library {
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
        let name = name.into();
        let asset = asset.into();
        if self.ids.contains_key(&name) {
            return Err(Error::DuplicateName { name });
        }
        let id = self.allocate_id();
        self.ids.insert(name.clone(), id);
        self.members.entry(group.to_owned()).or_default().slots.insert(id.slot);
        self.slots.insert(Entry {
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
            clips: Vec::new(),
            family: None,
        });
        self.bump_revision();
        Ok(id)
    }

    /// An id with a new generation, for a slot that is empty.
    fn allocate_id(&mut self) -> SpriteId {
        let generation = self.next_generation;
        self.next_generation = generation.wrapping_add(1);
        let free_slot = self.free_slots.pop();
        if let Some(slot) = free_slot {
            return SpriteId { slot, generation };
        }
        let slot = self.slot_count;
        self.slot_count += 1;
        SpriteId { slot, generation }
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
        self.set_colors(id, colors)?;
        Ok(id)
    }

    /// Gives a sprite other art, under the same id and name.
    ///
    /// # Errors
    /// The id is stale.
    pub fn replace(&mut self, id: SpriteId, asset: impl Into<Asset>) -> Result<()> {
        if self.entry(id).is_none() {
            return Err(Error::StaleId);
        }
        let asset = asset.into();
        let fingerprint = asset.fingerprint();
        // The sprite's recoloured variants follow it, and so do theirs.
        let mut pending = vec![id];
        while let Some(id) = pending.pop() {
            // A variant may have been removed since it was made.
            let Ok(entry) = self.entry_mut(id) else { continue };
            let borders = entry.borders.unwrap_or(asset.borders());
            entry.asset = asset.clone().with_borders(borders);
            entry.fingerprint = fingerprint;
            pending.extend(&entry.variants);
        }
        Ok(())
    }

    /// Says that a sprite is drawn at up to this multiple of its size, so that a whole bake, or one ahead of need,
    /// makes it that much finer. `App` and `keep_baked` also find the size by themselves, once the sprite shows.
    ///
    /// # Errors
    /// The id is stale, or the factor is not a number above 0.
    pub fn set_drawn_scale(&mut self, id: SpriteId, factor: f32) -> Result<()> {
        if !(factor.is_finite() && factor > 0.0) {
            return Err(Error::InvalidScale { scale: factor });
        }
        self.entry_mut(id)?.drawn_scale = factor;
        Ok(())
    }

    /// Makes a sprite a nine-slice, for [`Sprite::panel`](crate::Sprite::panel). It lasts when the art is replaced.
    ///
    /// # Errors
    /// The id is stale.
    pub fn set_borders(&mut self, id: SpriteId, borders: impl Into<Borders>) -> Result<()> {
        let entry = self.entry_mut(id)?;
        let borders = borders.into();
        entry.borders = Some(borders);
        entry.asset = entry.asset.clone().with_borders(borders);
        Ok(())
    }

    /// Bakes a sprite in other colours.
    ///
    /// # Errors
    /// The id is stale.
    pub fn set_colors(&mut self, id: SpriteId, colors: ColorMap) -> Result<()> {
        self.entry_mut(id)?.colors = colors;
        Ok(())
    }

    /// Takes a sprite out, with any clip or puppet that shows it. Its texels are freed by the next bake.
    pub fn remove(&mut self, id: SpriteId) -> Option<Asset> {
        let entry = self.slots.remove(id)?;
        self.ids.remove(&entry.name);
        for place in &entry.clips {
            // A reload may have given the name to a clip of other sprites.
            let clip = self.clips.get(&*place.name);
            if clip.is_some_and(|clip| clip.frames().iter().any(|frame| frame.sprite == id)) {
                self.clips.remove(&*place.name);
            }
        }
        if let Some(members) = self.members.get_mut(&entry.group) {
            members.slots.remove(&id.slot);
        }
        for name in entry.family.iter().flat_map(|family| &family.puppets) {
            // The name may since have gone to a puppet of another file.
            let is_of_family = |puppet: &LibraryPuppet| {
                Some(puppet.family) == entry.family.as_ref().map(|family| family.number)
            };
            if self.puppets.get(name).is_some_and(is_of_family) {
                self.puppets.remove(name);
            }
        }
        self.free_slots.push(id.slot);
        self.bump_revision();
        Some(entry.asset)
    }
}
