//! Adds and renews the art of whole files.

use std::collections::HashSet;
use std::sync::Arc;

use super::{Entry, Library, PlaceInClip};
use crate::{Art, Clip, Error, Result, SpriteId};

impl Library {
    /// Adds all the sprites and clips of a file, and keeps its warnings.
    ///
    /// # Errors
    /// One of its names is taken. Nothing is added then; see [`Art::prefixed`].
    pub fn add(&mut self, art: Art) -> Result<()> {
        self.add_to("", art)
    }

    /// The same as [`add`](Self::add), into a [group](Self::group).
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
    ///
    /// # Errors
    /// A name belongs to art from elsewhere. Nothing changes then.
    pub fn reload(&mut self, mut art: Art) -> Result<()> {
        self.check_names(&art, Some(&art.file))?;
        let names: HashSet<String> = art.sprites().map(|(name, _)| name.to_owned()).collect();
        let old_entries: Vec<&Entry> =
            self.entries().filter(|entry| entry.file.as_ref() == Some(&art.file)).collect();
        for entry in &old_entries {
            if !names.contains(&entry.name) {
                art.warn(&entry.name, "it has left the file, so its last art stays");
            }
        }
        let group = old_entries.first().map(|entry| entry.group.clone()).unwrap_or_default();
        self.warnings.retain(|warning| warning.file != art.file);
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
        Ok(())
    }

    /// Whether a sprite keeps its name from new art. It gives way only to a reload of its own file.
    fn keeps_name(&self, id: SpriteId, reloaded_file: Option<&str>) -> bool {
        let Some(file) = reloaded_file else { return true };
        self.entry(id).is_some_and(|entry| entry.file.as_deref() != Some(file))
    }

    /// Takes in art whose names have been checked. A sprite whose name is here already keeps its id.
    fn merge(&mut self, group: &str, art: Art) -> Result<()> {
        let mut ids = Vec::new();
        for (name, asset) in art.assets {
            let id = match self.find(&name) {
                Some(id) => {
                    self.replace(id, asset)?;
                    id
                }
                None => self.insert_into(group, name, asset)?,
            };
            self.entry_mut(id)?.file = Some(art.file.clone());
            ids.push(id);
        }
        for (name, clip) in art.clips {
            // The frames hold placeholders, whose indices are positions among the file's sprites.
            let clip = clip.edited(|frames| {
                for frame in frames {
                    frame.sprite = ids[frame.sprite.index()];
                }
            });
            self.note_places_in_clip(name.as_str().into(), &clip)?;
            self.clips.insert(name, clip);
        }
        self.warnings.extend(art.warnings);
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
