//! Adds and renews the art of whole files.

use std::collections::HashSet;
use std::sync::Arc;

use super::puppets::{ArtPuppet, LibraryPuppet};
use super::{Entry, Family, Library, PlaceInClip};
use crate::internal::AssetExt;
use crate::{Art, Asset, Clip, Error, Result, SpriteId};

impl Library {
    /// Adds all the sprites, clips and puppets of a file, and keeps its warnings.
    ///
    /// # Errors
    /// One of its names is taken. Nothing is added then; see [`Art::prefixed`].
    pub fn add(&mut self, art: Art) -> Result<()> {
        self.add_to("", art)
    }

    /// The same as [`add`](Self::add), into a [group](Self::group). Art that was packed in a group joins that one.
    ///
    /// # Errors
    /// One of its names is taken. Nothing is added then.
    pub fn add_to(&mut self, group: &str, art: Art) -> Result<()> {
        self.check_names(&art, None)?;
        self.merge(group, art)
    }

    /// Takes in a newer version of a file. Its sprites keep their ids and their settings.
    ///
    /// New sprites join the group of the others. One that has left the file keeps its art, with a warning.
    /// Look its puppets up again afterwards, since their parts may have changed.
    ///
    /// # Errors
    /// A name belongs to art from elsewhere. Nothing changes then.
    pub fn reload(&mut self, mut art: Art) -> Result<()> {
        self.check_names(&art, Some(&art.file))?;
        let names: HashSet<String> = art.sprites().map(|(name, _)| name.to_owned()).collect();
        let old_entries: Vec<&Entry> =
            self.entries().filter(|entry| entry.file.as_ref() == Some(&art.file)).collect();
        let mut old_parts = Vec::new();
        for entry in old_entries.iter().filter(|entry| !names.contains(&entry.name)) {
            if entry.family.is_some() {
                old_parts.push(entry.id);
            } else {
                art.warn(&entry.name, "it has left the file, so its last art stays");
            }
        }
        let packed_groups: HashSet<&String> =
            art.sections.iter().flat_map(|section| &section.group).collect();
        let mut old_groups = old_entries.iter().map(|entry| &entry.group);
        let group = old_groups.find(|group| !packed_groups.contains(group)).cloned().unwrap_or_default();
        self.warnings.retain(|warning| warning.file != art.file);
        self.puppets.retain(|_, puppet| puppet.file != art.file);
        for part in old_parts {
            self.remove(part);
        }
        self.merge(&group, art)
    }

    /// Fails if a name in the art is taken. The names that came from `reloaded_file` may be used again.
    fn check_names(&self, art: &Art, reloaded_file: Option<&str>) -> Result<()> {
        let name_taken =
            |name: &str| Error::file(&art.file, Some(name), "the library already holds this name");
        let mut seen = HashSet::new();
        for (name, _) in art.sprites() {
            let is_repeated = !seen.insert(name);
            if is_repeated || self.find(name).is_some_and(|id| self.keeps_name(id, reloaded_file)) {
                return Err(name_taken(name));
            }
        }
        for (name, _) in &art.clips {
            let Some(clip) = self.clips.get(name) else { continue };
            // A clip does not record its file, but its first sprite does.
            if self.keeps_name(clip.frames()[0].sprite, reloaded_file) {
                return Err(name_taken(name));
            }
        }
        for (name, _) in &art.puppets {
            if self.puppets.get(name).is_some_and(|puppet| Some(puppet.file.as_str()) != reloaded_file) {
                return Err(name_taken(name));
            }
        }
        Ok(())
    }

    /// Whether a sprite keeps its name from new art. It gives way only to a reload of its own file.
    fn keeps_name(&self, id: SpriteId, reloaded_file: Option<&str>) -> bool {
        let Some(file) = reloaded_file else { return true };
        self.entry(id).is_some_and(|entry| entry.file.as_deref() != Some(file))
    }

    /// Takes in art whose names have been checked. A sprite whose name is here already keeps its id.
    fn merge(&mut self, group: &str, mut art: Art) -> Result<()> {
        art.sections.push(art.remainder());
        let mut assets = art.assets.into_iter();
        let mut puppets = art.puppets.into_iter();
        let mut ids = Vec::new();
        for section in art.sections {
            let group = section.group.as_deref().unwrap_or(group);
            for (name, asset) in assets.by_ref().take(section.sprites.len()) {
                ids.push(self.merge_sprite(name, asset, &art.file, group)?);
            }
            let own_puppets = puppets.by_ref().take(section.puppets.len()).collect();
            self.merge_puppets(own_puppets, &art.file, group, &ids[section.sprites])?;
        }
        for (name, clip) in art.clips {
            let clip = with_ids(&clip, &ids);
            self.note_places_in_clip(name.as_str().into(), &clip)?;
            self.clips.insert(name, clip);
        }
        for frames in &art.live_parts {
            // A live part's clip is not listed, so it has no name.
            self.note_places_in_clip("".into(), &with_ids(frames, &ids))?;
        }
        self.warnings.extend(art.warnings);
        Ok(())
    }

    fn merge_sprite(&mut self, name: String, asset: Asset, file: &str, group: &str) -> Result<SpriteId> {
        let id = match self.find(&name) {
            Some(id) => {
                self.replace(id, asset)?;
                id
            }
            None => self.insert_into(group, name, asset)?,
        };
        self.entry_mut(id)?.file = Some(file.to_owned());
        Ok(id)
    }

    /// `ids` are those of the file's sprites.
    fn merge_puppets(
        &mut self,
        puppets: Vec<(String, ArtPuppet)>,
        file: &str,
        group: &str,
        ids: &[SpriteId],
    ) -> Result<()> {
        if puppets.is_empty() {
            return Ok(());
        }
        let names: Vec<String> = puppets.iter().map(|(name, _)| name.clone()).collect();
        self.members.entry(group.to_owned()).or_default().puppets.extend(names.iter().cloned());
        // A revision is random, so it serves as a number that no other family has.
        let family = Arc::new(Family { number: self.revision, puppets: names });
        let mut sprites = Vec::with_capacity(ids.len());
        for &id in ids {
            let entry = self.entry_mut(id)?;
            entry.family = entry.asset.part().map(|_| family.clone());
            sprites.push((id, entry.asset.drawing().clone()));
        }
        let sprites: Arc<[_]> = sprites.into();
        for (name, puppet) in puppets {
            let stored = LibraryPuppet {
                puppet,
                group: group.to_owned(),
                sprites: sprites.clone(),
                file: file.to_owned(),
                family: family.number,
            };
            self.puppets.insert(name, stored);
        }
        Ok(())
    }

    /// Tells each sprite of a clip where it first shows, so that the frames after it can be baked in time.
    fn note_places_in_clip(&mut self, name: Arc<str>, clip: &Clip) -> Result<()> {
        // Going backwards leaves the first position of a sprite that shows twice.
        for (position, frame) in clip.frames().iter().enumerate().rev() {
            let places = &mut self.entry_mut(frame.sprite)?.clips;
            places.retain(|place| place.name != name);
            places.push(PlaceInClip { name: name.clone(), clip: clip.clone(), position });
        }
        Ok(())
    }
}

/// Whether the library has none of the art's names, so that it can be added.
pub fn has_free_names(art: &Art, library: &Library) -> bool {
    library.check_names(art, None).is_ok()
}

/// Puts ids in the place of a clip's placeholders, whose indices are positions among a file's sprites.
fn with_ids(clip: &Clip, ids: &[SpriteId]) -> Clip {
    clip.edited(|frames| {
        for frame in frames {
            frame.sprite = ids[frame.sprite.index()];
        }
    })
}
