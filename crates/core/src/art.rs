use std::fmt;

use crate::{Asset, Error, Result, unknown_name};

/// Something in a file that was left out or guessed at. The rest of the file still loads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Warning {
    /// The file's path, or the name given to its bytes.
    pub file: String,
    /// The part concerned.
    pub element: String,
    /// What is wrong, and what was done instead.
    pub cause: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}: {}", self.file, self.element, self.cause)
    }
}

/// What was read from one file, ready for [`Library::add`](crate::Library::add).
#[derive(Clone, Debug)]
pub struct Art {
    pub(crate) file: String,
    pub(crate) assets: Vec<(String, Asset)>,
    /// Each frame is a position in `assets`, and its seconds.
    pub(crate) clips: Vec<(String, Vec<(usize, f32)>)>,
    pub(crate) warnings: Vec<Warning>,
}

impl Art {
    /// Empty art. Messages call it `file`.
    pub fn new(file: impl Into<String>) -> Self {
        Self { file: file.into(), assets: Vec::new(), clips: Vec::new(), warnings: Vec::new() }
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
        let (name, names) = (name.into(), || self.sprites().map(|(name, _)| name));
        let locate = |(frame, seconds): (&str, f32)| {
            Ok((
                names().position(|other| other == frame).ok_or_else(|| unknown_name(frame, names()))?,
                seconds,
            ))
        };
        let frames: Vec<(usize, f32)> = frames.into_iter().map(locate).collect::<Result<_>>()?;
        let total: f32 = frames.iter().map(|(_, seconds)| seconds).sum();
        if !total.is_normal() || frames.iter().any(|(_, seconds)| *seconds < 0.0) {
            return Err(Error::file(&self.file, Some(&name), "a clip must last a finite time above 0"));
        }
        self.clips.push((name, frames));
        Ok(())
    }

    /// Adds a warning about one element.
    pub fn warn(&mut self, element: impl Into<String>, cause: impl Into<String>) {
        self.warnings.push(Warning { file: self.file.clone(), element: element.into(), cause: cause.into() });
    }

    /// Puts `prefix` before every name, so that files which use the same names can share a library.
    #[must_use]
    pub fn prefixed(mut self, prefix: &str) -> Self {
        let clip_names = self.clips.iter_mut().map(|(name, _)| name);
        for name in self.assets.iter_mut().map(|(name, _)| name).chain(clip_names) {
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
}
