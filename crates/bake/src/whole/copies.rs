//! The copies that some sprites need in a whole bake.

use rustc_hash::FxHashSet;
use spritekiln_atlas::internal::{AtlasFormat, CopyKey, PieceKey, SourceArt, TexelGrid};
use spritekiln_core::internal::DrawingExt;
use spritekiln_core::internal::PixelRect;
use spritekiln_core::{Error, Quality, Result};

use super::footprint::Footprint;

/// The texels of one sprite, or of several that look the same.
pub(super) struct ArtCopy {
    /// The first of those sprites.
    pub art: SourceArt,
    grid: TexelGrid,
    /// The texels of each piece, with their gutter. Art that is larger than a page has several.
    windows: Vec<PixelRect>,
}

impl ArtCopy {
    /// The texels of its windows, gutters included.
    pub fn area(&self) -> u64 {
        self.windows.iter().map(|window| window.area()).sum()
    }
}

pub(super) struct Copies(pub Vec<ArtCopy>);

/// The least memory that some art takes, when that is more than it may.
pub(super) struct TooLarge(pub u64);

impl Copies {
    /// The copies have no windows until they are [cut](Self::cut_into_pieces).
    pub fn new(sprites: impl Iterator<Item = SourceArt>, scale: f32, quality: Quality) -> Result<Self> {
        let mut copies = Vec::new();
        let mut keys = FxHashSet::default();
        for art in sprites {
            let Some(sprite) = art.sprite() else { continue };
            let grid = TexelGrid::ahead_of_need(sprite, scale, quality);
            if !grid.is_valid() {
                return Err(Error::InvalidScale { scale: grid.scale.x });
            }
            if let Some(cause) = art.asset().drawing().failure() {
                return Err(Error::Bake { sprite: art.name().to_owned(), cause: cause.to_owned() });
            }
            let is_new = keys.insert(CopyKey::new(art.key, &grid));
            if is_new {
                copies.push(ArtCopy { art, grid, windows: Vec::new() });
            }
        }
        Ok(Self(copies))
    }

    /// Gives each copy its windows. Art that no device could hold might be cut into billions of pieces, so what
    /// paints more than `max_bytes` is refused first.
    pub fn cut_into_pieces(&mut self, format: AtlasFormat, max_bytes: u64) -> Result<(), TooLarge> {
        let footprint = |copy: &ArtCopy| {
            Footprint::new(copy.art.asset().drawing(), copy.grid.transform(&copy.art), format)
        };
        let footprints: Vec<Footprint> = self.0.iter().map(footprint).collect();
        let painted_bytes = format.bytes(footprints.iter().map(Footprint::area).fold(0, u64::saturating_add));
        if painted_bytes > max_bytes {
            return Err(TooLarge(painted_bytes));
        }
        for (copy, footprint) in self.0.iter_mut().zip(footprints) {
            copy.windows = footprint.pieces(format);
        }
        Ok(())
    }

    /// The texels of all the windows, gutters included.
    pub fn area(&self) -> u64 {
        self.0.iter().map(ArtCopy::area).sum()
    }

    /// Every piece of every copy, in order.
    pub fn pieces(&self) -> impl Iterator<Item = (&SourceArt, PieceKey)> {
        self.0.iter().flat_map(|ArtCopy { art, grid, windows }| {
            windows
                .iter()
                .map(move |&window| (art, PieceKey { art: art.key, grid: *grid, window, is_cell: false }))
        })
    }
}
