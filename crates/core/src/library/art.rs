//! The sprites, clips, puppets and warnings of one file, before they join a library.

use std::collections::HashMap;
use std::ops::Range;
use std::path::PathBuf;

use super::puppets::ArtPuppet;
use crate::internal::{WarningExt, unknown_name};
use crate::{Asset, Clip, Error, Result, SpriteId, Warning};

/// What was read from one file, ready for [`Library::add`](crate::Library::add).
#[derive(Clone, Debug)]
pub struct Art {
    pub(crate) file: String,
    pub(crate) assets: Vec<(String, Asset)>,
    /// The sprites have no ids yet, so each frame holds a placeholder whose index is a position in `assets`.
    pub(crate) clips: Vec<(String, Clip)>,
    pub(crate) puppets: Vec<(String, ArtPuppet)>,
    /// The frames of each live part, as clips that hold placeholders too.
    pub(crate) live_parts: Vec<Clip>,
    pub(crate) warnings: Vec<Warning>,
    /// Only the art of a pack has any.
    pub(crate) sections: Vec<Section>,
    linked_files: Vec<PathBuf>,
}

/// The sprites and the puppets that came from one of a pack's source files.
#[derive(Clone, Debug)]
pub(crate) struct Section {
    /// Its puppets count the positions of their parts from the start of this range.
    pub sprites: Range<usize>,
    pub puppets: Range<usize>,
    pub group: Option<String>,
}

impl Art {
    /// Empty art. Messages call it `file`.
    pub fn new(file: impl Into<String>) -> Self {
        Self {
            file: file.into(),
            assets: Vec::new(),
            clips: Vec::new(),
            puppets: Vec::new(),
            live_parts: Vec::new(),
            warnings: Vec::new(),
            sections: Vec::new(),
            linked_files: Vec::new(),
        }
    }

    /// Adds a sprite.
    pub fn push(&mut self, name: impl Into<String>, asset: impl Into<Asset>) {
        self.assets.push((name.into(), asset.into()));
    }

    /// Adds a clip of sprites that were pushed before, each with the seconds that it shows for.
    ///
    /// # Errors
    /// A frame names no sprite, a time is negative, or the clip lasts no time at all.
    pub fn push_clip<'a>(
        &mut self,
        name: impl Into<String>,
        frames: impl IntoIterator<Item = (&'a str, f32)>,
    ) -> Result<()> {
        let positions: HashMap<&str, usize> = self.sprites().map(|(name, _)| name).zip(0..).collect();
        let mut located = Vec::new();
        for (sprite, seconds) in frames {
            let Some(&position) = positions.get(sprite) else {
                return Err(unknown_name(sprite, positions.keys().copied()));
            };
            located.push((position, seconds));
        }
        self.add_clip(name.into(), located, |clip| clip)
    }

    /// Adds a warning about one element.
    pub fn warn(&mut self, element: impl Into<String>, cause: impl Into<String>) {
        self.warnings.push(Warning::new(&self.file, element, cause));
    }

    /// Notes another file that this art was made from, so that a `Reloader` watches it too.
    pub fn link_file(&mut self, path: impl Into<PathBuf>) {
        self.linked_files.push(path.into());
    }

    /// The other files on a disk that were read or looked for, such as a sheet's image.
    pub fn linked_files(&self) -> &[PathBuf] {
        &self.linked_files
    }

    /// Puts `prefix` before every name, so that files which use the same names can share a library.
    #[must_use]
    pub fn prefixed(mut self, prefix: &str) -> Self {
        for (name, _) in &mut self.assets {
            name.insert_str(0, prefix);
        }
        for (name, _) in &mut self.clips {
            name.insert_str(0, prefix);
        }
        for (name, _) in &mut self.puppets {
            name.insert_str(0, prefix);
        }
        self
    }

    /// The sprites and their names, in the file's order.
    pub fn sprites(&self) -> impl ExactSizeIterator<Item = (&str, &Asset)> {
        self.assets.iter().map(|(name, asset)| (name.as_str(), asset))
    }

    /// What could not be read as the artist meant it.
    pub fn warnings(&self) -> &[Warning] {
        &self.warnings
    }

    /// The section of all that follows the last one. In the art of any file but a pack, that is everything.
    pub(crate) fn remainder(&self) -> Section {
        let (sprites, puppets) =
            self.sections.last().map_or((0, 0), |last| (last.sprites.end, last.puppets.end));
        Section { sprites: sprites..self.assets.len(), puppets: puppets..self.puppets.len(), group: None }
    }
}

/// What importers do to an [`Art`] and games cannot.
pub trait ArtExt {
    /// Adds a clip whose frames are positions in [`Art::sprites`], with what `finish` makes of it.
    ///
    /// # Errors
    /// A time is negative, or the clip lasts no time at all.
    fn add_clip(
        &mut self,
        name: String,
        frames: Vec<(usize, f32)>,
        finish: impl FnOnce(Clip) -> Clip,
    ) -> Result<()>;

    /// Adds a puppet.
    fn add_puppet(&mut self, name: String, puppet: ArtPuppet);

    /// Says in which order the sprites of a live part show, by their positions, so that each is baked in time.
    fn add_live_part(&mut self, frames: impl IntoIterator<Item = usize>);

    /// The warnings, to add to.
    fn warnings_mut(&mut self) -> &mut Vec<Warning>;

    /// What messages call it.
    fn file(&self) -> &str;

    /// The clips. The index of each frame's sprite is a position in [`Art::sprites`].
    fn clips(&self) -> &[(String, Clip)];

    /// The puppets.
    fn puppets(&self) -> &[(String, ArtPuppet)];

    /// The frames of each live part, as clips of the same kind.
    fn live_parts(&self) -> &[Clip];

    /// Adds the art of one of a pack's source files. With a group, it joins that one in a library.
    fn append_section(&mut self, section: Art, group: Option<String>);

    /// Whether it is the art of a pack.
    fn has_sections(&self) -> bool;
}

#[doc(hidden)]
impl ArtExt for Art {
    fn add_clip(
        &mut self,
        name: String,
        frames: Vec<(usize, f32)>,
        finish: impl FnOnce(Clip) -> Clip,
    ) -> Result<()> {
        let frames = frames.into_iter().map(|(position, seconds)| (SpriteId::placeholder(position), seconds));
        let clip = Clip::new(frames).map_err(|error| Error::file(&self.file, Some(&name), error))?;
        self.clips.push((name, finish(clip)));
        Ok(())
    }

    fn add_puppet(&mut self, name: String, puppet: ArtPuppet) {
        self.puppets.push((name, puppet));
    }

    fn add_live_part(&mut self, frames: impl IntoIterator<Item = usize>) {
        // Only the order matters, so any rate will do.
        self.live_parts.extend(Clip::from_sprites(frames.into_iter().map(SpriteId::placeholder), 1.0));
    }

    fn warnings_mut(&mut self) -> &mut Vec<Warning> {
        &mut self.warnings
    }

    fn file(&self) -> &str {
        &self.file
    }

    fn clips(&self) -> &[(String, Clip)] {
        &self.clips
    }

    fn puppets(&self) -> &[(String, ArtPuppet)] {
        &self.puppets
    }

    fn live_parts(&self) -> &[Clip] {
        &self.live_parts
    }

    fn append_section(&mut self, section: Art, group: Option<String>) {
        let first_sprite = self.assets.len();
        let moved = |clip: &Clip| {
            clip.edited(|frames| {
                for frame in frames {
                    frame.sprite = SpriteId::placeholder(first_sprite + frame.sprite.index());
                }
            })
        };
        self.assets.extend(section.assets);
        self.clips.extend(section.clips.into_iter().map(|(name, clip)| (name, moved(&clip))));
        self.live_parts.extend(section.live_parts.iter().map(moved));
        self.puppets.extend(section.puppets);
        self.warnings.extend(section.warnings);
        self.sections.push(Section { group, ..self.remainder() });
    }

    fn has_sections(&self) -> bool {
        !self.sections.is_empty()
    }
}
