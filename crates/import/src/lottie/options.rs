//! The options for reading a Lottie file.

use std::ops::Range;
use std::path::Path;

use glam::Vec2;
use spritekiln_core::{Art, Result};
use spritekiln_files::internal::{Links, Source};
use spritekiln_files::{Files, Folder};

use super::Fonts;
use super::timelines::{Request, add_animations};
use crate::animation::{ArtBuilder, Playback};
use crate::linked::load_art;
use crate::puppet::hash_of;

/// How to read an animation.
///
/// It gives a clip with the file's name, and a sprite of the same name for its first frame. In an archive of
/// several animations, each is called by its id instead.
///
/// The pivot is the middle of the composition. Layers named `pivot`, `point…` and `hitbox…` are not drawn: they give
/// each frame its pivot, points and hit shapes.
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Options {
    request: Request,
    playback: Playback,
    files: Files,
    file_name: Option<String>,
}

impl Options {
    /// Every frame, at the file's own frame rate.
    pub fn new() -> Self {
        Self::default()
    }

    /// Takes only these animations of an archive.
    pub fn only(mut self, names: impl IntoIterator<Item = impl Into<String>>) -> Self {
        self.request.only = Some(names.into_iter().map(Into::into).collect());
        self
    }

    /// Takes only these frames of play, where 0 is the first. Past its end, the animation loops.
    /// The numbers need not be whole.
    pub fn frames(mut self, frames: Range<impl Into<f64>>) -> Self {
        self.playback.frames = Some(frames.start.into() as f32..frames.end.into() as f32);
        self
    }

    /// Takes this many frames for each second of play. The clip keeps its speed.
    pub fn frame_rate(mut self, frames_per_second: f32) -> Self {
        self.playback.rate = Some(frames_per_second);
        self
    }

    /// Puts the pivot at a share of the composition: `[0.5, 1.0]` is the middle of its lower edge.
    /// It takes the place of a `pivot` layer.
    pub fn anchor(mut self, share: impl Into<Vec2>) -> Self {
        self.request.anchor = Some(share.into()).filter(|share| share.is_finite());
        self
    }

    /// Scales the composition to the largest size that fits this one, in design units. It keeps its proportions.
    pub fn size(mut self, size: impl Into<Vec2>) -> Self {
        self.request.size = Some(size.into());
        self
    }

    /// Gives a `Puppet` in the place of each clip: parts that are baked once, and a timeline that poses them.
    /// It moves smoothly between frames, and only its live parts follow the frame rate.
    pub fn puppets(mut self) -> Self {
        self.playback.as_puppets = true;
        self
    }

    /// Draws layers named `pivot`, `point…` and `hitbox…` like any others, as a Lottie player does.
    pub fn ignore_names(mut self) -> Self {
        self.request.ignores_names = true;
        self
    }

    /// Applies one of a dotLottie's themes, by its id. By default each animation has the theme that its manifest
    /// starts it with, if any.
    pub fn theme(mut self, id: impl Into<String>) -> Self {
        self.request.theme = Some(id.into());
        self
    }

    /// Sets the fonts for text whose glyphs the file does not hold. By default [`load`](Self::load) has the
    /// system's, and the others have none.
    pub fn fonts(mut self, fonts: Fonts) -> Self {
        self.request.fonts = Some(fonts);
        self
    }

    /// Gives [`parse`](Self::parse) the images that the animation links to.
    pub fn files(mut self, files: Files) -> Self {
        self.files = files;
        self
    }

    /// Sets what the file is called in messages, and so the name of the clip. By default that is its path,
    /// or `lottie` for bytes.
    pub fn file_name(mut self, name: impl Into<String>) -> Self {
        self.file_name = Some(name.into());
        self
    }

    /// Reads bytes or text. It touches no disk; see [`files`](Self::files).
    ///
    /// # Errors
    /// As for [`load`](super::load), or it lacks a name or a theme that was asked for.
    pub fn parse(&self, bytes: impl AsRef<[u8]>) -> Result<Art> {
        let file_name = self.file_name.as_deref().unwrap_or("lottie");
        self.read(Source::of(file_name, bytes.as_ref(), Links::in_memory(&self.files))?)
    }

    /// Reads a file, and the images that it links to.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse).
    pub fn load(&self, path: impl AsRef<Path>) -> Result<Art> {
        load_art(&Links::anywhere(), path.as_ref(), self.file_name.as_deref(), |source| self.read(source))
    }

    /// Reads a file in a folder, and nothing outside that folder.
    ///
    /// # Errors
    /// As for [`parse`](Self::parse), or the file is not in the folder.
    pub fn load_confined(&self, folder: &Folder, path: impl AsRef<Path>) -> Result<Art> {
        load_art(&Links::confined(folder), path.as_ref(), self.file_name.as_deref(), |source| {
            self.read(source)
        })
    }

    fn read(&self, source: Source<'_>) -> Result<Art> {
        let mut builder = ArtBuilder::new(&source.file, &self.playback)?;
        let links = add_animations(&source, &self.request, &mut builder)?;
        builder.finish(|| hash_of((&source.bytes, links, self.request.ignores_names, &self.request.theme)))
    }
}
