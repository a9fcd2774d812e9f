//! The quickest way through a view's table, for a plain sprite that is like one before it in the list.
//!
//! Nearly every sprite of a long list takes it, so all that it needs is in one small record for each entry.
//! It writes nothing there: a store to an address that is known so late would hold up the loads of the next sprites.

use spritekiln_core::SpriteId;
use spritekiln_core::internal::SpriteIdExt;

use super::feedback::{Feedback, SizeRange};
use super::lookup::{Lookup, SpriteBlocks, SquaredSize, Usage};

/// What the batch made of a sprite: its region, and the bits that its art adds to its style.
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct KnownQuad {
    pub region: u32,
    pub style_bits: u32,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Shortcut {
    /// The sizes that may take it. A sprite of such a size tells nothing new.
    sizes: SizeRange,
    /// The [bits](SpriteIdExt::to_bits) of the sprite's id.
    id: u64,
    quad: KnownQuad,
}

impl Shortcut {
    pub const CLOSED: Self =
        Self { sizes: SizeRange::EMPTY, id: 0, quad: KnownQuad { region: 0, style_bits: 0 } };
}

/// The shortcuts of one list, borrowed as slices so that a loop keeps them in registers.
#[derive(Clone, Copy, Debug)]
pub struct Shortcuts<'a> {
    blocks: SpriteBlocks<'a>,
    by_entry: &'a [Shortcut],
}

impl Shortcuts<'_> {
    /// The quad of a sprite with the plain usage. It is `None` if the sprite must be noted.
    #[inline(always)]
    pub fn take(self, id: SpriteId, size: SquaredSize) -> Option<KnownQuad> {
        let shortcut = self.by_entry.get(self.blocks.likely_entry(id, size)? as usize)?;
        (shortcut.id == id.to_bits() && shortcut.sizes.contains(size)).then_some(shortcut.quad)
    }
}

impl Feedback {
    /// The shortcuts that this list has opened so far.
    #[inline(always)]
    pub fn shortcuts<'a>(&'a self, lookup: &'a Lookup) -> Shortcuts<'a> {
        Shortcuts { blocks: lookup.blocks(Usage::Plain), by_entry: &self.shortcuts }
    }

    /// Lets later sprites of an entry be given this quad, at the sizes that have been noted in full.
    #[inline]
    pub fn open_shortcut(&mut self, entry: u32, id: SpriteId, quad: KnownQuad) {
        let sizes = self.sightings[entry as usize].wholly_seen;
        self.shortcuts[entry as usize] = Shortcut { sizes, id: id.to_bits(), quad };
    }
}
