//! Adds and renews the art of whole files.

use std::collections::HashSet;

use super::Library;
use crate::{Art, ClipFrame, Error, Result, SpriteId};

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
        let (file, names) =
            (art.file.clone(), art.sprites().map(|(name, _)| name.to_owned()).collect::<HashSet<String>>());
        let mut group = None;
        for entry in self.slots.iter().flatten().filter(|entry| entry.file.as_ref() == Some(&file)) {
            group.get_or_insert_with(|| entry.group.clone());
            if !names.contains(&entry.name) {
                art.warn(&entry.name, "it has left the file, so its last art stays");
            }
        }
        self.warnings.retain(|warning| warning.file != file);
        self.merge(&group.unwrap_or_default(), art)
    }

    /// Names that came from the file `own` may be used again.
    fn check_names(&self, art: &Art, own: Option<&String>) -> Result<()> {
        let is_foreign =
            |id: SpriteId| own.is_none() || self.entry(id).is_some_and(|entry| entry.file.as_ref() != own);
        let mut seen = HashSet::new();
        let sprite = art
            .sprites()
            .map(|(name, _)| name)
            .find(|name| !seen.insert(*name) || self.ids.get(*name).copied().is_some_and(is_foreign));
        let mut clips = art.clips.iter().map(|(name, _)| name.as_str());
        let clip =
            clips.find(|name| self.clips.get(*name).is_some_and(|clip| is_foreign(clip.frames()[0].sprite)));
        sprite.or(clip).map_or(Ok(()), |name| {
            Err(Error::file(&art.file, Some(name), "the library already holds this name"))
        })
    }

    fn merge(&mut self, group: &str, art: Art) -> Result<()> {
        let mut ids = Vec::new();
        for (name, asset) in art.assets {
            let id = match self.ids.get(&name).copied() {
                Some(id) => self.replace(id, asset).map(|()| id)?,
                None => self.insert_into(group, name, asset)?,
            };
            self.entry_mut(id)?.file = Some(art.file.clone());
            ids.push(id);
        }
        for (name, clip) in art.clips {
            let resolve = |frame: &mut ClipFrame| frame.sprite = ids[frame.sprite.index()];
            self.clips.insert(name, clip.edited(|frames| frames.iter_mut().for_each(resolve)));
        }
        self.warnings.extend(art.warnings);
        Ok(())
    }
}
