//! The different arts of a layer. Sprites share one if the atlas would give them one entry.

use rustc_hash::FxHashMap;
use spritekiln_atlas::internal::SquaredSize;
use spritekiln_core::SpriteId;
use spritekiln_core::internal::{ClipExt, Content, LibrarySnapshot, RetainedSprite, SpriteArt, SpriteStyle};

use super::summary::is_drawn;
use crate::retained::art_table::{MAX_TEXELS, StyledArt};

/// Texel 0 of the table draws nothing. A record of zeros names it.
const FIRST_TEXEL: usize = 1;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum ArtName {
    Still(SpriteId),
    /// A clip, by its fingerprint.
    Animated(u64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ArtKey {
    name: ArtName,
    style: SpriteStyle,
    size_class: usize,
}

#[derive(Debug, Default)]
pub(super) struct Arts {
    pub list: Vec<StyledArt>,
    indices: FxHashMap<ArtKey, u32>,
}

impl Arts {
    /// The length of an art table for them.
    pub fn texel_count(&self) -> usize {
        self.list.last().map_or(FIRST_TEXEL, |last| last.first_texel + last.texel_count())
    }

    /// The index of a sprite's art, which is added if it is new. It has none if the GPU cannot draw the sprite.
    pub fn index_of(&mut self, sprite: &RetainedSprite, library: &LibrarySnapshot) -> Option<u32> {
        let placement = &sprite.placement;
        let name = match &sprite.content {
            _ if !is_drawn(sprite) => return None,
            Content::Still => ArtName::Still(placement.id),
            Content::Playing(clip, _) => ArtName::Animated(clip.fingerprint()),
            _ => return None,
        };
        let key =
            ArtKey { name, style: placement.style, size_class: SquaredSize::of(placement.axes).class() };
        if let Some(&index) = self.indices.get(&key) {
            return Some(index);
        }
        let art = match &sprite.content {
            Content::Playing(clip, _) => SpriteArt::Animated(clip.clone()),
            _ => SpriteArt::Still(placement.id),
        };
        let styled = StyledArt::new(art, placement.style, self.texel_count(), library);
        if styled.first_texel + styled.texel_count() > MAX_TEXELS {
            return None;
        }
        let index = self.list.len() as u32;
        self.list.push(styled);
        self.indices.insert(key, index);
        Some(index)
    }

    /// Measures every art again, and returns whether any has changed.
    pub fn measure(&mut self, library: &LibrarySnapshot) -> bool {
        let mut has_changed = false;
        for styled in &mut self.list {
            has_changed |= styled.measure(library);
        }
        has_changed
    }
}
