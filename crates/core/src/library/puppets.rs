//! Keeps the puppets of files. Their timelines are opaque here, since the crate that plays them is above this one.

use std::any::Any;
use std::sync::Arc;

use super::Library;
use crate::internal::unknown_name;
use crate::{Clip, Drawing, Result, SpriteId};

/// A puppet of a file, before the file joins a library.
#[derive(Clone, Debug)]
pub struct ArtPuppet {
    /// It names each part's art by a position among the file's sprites.
    pub timeline: Arc<dyn Any + Send + Sync>,
    /// A [numbered](crate::internal::NumberedClip) clip of the timeline's frames.
    pub clip: Clip,
}

/// A puppet of a library.
#[derive(Clone, Debug)]
pub struct LibraryPuppet {
    /// The puppet as its file gave it.
    pub puppet: ArtPuppet,
    /// All the sprites of that file, in its order.
    pub sprites: Arc<[(SpriteId, Drawing)]>,
    pub(super) file: String,
    pub(super) group: String,
    /// The sprites that are its file's parts have this number too, so that removing one of them finds the puppet.
    pub(super) family: u64,
}

/// What the crate that plays puppets reads from a [`Library`].
pub trait LibraryExt {
    /// A puppet, by name.
    ///
    /// # Errors
    /// No puppet has this name. The error suggests the closest ones.
    fn stored_puppet(&self, name: &str) -> Result<&LibraryPuppet>;

    /// Every puppet, in the order of their names.
    fn stored_puppets(&self) -> impl Iterator<Item = (&str, &LibraryPuppet)>;
}

#[doc(hidden)]
impl LibraryExt for Library {
    fn stored_puppet(&self, name: &str) -> Result<&LibraryPuppet> {
        self.puppets.get(name).ok_or_else(|| unknown_name(name, self.puppets.keys().map(String::as_str)))
    }

    fn stored_puppets(&self) -> impl Iterator<Item = (&str, &LibraryPuppet)> {
        self.puppets.iter().map(|(name, puppet)| (name.as_str(), puppet))
    }
}
