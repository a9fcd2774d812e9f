//! Pieces that have been given room and are with the baker.

use glam::UVec2;
use rustc_hash::FxHashMap;
use spritekiln_core::internal::{GenerationalId, PixelRect};

use super::Residency;
use super::wants::{Urgency, Want};
use crate::art::source::{ArtKey, SourceArt};
use crate::packing::allocator::Slot;
use crate::pool::piece::{PieceId, PieceKey, PieceKind};
use crate::pool::{Eviction, Pool};

/// One piece to bake.
#[derive(Clone, Debug)]
pub struct Order {
    /// What to draw.
    pub art: SourceArt,
    /// Which of its texels.
    pub key: PieceKey,
    /// Where in the pages to put them.
    pub slot: Slot,
}

/// An order that could not be baked.
#[derive(Clone, Debug)]
pub struct FailedOrder {
    /// Its position among the orders.
    pub order: usize,
    /// Which limit of the bake it is past.
    pub cause: String,
}

/// Orders with their room in the pool. Give them back to [`Residency::finish`] or [`Residency::cancel`].
#[derive(Debug)]
pub struct Orders {
    list: Vec<Order>,
    /// The piece of each order.
    pub(super) pieces: Vec<PieceId>,
    /// The wants that they meet, each with the position of its order. Several can share one.
    wants: Vec<(Want, usize)>,
    by_window: FxHashMap<(ArtKey, PixelRect), Vec<usize>>,
    layout: GenerationalId,
    pixels: u64,
}

impl Orders {
    pub(super) fn new(pool: &Pool) -> Self {
        let by_window = FxHashMap::default();
        Self {
            list: Vec::new(),
            pieces: Vec::new(),
            wants: Vec::new(),
            by_window,
            layout: pool.layout,
            pixels: 0,
        }
    }

    /// What to bake.
    pub fn list(&self) -> &[Order] {
        &self.list
    }

    /// Whether their room is still theirs. It is not once the pool has been packed afresh.
    pub fn are_valid_in(&self, pool: &Pool) -> bool {
        self.layout == pool.layout
    }

    pub(super) fn pixels(&self) -> u64 {
        self.pixels
    }

    pub(super) fn want_count(&self) -> usize {
        self.wants.len()
    }

    pub(super) fn sizes(&self) -> Vec<UVec2> {
        self.list.iter().map(|order| order.slot.rect.size()).collect()
    }

    /// Orders a piece, unless it is ordered already. Returns whether there was room.
    pub(super) fn add(&mut self, want: Want, pool: &mut Pool, eviction: Eviction) -> bool {
        let key = want.key;
        let alike = self.by_window.entry((key.art, key.window)).or_default();
        if let Some(&position) = alike.iter().find(|position| self.list[**position].key.has_same_texels(&key))
        {
            self.wants.push((want, position));
            return true;
        }
        let Some((piece, slot)) = pool.reserve(key, PieceKind::of(&want.art), eviction) else { return false };
        let position = self.list.len();
        alike.push(position);
        self.list.push(Order { art: want.art.clone(), key, slot });
        self.pieces.push(piece);
        self.wants.push((want, position));
        self.pixels += key.pixels();
        true
    }
}

impl Residency {
    /// Takes in orders whose commands have all been submitted.
    pub fn finish(&mut self, orders: Orders, failures: &[FailedOrder]) {
        for failure in failures {
            let Order { art, key, .. } = &orders.list[failure.order];
            self.failures.add(art, key.grid, &failure.cause);
            self.pool.discard(orders.pieces[failure.order]);
        }
        for &piece in &orders.pieces {
            self.pool.complete(piece);
        }
        for (want, position) in &orders.wants {
            self.note_met(want, orders.pieces[*position]);
        }
    }

    /// Frees the room of orders that will not be baked. What was wanted ahead of need is still wanted.
    pub fn cancel(&mut self, orders: Orders) {
        for piece in orders.pieces {
            self.pool.discard(piece);
        }
        for (want, _) in orders.wants.into_iter().rev() {
            if want.urgency == Urgency::AheadOfNeed {
                self.ahead.queue.push_front(want);
            }
        }
    }

    pub(super) fn note_met(&mut self, want: &Want, piece: PieceId) {
        if let Some(sprite) = want.art.sprite() {
            self.pool.add_sprite(want.key.art, sprite.id());
        }
        if want.urgency == Urgency::AheadOfNeed {
            self.note_baked_ahead(want, piece);
        }
    }
}
