//! The copies that a whole bake made: one for every loaded sprite, kept until the next.

use std::sync::Arc;

use rustc_hash::FxHashMap;
use spritekiln_core::Quality;
use spritekiln_core::internal::{LibrarySnapshot, SpriteChange};

use super::choice::region_of;
use super::mosaic::Part;
use super::orders::{Order, Orders};
use super::wants::{Urgency, Want};
use super::{Residency, Settings};
use crate::art::grid::TexelGrid;
use crate::art::source::{ArtKey, SourceArt};
use crate::packing::allocator::PageAllocator;
use crate::pool::pages::Pages;
use crate::pool::piece::{AtlasRegion, PieceId, PieceKey, PieceKind};
use crate::pool::shape::PoolShape;
use crate::pool::{Eviction, Pool};
use crate::regions::parameters::RegionParameters;
use crate::view::entry::Fit;
use crate::view::table::ViewTable;

/// Copies with equal keys have equal texels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CopyKey {
    art: ArtKey,
    scale_bits: u32,
    quality: Quality,
}

impl CopyKey {
    /// The key of some art on a grid.
    pub fn new(art: ArtKey, grid: &TexelGrid) -> Self {
        Self { art, scale_bits: grid.scale.x.to_bits(), quality: grid.quality }
    }
}

#[derive(Debug, Default)]
pub(super) struct WholeCopy {
    pieces: Vec<PieceId>,
    pub regions: Vec<AtlasRegion>,
    sprite_count: usize,
}

#[derive(Debug, Default)]
pub(super) struct WholeAtlas {
    /// The scale that it was baked at, which the budget may have lowered.
    pub scale: f32,
    quality: Quality,
    copies: FxHashMap<CopyKey, WholeCopy>,
    sprite_count: usize,
    area: u64,
}

/// Where the new pieces of a whole bake are.
#[derive(Debug)]
pub enum WholePieces {
    /// In the free room of the pool, beside those of the last whole bake.
    Added(Orders),
    /// In pages of their own, with all that is kept.
    #[expect(missing_docs, reason = "the names say it all")]
    Repacked { allocator: PageAllocator, pages: Pages, pieces: Vec<Order> },
}

/// A whole bake whose commands have all been submitted.
#[derive(Debug)]
#[expect(missing_docs, reason = "the names say it all")]
pub struct WholeBake {
    pub library: Arc<LibrarySnapshot>,
    pub settings: Settings,
    /// The scale of the settings, or a lower one that fits their budget.
    pub scale: f32,
    pub pieces: WholePieces,
}

impl WholeCopy {
    /// Makes an entry show all of the copy, from now on.
    pub fn show(&self, table: &mut ViewTable, index: usize, pool: &mut Pool) {
        let Some(entry) = &mut table.entries[index] else { return };
        let Some(art) = &entry.art else { return };
        let region = |&piece: &PieceId| {
            let key = pool.get(piece)?.key;
            region_of(pool, art, Part { piece, area: key.grid.to_design(pool.format().quad(key.window)) })
        };
        let regions: Vec<RegionParameters> = self.pieces.iter().filter_map(region).collect();
        entry.fit = Fit::WholeBake;
        entry.is_due = false;
        table.lookup.summaries[index].is_fixed = true;
        table.show(index, &regions, self.pieces.clone(), pool);
    }
}

impl WholeAtlas {
    fn key_of(&self, art: &SourceArt) -> Option<CopyKey> {
        Some(CopyKey::new(art.key, &TexelGrid::ahead_of_need(art.sprite()?, self.scale, self.quality)))
    }

    pub fn copy_of(&self, art: &SourceArt) -> Option<&WholeCopy> {
        self.copies.get(&self.key_of(art)?)
    }

    /// Leaves its pieces to be evicted like any others.
    pub fn release(self, pool: &mut Pool) {
        for piece in self.copies.into_values().flat_map(|copy| copy.pieces) {
            pool.release(piece);
        }
    }

    fn add_piece(&mut self, id: PieceId, pool: &mut Pool) {
        pool.hold(id);
        let Some(piece) = pool.get(id) else { return };
        let copy = self.copies.entry(CopyKey::new(piece.key.art, &piece.key.grid)).or_default();
        copy.pieces.push(id);
        copy.regions.push(piece.region(pool.format()));
        self.area += piece.slot.rect.area();
    }

    /// Sprites arrive before any leave, so that a copy which passes from one sprite to another stays.
    fn apply(&mut self, changes: Vec<SpriteChange>, pool: &mut Pool) {
        let (old, new): (Vec<_>, Vec<_>) = changes.into_iter().map(|change| (change.old, change.new)).unzip();
        for sprite in old.iter().flatten() {
            pool.remove_sprite(SourceArt::of_sprite(sprite.clone()).key, sprite.id());
        }
        for sprite in new.into_iter().flatten() {
            let id = sprite.id();
            let art = SourceArt::of_sprite(sprite);
            let Some(key) = self.key_of(&art) else { continue };
            self.copies.entry(key).or_default().sprite_count += 1;
            self.sprite_count += 1;
            pool.add_sprite(art.key, id);
        }
        for art in old.into_iter().flatten().map(SourceArt::of_sprite) {
            if let Some(key) = self.key_of(&art) {
                self.remove_sprite(key, pool);
            }
        }
    }

    fn remove_sprite(&mut self, key: CopyKey, pool: &mut Pool) {
        let Some(copy) = self.copies.get_mut(&key) else { return };
        copy.sprite_count -= 1;
        self.sprite_count -= 1;
        if copy.sprite_count > 0 {
            return;
        }
        for piece in self.copies.remove(&key).unwrap_or_default().pieces {
            self.area -= pool.get(piece).map_or(0, |piece| piece.slot.rect.area());
            pool.discard(piece);
            pool.release(piece);
        }
    }
}

impl Residency {
    /// Whether the atlas holds a whole bake with these settings at their own scale, which can be added to.
    pub fn has_whole_bake_with(&self, settings: &Settings) -> bool {
        self.settings == *settings && self.whole.as_ref().is_some_and(|whole| whole.scale == settings.scale)
    }

    /// The texels of the whole bake's copy of a sprite, and the number of sprites that show it.
    pub fn whole_copy_of(&self, art: &SourceArt) -> Option<(u64, usize)> {
        let copy = self.whole.as_ref()?.copy_of(art)?;
        let pieces = copy.pieces.iter().filter_map(|piece| self.pool.get(*piece));
        Some((pieces.map(|piece| piece.slot.rect.area()).sum(), copy.sprite_count))
    }

    /// The sprites in the atlas.
    pub fn sprite_count(&self) -> usize {
        self.whole.as_ref().map_or(self.pool.sprite_count(), |whole| whole.sprite_count)
    }

    /// Finds room for more pieces of the whole bake, unless the pool would then pass `max_bytes`.
    pub fn reserve_for_whole_bake(
        &mut self,
        pieces: Vec<(SourceArt, PieceKey)>,
        max_bytes: u64,
    ) -> Option<Orders> {
        if self.pool.allocator().bytes() > max_bytes {
            return None;
        }
        self.pool.shape = PoolShape::within(max_bytes, self.settings.format, self.settings.max_pages);
        let mut orders = Orders::new(&self.pool);
        let mut wants = pieces.iter().map(|(art, key)| Want::new(art, *key, Urgency::Blurred));
        let has_room = wants.all(|want| orders.add(want, &mut self.pool, Eviction::Any));
        self.apply_budget();
        if !has_room || self.pool.allocator().bytes() > max_bytes {
            self.cancel(orders);
            return None;
        }
        self.pool.fit_pages();
        Some(orders)
    }

    /// Makes a whole bake the atlas in use.
    pub fn finish_whole_bake(&mut self, bake: WholeBake) {
        let WholeBake { library, settings, scale, pieces } = bake;
        self.stop_baking_ahead();
        let (mut whole, changes) = match pieces {
            WholePieces::Added(orders) => {
                let mut whole = self.whole.take().unwrap_or_default();
                for &piece in &orders.pieces {
                    self.pool.complete(piece);
                    whole.add_piece(piece, &mut self.pool);
                }
                (whole, library.changes_since(&self.library))
            }
            WholePieces::Repacked { allocator, pages, pieces } => {
                let mut whole = WholeAtlas { scale, quality: settings.quality, ..WholeAtlas::default() };
                self.pool.replace(allocator, pages);
                self.forget_all_chunks();
                self.epoch += 1;
                for Order { key, slot, .. } in pieces {
                    let piece = self.pool.insert(key, PieceKind::Sprite, slot);
                    self.pool.mark_ready(piece);
                    whole.add_piece(piece, &mut self.pool);
                }
                (whole, library.changes_since(&LibrarySnapshot::default()))
            }
        };
        self.forget_chunks_showing(&changes);
        whole.apply(changes, &mut self.pool);
        // Glyphs may have made the pool grow, and that room is not the bake's.
        let packed_bytes = settings.format.bytes(whole.area + whole.area / 2);
        self.whole_bake_bytes = self.pool.allocator().bytes().min(packed_bytes);
        self.whole = Some(whole);
        self.library = library;
        self.settings = settings;
        self.apply_budget();
    }
}
