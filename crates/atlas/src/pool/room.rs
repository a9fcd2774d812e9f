//! Finds room in a pool: by growing it, by evicting pieces, or by packing it afresh.

use glam::UVec2;

use super::Pool;
use super::pages::Pages;
use super::piece::{Piece, PieceId, PieceKey, PieceKind};
use crate::packing::allocator::{PageAllocator, Slot};

/// A glyph's copy is outgrown once another size has been needed for this many frames more.
const OUTGROWN_AFTER_FRAMES: u64 = 8;
/// A pool grows unless outgrown copies take one part in this many of it.
const OUTGROWN_PARTS: u64 = 4;
/// A pool that is packed afresh to give memory back keeps this share of its art's area free.
const SPARE_ROOM: f32 = 0.25;

/// Which of the pieces that nothing holds may go to make room.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Eviction {
    Any,
    /// Those that have not been needed for this many frames.
    UnneededFor(u64),
}

impl Pool {
    /// Finds room for a piece that is still to be baked. Call [`fit_pages`](Self::fit_pages) before baking it.
    pub(crate) fn reserve(
        &mut self,
        key: PieceKey,
        kind: PieceKind,
        eviction: Eviction,
    ) -> Option<(PieceId, Slot)> {
        let size = key.window.size();
        loop {
            if let Some(slot) = self.allocator.place(size) {
                return Some((self.insert(key, kind, slot), slot));
            }
            let may_fit_now = self.make_room(size, eviction);
            if !may_fit_now {
                return None;
            }
        }
    }

    /// Takes one step towards room for a piece, and returns whether there was any to take.
    fn make_room(&mut self, size: UVec2, eviction: Eviction) -> bool {
        if let Some(growth) = self.allocator.growth_for(size, self.shape) {
            let outgrown = self.outgrown_glyphs();
            let outgrown_area: u64 = outgrown.iter().map(|id| self.pieces[id].slot.rect.area()).sum();
            if outgrown_area * OUTGROWN_PARTS < self.allocator.area().max(1) {
                self.allocator.grow(growth);
                return true;
            }
            for id in outgrown {
                self.evict(id);
            }
            return true;
        }
        if size.cmpgt(self.allocator.page_size()).any() {
            return false;
        }
        let Some(&(last_needed, oldest)) = self.evictable.first() else { return false };
        if matches!(eviction, Eviction::UnneededFor(frames) if last_needed + frames > self.frame) {
            return false;
        }
        self.evict(oldest);
        true
    }

    fn evict(&mut self, id: PieceId) {
        self.remove(id);
        self.activity.evictions += 1;
    }

    /// Text that changes size leaves copies of its glyphs behind, which are no reason to take more memory.
    fn outgrown_glyphs(&self) -> Vec<PieceId> {
        let last_needed = |piece: &Piece| if piece.holds > 0 { self.frame } else { piece.last_needed };
        let is_outgrown = |old: &Piece| {
            let mut copies = self.pieces_of(old.key.art);
            copies.any(|(_, copy)| {
                copy.key.grid.scale != old.key.grid.scale
                    && last_needed(copy) >= old.last_needed + OUTGROWN_AFTER_FRAMES
            })
        };
        if self.glyph_area * OUTGROWN_PARTS < self.allocator.area() {
            return Vec::new();
        }
        let evictable = self.evictable.iter().map(|(_, id)| *id);
        evictable
            .filter(|id| self.pieces[id].kind == PieceKind::Glyph && is_outgrown(&self.pieces[id]))
            .collect()
    }

    /// Gives an allocator that has grown its larger texture. Every piece keeps its place.
    pub(crate) fn fit_pages(&mut self) {
        if self.pages.fits(&self.allocator) {
            return;
        }
        let larger = Pages::new(&self.gpu.device, &self.allocator);
        self.pages.copy_all(&self.gpu, &larger);
        self.pages = larger;
    }

    /// The pieces that something holds, the oldest first.
    pub(crate) fn held_pieces(&self) -> Vec<PieceId> {
        self.pieces_where(|piece| piece.holds > 0)
    }

    fn pieces_where(&self, is_wanted: impl Fn(&Piece) -> bool) -> Vec<PieceId> {
        let mut ids: Vec<PieceId> =
            self.pieces.keys().copied().filter(|id| is_wanted(&self.pieces[id])).collect();
        ids.sort();
        ids
    }

    fn sizes_of(&self, ids: &[PieceId]) -> Vec<UVec2> {
        ids.iter().map(|id| self.pieces[id].slot.rect.size()).collect()
    }

    /// Moves some pieces to new pages of the pool's full size and evicts all the others, if that leaves room for
    /// `coming` too. Returns whether it did. Batches that are prepared already go on drawing from the old pages.
    pub(crate) fn compact(&mut self, kept: &[PieceId], coming: &[UVec2]) -> bool {
        let mut allocator = PageAllocator::of_shape(self.shape);
        let Some(slots) = allocator.place_all(&self.sizes_of(kept)) else { return false };
        if allocator.clone().place_all(coming).is_none() {
            return false;
        }
        self.move_to(allocator, kept, slots);
        true
    }

    /// Moves the ready pieces to pages that are just large enough, if that saves memory.
    pub(crate) fn shrink(&mut self) {
        let kept = self.pieces_where(|piece| piece.is_ready);
        let (allocator, slots) = PageAllocator::pack(&self.sizes_of(&kept), self.format(), SPARE_ROOM);
        if allocator.area() < self.allocator.area() {
            self.move_to(allocator, &kept, slots);
        }
    }

    fn move_to(&mut self, allocator: PageAllocator, kept: &[PieceId], slots: Vec<Slot>) {
        let pages = Pages::new(&self.gpu.device, &allocator);
        let moves: Vec<(Slot, Slot)> = kept.iter().map(|id| self.pieces[id].slot).zip(slots).collect();
        self.pages.copy_slots(&self.gpu, &pages, &moves);

        let mut sorted = kept.to_vec();
        sorted.sort();
        for id in self.pieces_where(|_| true) {
            if sorted.binary_search(&id).is_err() {
                self.forget(id);
                self.activity.evictions += 1;
            }
        }
        self.page_areas = vec![0; allocator.page_count() as usize];
        for (id, (_, slot)) in kept.iter().zip(moves) {
            self.pieces.entry(*id).and_modify(|piece| piece.slot = slot);
            self.page_areas[slot.page as usize] += slot.rect.area();
        }
        for art in self.arts.values_mut() {
            art.regions.take();
        }
        self.adopt(allocator, pages);
    }

    /// Drops every piece, and takes other pages. The caller inserts what they hold.
    pub(crate) fn replace(&mut self, allocator: PageAllocator, pages: Pages) {
        self.pieces.clear();
        self.arts.clear();
        self.evictable.clear();
        self.page_areas.clear();
        self.glyph_area = 0;
        self.sprite_count = 0;
        self.adopt(allocator, pages);
    }

    /// Drops every piece, and starts again with the smallest pages of the shape's format.
    pub(crate) fn clear(&mut self) {
        let allocator = PageAllocator::smallest(self.shape.format);
        let pages = Pages::new(&self.gpu.device, &allocator);
        self.replace(allocator, pages);
    }

    fn adopt(&mut self, allocator: PageAllocator, pages: Pages) {
        self.allocator = allocator;
        self.pages = pages;
        self.layout = self.layout.next();
    }
}
