//! Gives each entry of a view the best pieces that are resident, and orders what cannot wait.

use glam::UVec2;
use spritekiln_core::Rect;

use super::Residency;
use super::orders::Orders;
use super::pressure::MAX_FLUSHES;
use super::urgent::Urgent;
use super::views::{Pace, ViewId};
use super::wants::Want;
use crate::pool::Eviction;
use crate::pool::piece::PieceKey;
use crate::regions::parameters::RegionParameters;
use crate::view::entry::{EntryKey, EntryPlace, Fit};

/// What must happen before a view can be drawn.
#[derive(Debug)]
pub enum NextStep {
    /// Nothing.
    Draw,
    /// These must be baked now, and the view resolved again.
    Bake(Orders),
    /// The pieces that are being baked in slices must be finished now, and the view resolved again.
    FinishSlices,
}

impl Residency {
    /// Whether a view's regions are all as they should be, so that it need not be resolved.
    pub fn is_resolved(&mut self, id: ViewId) -> bool {
        self.update_pressure(self.view(id).pace);
        let view = self.view(id);
        !view.has_due_entries && view.resolved_for == Some((self.pool.layout, self.conditions()))
    }

    /// Works out the regions of the entries whose needs have changed, or are not met yet. If `may_bake` is false,
    /// they make do with what is there.
    pub fn resolve(&mut self, id: ViewId, may_bake: bool) -> NextStep {
        let pace = self.view(id).pace;
        loop {
            self.update_pressure(pace);
            let may_bake = may_bake && self.pressure.flush_count() <= MAX_FLUSHES;
            let urgent = self.show_due_entries(id, may_bake);
            if urgent.iter().any(|urgent| self.in_slices.contains(&urgent.art.source.key)) {
                return NextStep::FinishSlices;
            }
            let mut wants =
                if pace == Pace::Settled { self.exact_wants(&urgent) } else { self.quick_wants(urgent) };
            if wants.is_empty() {
                return NextStep::Draw;
            }
            // The tallest pack best first. A compaction tries them in this order too.
            wants.sort_by_key(|want| std::cmp::Reverse([want.size().y, want.size().x]));
            let mut orders = Orders::new(&self.pool);
            let has_room = wants.iter().all(|want| orders.add(want.clone(), &mut self.pool, Eviction::Any));
            if has_room {
                self.pool.fit_pages();
                return NextStep::Bake(orders);
            }
            let mut sizes = orders.sizes();
            sizes.extend(wants[orders.want_count()..].iter().map(Want::size));
            self.cancel(orders);
            self.relieve(&sizes, pace);
        }
    }

    /// Makes room for pieces that found none. Gaps between what is held are closed if that will do. Otherwise all
    /// that is not pinned goes, and if that was tried before, the frame gets a smaller share.
    pub(super) fn relieve(&mut self, sizes: &[UVec2], pace: Pace) {
        // The regions of a whole bake never move.
        if !self.is_following() {
            self.pressure.note_flush(self.now, pace);
            return;
        }
        let is_compacted = self.compact_for(sizes);
        if !is_compacted {
            self.end_slices();
            self.pressure.note_flush(self.now, pace);
            self.keep_only_pins();
        }
    }

    /// Closes the gaps between what is held, if pieces of these sizes then fit, and returns whether it did.
    pub(super) fn compact_for(&mut self, sizes: &[UVec2]) -> bool {
        let is_compacted = self.pool.compact(&self.pool.held_pieces(), sizes);
        if is_compacted {
            // The pieces that were being baked in slices have lost their room.
            self.end_slices();
        }
        is_compacted
    }

    fn show_due_entries(&mut self, id: ViewId, may_bake: bool) -> Vec<Urgent> {
        let conditions = self.conditions();
        let view = Self::view_in(&mut self.views, id);
        let basis = Some((self.pool.layout, conditions));
        let is_all_due = view.resolved_for != basis;
        view.resolved_for = basis;

        let mut urgent = Vec::new();
        for index in 0..self.view(id).table.entries.len() {
            let Some(entry) = &self.view(id).table.entries[index] else { continue };
            if let EntryPlace::Keyed(EntryKey::Page(page)) = entry.place {
                self.show_page(id, index, page);
                continue;
            }
            let Some(art) = &entry.art else { continue };
            let waits_for = entry.waits_for_newer_than.filter(|_| self.view(id).pace == Pace::Live);
            let is_waiting = waits_for.is_some() && waits_for == self.pool.newest_of(art.source.key);
            if ((entry.is_due && !is_waiting) || is_all_due) && entry.fit != Fit::WholeBake {
                let (art, need) = (art.clone(), entry.need.clone());
                match need {
                    Some(need) => urgent.extend(self.show_entry(id, index, art, &need, may_bake)),
                    None => self.hide_entry(id, index),
                }
            }
        }
        urgent
    }

    fn show_page(&mut self, id: ViewId, index: usize, page: u32) {
        let pages = self.pool.pages();
        let texels = Rect::new([0.0; 2], pages.size().as_vec2());
        let region = RegionParameters::stretched(page, texels, Rect::centered([0.0; 2], [1.0; 2]));
        let regions = if page < pages.count() { &[region][..] } else { &[] };
        Self::view_in(&mut self.views, id).table.show(index, regions, Vec::new(), &mut self.pool);
    }

    /// An entry that is out of sight holds nothing, so its regions must not show what takes the place of its pieces.
    fn hide_entry(&mut self, id: ViewId, index: usize) {
        let table = &mut Self::view_in(&mut self.views, id).table;
        if let Some(entry) = &mut table.entries[index] {
            entry.is_due = false;
            entry.fit = Fit::Exact;
            entry.blurred_since = None;
            entry.is_softened = false;
            entry.wants.clear();
        }
        table.show(index, &[], Vec::new(), &mut self.pool);
    }

    /// Whether a piece is not resident, and could be.
    pub(super) fn lacks(&self, key: &PieceKey) -> bool {
        self.pool.find(key).is_none() && self.failures.cause(key.art, &key.grid).is_none()
    }
}
