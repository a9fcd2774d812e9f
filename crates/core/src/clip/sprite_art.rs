//! Art that is either still or animated.

use crate::{Clip, SpriteId};

/// A sprite or a clip. It is not exported: callers pass a `SpriteId` or a `&Clip`.
#[derive(Clone, Debug, PartialEq)]
pub enum SpriteArt {
    /// One sprite.
    Still(SpriteId),
    /// The frames of a clip.
    Animated(Clip),
}

impl From<SpriteId> for SpriteArt {
    fn from(sprite: SpriteId) -> Self {
        Self::Still(sprite)
    }
}

impl From<&Clip> for SpriteArt {
    fn from(clip: &Clip) -> Self {
        Self::Animated(clip.clone())
    }
}

impl SpriteArt {
    /// A still has one frame.
    pub fn frame_count(&self) -> usize {
        match self {
            Self::Still(_) => 1,
            Self::Animated(clip) => clip.frames().len(),
        }
    }

    /// The sprite of a frame that it has.
    pub fn sprite_of(&self, frame: usize) -> SpriteId {
        match self {
            Self::Still(sprite) => *sprite,
            Self::Animated(clip) => clip.frames()[frame].sprite,
        }
    }
}
