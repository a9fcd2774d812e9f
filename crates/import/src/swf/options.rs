//! The options for reading a SWF or a SWC.

use std::ops::Range;
use std::path::Path;
use std::sync::Arc;

use spritekiln_core::{Art, Result};
use spritekiln_files::Folder;
use spritekiln_files::internal::{Links, Source};

use super::read::read_movie;
use super::selection::{Selection, add_selection};
use crate::animation::{ArtBuilder, Playback};
use crate::puppet::hash_of;

/// How to read a movie.
///
/// By default it gives each exported symbol, the named children of those (`Hero.arm`) and of the main
/// timeline (`arm`), and the main timeline under the file's name. Each is a sprite, whose pivot is its
/// registration point. One that moves is also a clip of the same name, and the sprite is its first frame.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    selection: Selection,
    playback: Playback,
    file_name: Option<String>,
}

impl Options {
    /// All that has a name, at the file's own frame rate.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only these: names, paths of children such as `Hero.arm.hand`, or the ids of symbols, such as
    /// `12`.
    pub fn only(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.selection = Selection::Only(names.into_iter().map(Into::into).collect());
        self
    }

    /// Takes every symbol, shape and bitmap. One with no name is called by its id.
    pub fn all_symbols(mut self) -> Self {
        self.selection = Selection::All;
        self
    }

    /// Takes the main timeline as a player shows it: cut to the stage, on the stage's colour, with the
    /// pivot at the top left.
    pub fn stage(mut self) -> Self {
        self.selection = Selection::Stage;
        self
    }

    /// Takes only these frames of play, where 0 is the first. Past its end, a timeline loops.
    pub fn frames(mut self, frames: Range<u32>) -> Self {
        self.playback.frames = Some(frames.start as f32..frames.end as f32);
        self
    }

    /// Takes this many frames for each second of play. Clips keep their speed.
    pub fn frame_rate(mut self, frames_per_second: f32) -> Self {
        self.playback.rate = Some(frames_per_second);
        self
    }

    /// Gives a `Puppet` in the place of each clip: parts that are baked once, and a timeline that poses them.
    /// A symbol that does not move gives a puppet as well as its sprite.
    pub fn puppets(mut self) -> Self {
        self.playback.as_puppets = true;
        self
    }

    /// Sets what the file is called in messages, and so the name of its main timeline. By default that is
    /// its path, or `swf` for bytes.
    pub fn file_name(mut self, name: impl Into<String>) -> Self {
        self.file_name = Some(name.into());
        self
    }

    /// Reads bytes.
    ///
    /// # Errors
    /// As for [`load`](super::load), or it lacks a name that was asked for.
    pub fn parse(&self, bytes: impl AsRef<[u8]>) -> Result<Art> {
        let file_name = self.file_name.as_deref().unwrap_or("swf");
        self.read(Source::of(file_name, bytes.as_ref(), Links::default())?)
    }

    /// Reads a file.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse).
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Art> {
        self.read(Links::anywhere().source(path.as_ref(), self.file_name.as_deref())?)
    }

    /// Reads a file in a folder, and nothing outside that folder.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse), or the file is not in the folder.
    pub fn load_confined(&self, folder: &Folder, path: impl AsRef<Path>) -> Result<Art> {
        self.read(Links::confined(folder).source(path.as_ref(), self.file_name.as_deref())?)
    }

    fn read(&self, source: Source<'_>) -> Result<Art> {
        let mut builder = ArtBuilder::new(&source.file, &self.playback)?;
        let movie = read_movie(&source.bytes, &mut builder)?;
        add_selection(&Arc::new(movie), &self.selection, &mut builder)?;
        builder.finish(|| hash_of(&source.bytes))
    }
}
