//! The chunks of tile maps that are in the atlas.

use std::hash::BuildHasher;
use std::sync::Arc;

use glam::{IVec2, UVec2, Vec2};
use rustc_hash::{FxBuildHasher, FxHashSet};
use spritekiln_core::internal::{CachedMapChunk, DrawListExt, SpriteChange};
use spritekiln_core::{Quality, SpriteId};

use super::Residency;
use super::views::{Pace, ViewId};
use crate::art::grid::TexelGrid;
use crate::art::source::ArtKey;
use crate::packing::allocator::Slot;
use crate::pool::Eviction;
use crate::pool::piece::{PieceId, PieceKey, PieceKind};
use crate::regions::parameters::RegionParameters;
use crate::view::entry::{Entry, EntryKey, Fit};
use crate::view::lookup::Usage;

/// The chunks of a frame may take one part in this many of the pool.
const CHUNK_PARTS: u64 = 2;
const CHUNK_AREA: u64 = (CachedMapChunk::SIDE as u64).pow(2);

#[derive(Debug)]
pub(super) struct ResidentChunk {
    /// This keeps the chunk alive, so that its map names the same one again.
    chunk: Arc<CachedMapChunk>,
    piece: PieceId,
    /// A change to any of these makes the chunk out of date.
    sprites: FxHashSet<SpriteId>,
}

impl Residency {
    /// Forgets the chunks that a view was admitted, for a pass over its list from the start.
    pub fn restart_chunks(&mut self, id: ViewId) {
        Self::view_in(&mut self.views, id).chunk_area = 0;
    }

    /// Counts some chunks against the share of the pool that a frame's may take, and returns whether they are within
    /// it. The tiles of any others are drawn one by one, which looks the same.
    pub fn admit_chunks(&mut self, id: ViewId, count: usize) -> bool {
        let area = CHUNK_AREA * count as u64;
        let taken: u64 = self.active_views().map(|view| view.chunk_area).sum();
        let free = self.free_area();
        let within_budget =
            self.settings.budget.map_or(free, |budget| free.min(self.settings.format.texels_in(budget)));
        let is_admitted = taken + area <= within_budget / CHUNK_PARTS
            && self.pool.shape.page_size.min_element() >= CachedMapChunk::SIDE
            && !self.has_cap()
            && self.view(id).table.library.is_same(&self.library);
        if is_admitted {
            Self::view_in(&mut self.views, id).chunk_area += area;
        }
        is_admitted
    }

    /// Whether a view may have chunks drawn now. That bakes their tiles at once, so it waits until those in sight are.
    pub fn may_draw_chunks(&self, id: ViewId) -> bool {
        let view = self.view(id);
        let is_waiting_tile = |entry: &Entry| {
            entry.fit == Fit::WrongScale && entry.art.as_ref().is_some_and(|art| art.usage == Usage::Tile)
        };
        let has_sharp_tiles = || !view.table.iter().any(|(_, entry)| is_waiting_tile(entry));
        view.pace == Pace::Settled || (view.is_at_rest(self.now) && has_sharp_tiles())
    }

    /// The entry of a view that shows a chunk, if the chunk is resident.
    pub fn chunk_entry(&mut self, id: ViewId, chunk: &CachedMapChunk) -> Option<u32> {
        let piece = self.chunks.iter().rfind(|resident| resident.chunk.id == chunk.id)?.piece;
        let region = RegionParameters::of_map_chunk(self.pool.get(piece)?, CachedMapChunk::GUTTER);
        let table = &mut Self::view_in(&mut self.views, id).table;
        let entry = table.keyed_entry(EntryKey::MapChunk(piece), || None);
        table.show(entry as usize, &[region], vec![piece], &mut self.pool);
        Some(entry)
    }

    /// Finds room for a chunk. The caller must copy its texels there before anything else is drawn.
    pub fn insert_chunk(&mut self, chunk: &Arc<CachedMapChunk>) -> Option<Slot> {
        // Its tiles may be softer than they will be once the pressure has passed.
        if self.has_cap() {
            return None;
        }
        let key = PieceKey {
            art: ArtKey(FxBuildHasher.hash_one(chunk.id)),
            grid: TexelGrid::at_pivot(Vec2::splat(chunk.scale), Quality::Fast),
            window: chunk.window.expanded(IVec2::splat(CachedMapChunk::GUTTER as i32)),
            is_cell: false,
        };
        let (piece, slot) = self.pool.reserve(key, PieceKind::MapChunk, Eviction::Any)?;
        self.pool.fit_pages();
        self.pool.complete(piece);
        let sprites = chunk.list.placements().iter().map(|tile| tile.id).collect();
        self.chunks.push(ResidentChunk { chunk: chunk.clone(), piece, sprites });
        Some(slot)
    }

    /// Closes the gaps between what is held, if a chunk then fits, and returns whether it did. Pieces move.
    pub fn compact_for_chunk(&mut self) -> bool {
        // The regions of a whole bake never move.
        if !self.is_following() || self.has_cap() {
            return false;
        }
        self.compact_for(&[UVec2::splat(CachedMapChunk::SIDE)])
    }

    /// Lets go of the chunks that were evicted, and frees those that no map will name again.
    pub(super) fn free_unwanted_chunks(&mut self) {
        self.chunks.retain(|resident| self.pool.get(resident.piece).is_some());
        self.forget_chunks(|resident| {
            Arc::weak_count(&resident.chunk) == 0 && Arc::strong_count(&resident.chunk) == 1
        });
    }

    pub(super) fn forget_chunks_showing(&mut self, changes: &[SpriteChange]) {
        let changed = || changes.iter().flat_map(|change| [&change.old, &change.new]).flatten();
        self.forget_chunks(|resident| changed().any(|sprite| resident.sprites.contains(&sprite.id())));
    }

    pub(super) fn forget_all_chunks(&mut self) {
        self.forget_chunks(|_| true);
    }

    fn forget_chunks(&mut self, is_forgotten: impl Fn(&ResidentChunk) -> bool) {
        for resident in self.chunks.extract_if(.., |resident| is_forgotten(resident)) {
            self.pool.discard(resident.piece);
        }
    }
}
