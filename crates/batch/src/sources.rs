//! Finds the texels that a sprite shows.

use spritekiln_atlas::AtlasRegion;
use spritekiln_atlas::internal::{Atlas, SpriteRow};
use spritekiln_core::internal::{Detail, Placement, SpriteKind};

use crate::textures::{SpriteTexture, Textures};

/// All the art that a list can show.
#[derive(Clone, Copy, Debug)]
pub struct Sources<'a> {
    /// The library's sprites.
    pub atlas: &'a Atlas,
    /// The glyphs of texts.
    pub glyphs: &'a Atlas,
    /// Sprites with textures of their own, and cached map chunks.
    pub textures: &'a Textures,
    /// How many map chunks had to be drawn for this list.
    pub drawn_map_chunks: usize,
}

/// Where the texels of one sprite are.
pub(crate) enum SpriteArt<'a> {
    /// A rectangle or a line needs no texels.
    Solid,
    /// One or more regions, in the atlas of sprites or of glyphs.
    Atlas {
        row: &'a SpriteRow,
        regions: &'a [AtlasRegion],
    },
    Texture(&'a SpriteTexture),
    /// The art is baked, and paints nothing.
    Empty,
    /// The id is stale, or the art is not baked.
    Missing,
}

impl<'a> Sources<'a> {
    #[inline]
    pub(crate) fn find_art(&self, sprite: &Placement, detail: Option<&Detail>) -> SpriteArt<'a> {
        if sprite.style.is(SpriteKind::Solid) {
            return SpriteArt::Solid;
        }
        let atlas = if sprite.style.is(SpriteKind::Glyph) { self.glyphs } else { self.atlas };
        let row = atlas.table.rows().get(sprite.id);
        if let Some(row) = row
            && row.region_count > 0
        {
            return SpriteArt::Atlas { row, regions: atlas.table.regions_of(row) };
        }
        let texture = match detail.and_then(|detail| detail.map_chunk.as_ref()) {
            Some(chunk) => self.textures.of_map_chunk(chunk.id),
            None => self.textures.of_sprite(sprite.id),
        };
        match texture {
            Some(texture) => SpriteArt::Texture(texture),
            None if row.is_some() => SpriteArt::Empty,
            None => SpriteArt::Missing,
        }
    }
}
