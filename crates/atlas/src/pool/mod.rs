//! The pages of the atlas, and the pieces of art that they hold.
//!
//! A piece is reserved, baked, and then ready. Views, pins and whole bakes hold the pieces that they need. Any other
//! ready piece can be evicted, the least recently held first.

pub mod pages;
pub mod piece;
mod room;
pub mod shape;

use std::collections::BTreeSet;
use std::sync::OnceLock;

use rustc_hash::{FxHashMap, FxHashSet};
use spritekiln_core::SpriteId;
use spritekiln_core::internal::GenerationalId;

use self::pages::Pages;
use self::piece::{AtlasRegion, Piece, PieceId, PieceKey, PieceKind};
pub(crate) use self::room::Eviction;
use self::shape::PoolShape;
use crate::art::source::ArtKey;
use crate::gpu::context::GpuContext;
use crate::packing::allocator::{PageAllocator, Slot};
use crate::packing::format::AtlasFormat;

/// The ready pieces of one piece of art, at every scale.
#[derive(Debug, Default)]
struct ResidentArt {
    pieces: Vec<PieceId>,
    /// The piece that became ready last, which may be gone since.
    newest: Option<PieceId>,
    /// The sprites that are known to show it.
    sprites: FxHashSet<SpriteId>,
    /// The regions of its latest copy, worked out when they are first asked for.
    regions: OnceLock<Vec<AtlasRegion>>,
}

/// What a pool has done since it was last asked.
#[derive(Clone, Copy, Debug, Default)]
#[expect(missing_docs, reason = "`FrameStats` describes them")]
pub struct PoolActivity {
    pub baked_texels: u64,
    pub evictions: usize,
}

/// The atlas's texels, and what is where in them.
#[derive(Debug)]
pub struct Pool {
    gpu: GpuContext,
    allocator: PageAllocator,
    /// They lag behind an allocator that has grown, until [`Self::fit_pages`].
    pages: Pages,
    /// The most that it may grow to.
    pub(crate) shape: PoolShape,
    pub(crate) layout: GenerationalId,
    /// The clock of eviction.
    pub(crate) frame: u64,
    pieces: FxHashMap<PieceId, Piece>,
    next_piece: u64,
    arts: FxHashMap<ArtKey, ResidentArt>,
    /// The ready pieces that nothing holds, by the frame in which they were last needed.
    evictable: BTreeSet<(u64, PieceId)>,
    /// The texels that are taken in each page.
    page_areas: Vec<u64>,
    glyph_area: u64,
    sprite_count: usize,
    activity: PoolActivity,
}

impl Pool {
    pub(crate) fn new(gpu: &GpuContext, shape: PoolShape) -> Self {
        let allocator = PageAllocator::smallest(shape.format);
        Self {
            gpu: gpu.clone(),
            pages: Pages::new(&gpu.device, &allocator),
            allocator,
            shape,
            layout: GenerationalId::unique(),
            frame: 0,
            pieces: FxHashMap::default(),
            next_piece: 0,
            arts: FxHashMap::default(),
            evictable: BTreeSet::new(),
            page_areas: Vec::new(),
            glyph_area: 0,
            sprite_count: 0,
            activity: PoolActivity::default(),
        }
    }

    /// The texture.
    pub fn pages(&self) -> &Pages {
        &self.pages
    }

    /// An id that changes when pieces move, or are dropped though they were held.
    pub fn layout(&self) -> GenerationalId {
        self.layout
    }

    /// The number of the present frame.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// The size and number of the pages.
    pub fn allocator(&self) -> &PageAllocator {
        &self.allocator
    }

    pub(crate) fn format(&self) -> AtlasFormat {
        self.allocator.format()
    }

    /// The texels that are taken in a page.
    pub fn used_area_of(&self, page: u32) -> u64 {
        self.page_areas.get(page as usize).copied().unwrap_or(0)
    }

    /// The texels that are taken in all of them.
    pub fn used_area(&self) -> u64 {
        self.page_areas.iter().sum()
    }

    /// The memory of those texels.
    pub fn resident_bytes(&self) -> u64 {
        self.format().bytes(self.used_area())
    }

    /// The memory of the texels that hold glyphs.
    pub fn glyph_bytes(&self) -> u64 {
        self.format().bytes(self.glyph_area)
    }

    /// The sprites that have texels.
    pub fn sprite_count(&self) -> usize {
        self.sprite_count
    }

    /// What has happened since the last call.
    pub fn take_activity(&mut self) -> PoolActivity {
        std::mem::take(&mut self.activity)
    }

    pub(crate) fn get(&self, id: PieceId) -> Option<&Piece> {
        self.pieces.get(&id)
    }

    /// The ready pieces of some art, the oldest first.
    pub(crate) fn pieces_of(&self, art: ArtKey) -> impl Iterator<Item = (PieceId, &Piece)> {
        let ids = self.arts.get(&art).map_or(&[][..], |art| &art.pieces);
        ids.iter().map(|id| (*id, &self.pieces[id]))
    }

    /// The piece of some art that became ready last. It tells whether the art has got any new ones.
    pub(crate) fn newest_of(&self, art: ArtKey) -> Option<PieceId> {
        self.arts.get(&art)?.newest
    }

    /// The ready piece with these texels.
    pub(crate) fn find(&self, key: &PieceKey) -> Option<PieceId> {
        self.pieces_of(key.art).find(|(_, piece)| piece.key.has_same_texels(key)).map(|(id, _)| id)
    }

    /// Where the ready piece with these texels is.
    pub fn slot_of(&self, key: &PieceKey) -> Option<Slot> {
        self.find(key).map(|id| self.pieces[&id].slot)
    }

    /// The regions of the copy of some art that was needed last.
    pub(crate) fn latest_regions(&self, art: ArtKey) -> &[AtlasRegion] {
        let Some(resident) = self.arts.get(&art) else { return &[] };
        resident.regions.get_or_init(|| {
            let pieces = || self.pieces_of(art).map(|(_, piece)| piece);
            let last_needed = |piece: &&Piece| if piece.holds > 0 { self.frame } else { piece.last_needed };
            let latest = pieces().max_by_key(last_needed).map(|piece| piece.key.grid);
            let of_latest = pieces().filter(|piece| Some(piece.key.grid) == latest);
            of_latest.map(|piece| piece.region(self.format())).collect()
        })
    }

    /// Adds a piece that is still to be baked, in room that the allocator has given.
    pub(crate) fn insert(&mut self, key: PieceKey, kind: PieceKind, slot: Slot) -> PieceId {
        let id = PieceId(self.next_piece);
        self.next_piece += 1;
        let piece = Piece::reserved(key, kind, slot);
        self.count_area(&piece, u64::wrapping_add);
        self.pieces.insert(id, piece);
        id
    }

    /// Notes that a reserved piece has been baked.
    pub(crate) fn complete(&mut self, id: PieceId) {
        self.activity.baked_texels += self.pieces.get(&id).map_or(0, |piece| piece.slot.rect.area());
        self.mark_ready(id);
    }

    /// Lets a reserved piece be found and drawn.
    pub(crate) fn mark_ready(&mut self, id: PieceId) {
        let Some(piece) = self.pieces.get_mut(&id) else { return };
        piece.is_ready = true;
        piece.last_needed = self.frame;
        self.evictable.insert((self.frame, id));
        let art = self.arts.entry(piece.key.art).or_default();
        art.pieces.push(id);
        art.newest = Some(id);
        art.regions.take();
    }

    /// Keeps a ready piece from being evicted, until it is released as often.
    pub(crate) fn hold(&mut self, id: PieceId) {
        let Some(piece) = self.pieces.get_mut(&id) else { return };
        piece.holds += 1;
        if piece.holds == 1 {
            self.evictable.remove(&(piece.last_needed, id));
            self.arts.entry(piece.key.art).and_modify(|art| _ = art.regions.take());
        }
    }

    /// Undoes a [`hold`](Self::hold). The piece may have gone with its layout.
    pub(crate) fn release(&mut self, id: PieceId) {
        let Some(piece) = self.pieces.get_mut(&id) else { return };
        piece.holds -= 1;
        if piece.holds > 0 {
            return;
        }
        if piece.is_discarded {
            self.remove(id);
            return;
        }
        piece.last_needed = self.frame;
        self.evictable.insert((self.frame, id));
        self.arts.entry(piece.key.art).and_modify(|art| _ = art.regions.take());
    }

    /// Counts a piece as needed in this frame.
    pub(crate) fn touch(&mut self, id: PieceId) {
        self.hold(id);
        self.release(id);
    }

    /// Frees a piece that will not be needed again, as soon as nothing holds it.
    pub(crate) fn discard(&mut self, id: PieceId) {
        let Some(piece) = self.pieces.get_mut(&id) else { return };
        if piece.holds == 0 {
            self.remove(id);
            return;
        }
        piece.is_discarded = true;
        let art = piece.key.art;
        self.unlist(art, id);
    }

    /// Notes that a sprite shows some art, if that has any texels.
    pub(crate) fn add_sprite(&mut self, art: ArtKey, sprite: SpriteId) {
        let Some(resident) = self.arts.get_mut(&art) else { return };
        let is_new = resident.sprites.insert(sprite);
        self.sprite_count += usize::from(is_new);
    }

    /// Notes that a sprite no longer shows some art. Returns whether no other sprite is known to.
    pub(crate) fn remove_sprite(&mut self, art: ArtKey, sprite: SpriteId) -> bool {
        let Some(resident) = self.arts.get_mut(&art) else { return true };
        let was_there = resident.sprites.remove(&sprite);
        self.sprite_count -= usize::from(was_there);
        resident.sprites.is_empty()
    }

    /// Discards all the pieces of some art.
    pub(crate) fn discard_art(&mut self, art: ArtKey) {
        let ids: Vec<PieceId> = self.pieces_of(art).map(|(id, _)| id).collect();
        for id in ids {
            self.discard(id);
        }
    }

    fn remove(&mut self, id: PieceId) {
        if let Some(piece) = self.forget(id) {
            self.allocator.free(piece.slot);
        }
    }

    /// Takes a piece out of everything but the allocator.
    fn forget(&mut self, id: PieceId) -> Option<Piece> {
        let piece = self.pieces.remove(&id)?;
        self.evictable.remove(&(piece.last_needed, id));
        self.unlist(piece.key.art, id);
        self.count_area(&piece, u64::wrapping_sub);
        Some(piece)
    }

    fn unlist(&mut self, art: ArtKey, id: PieceId) {
        let Some(resident) = self.arts.get_mut(&art) else { return };
        resident.pieces.retain(|other| *other != id);
        resident.regions.take();
        if resident.pieces.is_empty() {
            self.sprite_count -= resident.sprites.len();
            self.arts.remove(&art);
        }
    }

    /// Adds a piece's texels to the totals, or takes them off.
    fn count_area(&mut self, piece: &Piece, apply: fn(u64, u64) -> u64) {
        let page = piece.slot.page as usize;
        if self.page_areas.len() <= page {
            self.page_areas.resize(page + 1, 0);
        }
        let area = piece.slot.rect.area();
        self.page_areas[page] = apply(self.page_areas[page], area);
        if piece.kind == PieceKind::Glyph {
            self.glyph_area = apply(self.glyph_area, area);
        }
    }
}
