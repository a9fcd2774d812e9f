//! What a library needs in the atlas, at one scale.

use std::collections::HashMap;

use glam::{Affine2, UVec2, Vec2};
use spritekiln_atlas::internal::{AtlasFormat, RegionTable, SpriteMetrics};
use spritekiln_core::internal::{AssetExt, LibraryExt, LoadedSprite, PixelRect};
use spritekiln_core::{ColorMap, Drawing, Error, Library, Quality, Result, SpriteId};

use super::footprint::Footprint;

/// Entries with equal keys have equal texels.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct EntryKey {
    fingerprint: u64,
    scale_bits: u32,
    pub quality: Quality,
    pub colors: ColorMap,
}

/// The texels of one sprite, or of several that look the same.
pub(crate) struct AtlasEntry {
    pub key: EntryKey,
    /// The name of the first of those sprites, for errors.
    pub name: String,
    pub drawing: Drawing,
    pub scale: f32,
    /// From the drawing to the grid of texels.
    pub transform: Affine2,
    /// The texels of each piece, with their gutter. Art that is larger than a page has several.
    pub windows: Vec<PixelRect>,
}

impl AtlasEntry {
    pub fn sizes(&self) -> impl Iterator<Item = UVec2> {
        self.windows.iter().map(|window| window.size())
    }

    /// The texels of its windows, gutters included.
    pub fn area(&self) -> u64 {
        self.windows.iter().map(|window| window.area()).sum()
    }

    /// What it paints. Only art that is larger than a page is searched for empty space.
    pub fn footprint(&self, format: AtlasFormat) -> Footprint {
        Footprint::new(&self.drawing, self.transform, format)
    }
}

/// A sprite, and the entry that it shows.
pub(crate) struct EntryUser {
    pub id: SpriteId,
    pub metrics: SpriteMetrics,
    /// A position in [`Entries::entries`].
    pub entry: usize,
}

/// All that the loaded sprites of a library need.
pub(crate) struct Entries {
    pub entries: Vec<AtlasEntry>,
    pub sprites: Vec<EntryUser>,
}

/// The texels that a sprite is baked on.
struct TexelGrid {
    scale: f32,
    /// The point of the drawing that lies on the grid's origin.
    origin: Vec2,
    quality: Quality,
}

impl TexelGrid {
    fn of(sprite: &LoadedSprite<'_>, bake_scale: f32, bake_quality: Quality) -> Self {
        let pivot = sprite.asset.origin();
        match sprite.asset.pixel_density() {
            // A bitmap is copied as it is, so its pivot may have to lie inside a texel.
            Some(density) => {
                Self { scale: density, origin: (pivot * density).round() / density, quality: Quality::Fast }
            }
            None => Self {
                scale: bake_scale * sprite.scale,
                origin: pivot,
                quality: sprite.quality.unwrap_or(bake_quality),
            },
        }
    }
}

impl Entries {
    /// The entries have no windows until they are [cut](Self::cut_into_pieces).
    pub fn new(library: &Library, scale: f32, quality: Quality) -> Result<Self> {
        let mut entries = Vec::new();
        let mut sprites = Vec::new();
        let mut positions: HashMap<EntryKey, usize> = HashMap::new();
        for sprite in library.loaded_sprites() {
            let grid = TexelGrid::of(&sprite, scale, quality);
            if !(grid.scale.is_finite() && grid.scale > 0.0) {
                return Err(Error::InvalidScale { scale: grid.scale });
            }
            let key = EntryKey {
                fingerprint: sprite.fingerprint,
                scale_bits: grid.scale.to_bits(),
                quality: grid.quality,
                colors: sprite.colors,
            };
            let entry = *positions.entry(key.clone()).or_insert(entries.len());
            let is_new = entry == entries.len();
            if is_new {
                entries.push(AtlasEntry {
                    key,
                    name: sprite.name.to_owned(),
                    drawing: sprite.asset.drawing().clone(),
                    scale: grid.scale,
                    transform: Affine2::from_scale(Vec2::splat(grid.scale))
                        * Affine2::from_translation(-grid.origin),
                    windows: Vec::new(),
                });
            }
            let metrics = SpriteMetrics::of(sprite.asset, grid.origin - sprite.asset.origin());
            sprites.push(EntryUser { id: sprite.id, metrics, entry });
        }
        Ok(Self { entries, sprites })
    }

    /// Takes out the entries at these positions, which are in order, with their sprites.
    pub fn remove(&mut self, positions: &[usize]) -> Vec<AtlasEntry> {
        self.sprites.retain(|sprite| positions.binary_search(&sprite.entry).is_err());
        for sprite in &mut self.sprites {
            sprite.entry -= positions.partition_point(|position| *position < sprite.entry);
        }
        let mut removed: Vec<AtlasEntry> =
            positions.iter().rev().map(|position| self.entries.remove(*position)).collect();
        removed.reverse();
        removed
    }

    /// Gives each entry its windows. There is a footprint for each.
    pub fn cut_into_pieces(&mut self, footprints: &[Footprint], format: AtlasFormat) -> Result<()> {
        for (entry, footprint) in self.entries.iter_mut().zip(footprints) {
            entry.windows = footprint.pieces(format);
        }
        let regions: usize = self.sprites.iter().map(|sprite| self.entries[sprite.entry].windows.len()).sum();
        if regions > RegionTable::MAX_REGIONS {
            let cause = format!("an atlas holds at most {} sprites and pieces", RegionTable::MAX_REGIONS);
            return Err(Error::Platform { cause });
        }
        Ok(())
    }

    /// The texels of all the windows, gutters included.
    pub fn area(&self) -> u64 {
        self.entries.iter().map(AtlasEntry::area).sum()
    }
}
