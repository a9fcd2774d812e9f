//! The handle that games hold for a sprite.

/// A handle to a sprite in a [`Library`](crate::Library). It stays valid across every bake.
///
/// The id of a removed sprite, or one from another library, draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct SpriteId {
    pub(super) slot: u32,
    /// The generation tells apart the sprites that have used one slot.
    pub(super) generation: u32,
}

impl SpriteId {
    /// The id of what is drawn with no art from a library.
    pub(crate) const NONE: Self = Self { slot: u32::MAX, generation: 0 };

    /// An id for a sprite that is not in a library yet. Its index is the sprite's position in its file.
    pub(crate) fn placeholder(position: usize) -> Self {
        Self { slot: position as u32, generation: 0 }
    }

    /// An id for what is drawn with no art from a library, which carries a number.
    pub(crate) fn carrying(number: u32) -> Self {
        Self { generation: number, ..Self::NONE }
    }

    /// The number of an id that [carries](Self::carrying) one.
    #[inline]
    pub(crate) fn carried(self) -> u32 {
        self.generation
    }

    /// A small number that no other sprite in the library has at the same time, for lookup tables.
    #[inline]
    pub fn index(self) -> usize {
        self.slot as usize
    }
}

/// Lets a loop compare ids in one step.
pub trait SpriteIdExt {
    /// A number that is equal for equal ids, and for no others.
    fn to_bits(self) -> u64;
}

#[doc(hidden)]
impl SpriteIdExt for SpriteId {
    #[inline(always)]
    fn to_bits(self) -> u64 {
        (u64::from(self.generation) << u32::BITS) | u64::from(self.slot)
    }
}
