//! Chooses the next pieces to bake in slices, the most wanted first.

use glam::UVec2;

use super::Residency;
use super::orders::Orders;
use super::views::{Pace, View};
use crate::art::source::SourceArt;
use crate::pool::Eviction;
use crate::pool::piece::PieceKey;

/// What is baked before it shows evicts nothing that the last frames have needed or asked for.
pub(super) const SPECULATIVE_EVICTION: Eviction = Eviction::UnneededFor(3);
/// What was baked in this frame is not held until its view is prepared, and must last until then.
const NEEDED_EVICTION: Eviction = Eviction::UnneededFor(1);
/// Orders are finished together, so there are few enough for one round of planning.
const MAX_ORDERS: usize = 128;

/// Why a piece is wanted, from the most urgent reason to the least.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Urgency {
    /// What shows in its place is much too coarse.
    Blurred,
    /// It is of the frame of a clip that comes this many frames after the one that shows.
    ComingFrame(u8),
    /// What shows in its place is not of the very scale.
    Inexact,
    /// It lies just outside a view, or is a smaller copy of a part that shrinks.
    NearView,
    /// Its sprite was loaded, and has not been drawn.
    AheadOfNeed,
}

impl Urgency {
    fn is_in_sight(self) -> bool {
        matches!(self, Self::Blurred | Self::Inexact)
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Want {
    pub art: SourceArt,
    pub key: PieceKey,
    pub urgency: Urgency,
}

impl Want {
    pub fn new(art: &SourceArt, key: PieceKey, urgency: Urgency) -> Self {
        Self { art: art.clone(), key, urgency }
    }

    pub fn size(&self) -> UVec2 {
        self.key.window.size()
    }
}

impl Residency {
    /// Whether anything may be waiting to be baked. In a steady frame nothing is.
    pub fn has_wants(&self) -> bool {
        !self.ahead.queue.is_empty() || self.active_views().any(|view| view.has_wants)
    }

    /// Whether a view's zoom, or the size of something in it, has yet to come to rest.
    pub fn is_scale_moving(&self) -> bool {
        self.active_views().any(|view| {
            let mut needs = view.table.iter().filter_map(|(_, entry)| entry.need.as_ref());
            !view.is_at_rest(self.now) || needs.any(|need| !need.is_at_rest)
        })
    }

    /// The next pieces to bake in slices, of about `max_pixels` together. There are none if nothing is wanted.
    pub fn next_orders(&mut self, max_pixels: u64) -> Option<Orders> {
        let wants = self.wants_of_views();
        let is_full = |orders: &Orders| orders.pixels() >= max_pixels || orders.list().len() >= MAX_ORDERS;
        let mut orders = Orders::new(&self.pool);
        for (position, want) in wants.iter().enumerate() {
            if is_full(&orders) {
                break;
            }
            let is_in_sight = want.urgency.is_in_sight();
            let eviction = if is_in_sight { NEEDED_EVICTION } else { SPECULATIVE_EVICTION };
            let has_room = orders.add(want.clone(), &mut self.pool, eviction);
            // What has just been baked may let views release other copies, so that comes first.
            if !has_room && is_in_sight && orders.list().is_empty() && !self.frame.has_baked_slices {
                self.relieve_for(&wants[position..]);
                return None;
            }
        }
        // A view that always wants something must not hold up a loading bar for ever.
        let is_turn_of_ahead = self.pool.frame.is_multiple_of(2) && !self.frame.has_baked_slices;
        let share = if is_turn_of_ahead { orders.pixels() + max_pixels } else { max_pixels };
        while orders.pixels() < share && orders.list().len() < 2 * MAX_ORDERS {
            let Some(want) = self.next_ahead() else { break };
            let has_room = orders.add(want.clone(), &mut self.pool, SPECULATIVE_EVICTION);
            if !has_room {
                self.give_up_ahead(&want);
            }
        }
        if orders.list().is_empty() {
            return None;
        }
        self.frame.has_baked_slices = true;
        self.in_slices = orders.list().iter().map(|order| order.key.art).collect();
        self.pool.fit_pages();
        Some(orders)
    }

    /// Notes that the orders from [`next_orders`](Self::next_orders) are no longer with the baker.
    pub fn end_slices(&mut self) {
        self.in_slices.clear();
    }

    /// Makes room for all that is wanted in sight, or else for the first of it.
    fn relieve_for(&mut self, wants: &[Want]) {
        self.frame.has_baked_slices = true;
        let sizes: Vec<UVec2> =
            wants.iter().filter(|want| want.urgency.is_in_sight()).map(Want::size).collect();
        let is_compacted = self.compact_for(&sizes);
        if !is_compacted {
            self.relieve(&sizes[..1], Pace::Live);
        }
    }

    /// What the views of the last frame still lack, the most urgent first.
    fn wants_of_views(&mut self) -> Vec<Want> {
        let mut wants = Vec::new();
        let mut views = std::mem::take(&mut self.views);
        let is_current = |view: &View| view.epoch == self.epoch && view.is_active(self.pool.frame);
        for view in views.iter_mut().flatten().filter(|view| view.has_wants && is_current(view)) {
            let count_before = wants.len();
            for entry in view.table.entries.iter_mut().flatten() {
                entry.wants.retain(|want| self.lacks(&want.key) && self.is_current(&want.art));
                wants.extend(entry.wants.iter().cloned());
            }
            view.has_wants = wants.len() > count_before;
        }
        self.views = views;
        wants.sort_by_key(|want| want.urgency);
        wants
    }

    /// Whether the library still has some art as it is.
    pub(super) fn is_current(&self, art: &SourceArt) -> bool {
        art.sprite().is_none_or(|sprite| self.library.get(sprite.id()).as_ref() == Some(sprite))
    }

    /// Whether a sprite in sight waits for a better copy. The frames of a clip do not count, since one of those may
    /// always be waiting.
    pub(super) fn is_sharpening(&self) -> bool {
        let entries = self.active_views().filter(|view| view.has_wants).flat_map(|view| view.table.iter());
        let mut wants = entries.flat_map(|(_, entry)| &entry.wants);
        let is_still_sprite = |want: &Want| want.art.sprite().is_some_and(|sprite| sprite.clip().is_none());
        wants.any(|want| want.urgency.is_in_sight() && is_still_sprite(want) && self.lacks(&want.key))
    }
}
