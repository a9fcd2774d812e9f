//! Gives each entry of a view the best pieces that are resident, and orders what cannot wait.

use glam::UVec2;
use spritekiln_core::{Quality, Rect};

use super::Residency;
use super::choice::{Choice, choose_pieces, region_of};
use super::orders::Orders;
use super::pressure::{MAX_FLUSHES, cap_for};
use super::scale::{Conditions, Target};
use super::views::{Pace, ViewId};
use super::wants::{Urgency, Want};
use crate::pool::Eviction;
use crate::pool::piece::{PieceId, PieceKey};
use crate::regions::parameters::RegionParameters;
use crate::view::entry::{DrawnArt, EntryKey, EntryPlace, Fit, Need};

/// What would be absent is baked in its frame, in up to about this many pixels. That is a sprite of 550 x 550 at the
/// standard quality. Any more gets coarse copies first.
const URGENT_PIXELS: u64 = 1_250_000;
/// Coarse copies take no more than one part in this many of the pool.
const COARSE_PARTS: u64 = 8;
/// A copy that is magnified more than this is the first to be replaced.
const BLURRED_ABOVE: f32 = 1.5;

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

/// Art that cannot be drawn until some of it is baked.
struct Urgent {
    art: DrawnArt,
    target: Target,
    areas: Vec<Rect>,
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
                self.frame.urgent_pixels += orders.pixels();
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
        self.in_slices.clear();
        let is_compacted = self.pool.compact(&self.pool.held_pieces(), sizes);
        if !is_compacted {
            self.pressure.note_flush(self.now, pace);
            self.keep_only_pins();
        }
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
            if (entry.is_due || is_all_due) && entry.fit != Fit::WholeBake {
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
            entry.is_softened = false;
            entry.wants.clear();
        }
        table.show(index, &[], Vec::new(), &mut self.pool);
    }

    /// Shows the best that there is for a need, notes what is still wanted, and returns what cannot wait.
    fn show_entry(
        &mut self,
        id: ViewId,
        index: usize,
        art: DrawnArt,
        need: &Need,
        may_bake: bool,
    ) -> Option<Urgent> {
        let conditions = self.conditions();
        let pace = self.view(id).pace;
        let target = art.target(need, &conditions);
        let Choice { accepted, shown } = choose_pieces(&self.pool, &art, &target, art.areas(need));
        let lacking: Vec<PieceKey> =
            art.pieces(&target, &accepted.bare).filter(|key| self.lacks(key)).collect();
        let urgent_areas = if pace == Pace::Settled { &accepted.bare } else { &shown.bare };
        let is_urgent = may_bake && !lacking.is_empty() && !urgent_areas.is_empty();
        // A settled picture will not show the other copies, so their room is free for the pieces that it lacks.
        let shown = if is_urgent && pace == Pace::Settled { &accepted } else { &shown };

        let mut held: Vec<PieceId> =
            shown.taken.iter().chain(&accepted.taken).map(|part| part.piece).collect();
        held.sort();
        held.dedup();
        let shown_grids =
            || shown.taken.iter().filter_map(|part| self.pool.get(part.piece)).map(|piece| piece.key.grid);
        let exact = art.exact_target(need, &self.unpressed_conditions()).grid;
        let fit = if shown.taken.is_empty() && !shown.bare.is_empty() && !is_urgent {
            Fit::Missing
        } else if shown_grids().all(|grid| grid.is_like(&exact)) {
            Fit::Exact
        } else {
            Fit::WrongScale
        };
        let is_blurred = shown_grids().any(|grid| (target.scale / grid.scale).max_element() > BLURRED_ABOVE);
        let urgency = if is_blurred { Urgency::Blurred } else { Urgency::Inexact };
        let mut wants: Vec<Want> = lacking.iter().map(|key| Want::new(&art.source, *key, urgency)).collect();
        if pace == Pace::Live {
            wants.extend(self.look_ahead(id, index, &art, need, &target));
        }
        if let Some(sprite) = art.source.sprite() {
            self.pool.add_sprite(art.source.key, sprite.id());
        }

        let regions: Vec<RegionParameters> =
            shown.parts().into_iter().filter_map(|part| region_of(&self.pool, &art, part)).collect();
        let view = Self::view_in(&mut self.views, id);
        view.has_wants |= !wants.is_empty();
        if let Some(entry) = &mut view.table.entries[index] {
            entry.is_due = !lacking.is_empty();
            entry.fit = fit;
            entry.is_softened = target.softening > 0 && !target.grid.is_like(&exact);
            entry.wants = wants;
        }
        view.table.show(index, &regions, held, &mut self.pool);
        is_urgent.then(|| Urgent { art, areas: urgent_areas.clone(), target })
    }

    /// Whether a piece is not resident, and could be.
    pub(super) fn lacks(&self, key: &PieceKey) -> bool {
        self.pool.find(key).is_none() && self.failures.cause(key.art, &key.grid).is_none()
    }

    fn exact_wants(&self, urgent: &[Urgent]) -> Vec<Want> {
        let mut wants = Vec::new();
        for Urgent { art, target, areas } in urgent {
            let lacking = art.pieces(target, areas).filter(|key| self.lacks(key));
            wants.extend(lacking.map(|key| Want::new(&art.source, key, Urgency::Blurred)));
        }
        wants
    }

    /// The exact pieces if they are little work, and otherwise coarse ones of all but the smallest art.
    fn quick_wants(&self, mut urgent: Vec<Urgent>) -> Vec<Want> {
        let exact = self.exact_wants(&urgent);
        let pixels_left = URGENT_PIXELS.saturating_sub(self.frame.urgent_pixels);
        if exact.iter().map(|want| want.key.pixels()).sum::<u64>() <= pixels_left {
            return exact;
        }
        let conditions = self.conditions();
        let texels: Vec<u64> =
            urgent.iter().map(|urgent| urgent.art.estimate(&urgent.target, &urgent.areas)).collect();
        let cap = cap_for(&texels, URGENT_PIXELS.min(self.free_area() / COARSE_PARTS));
        let cheap_pixels = pixels_left / urgent.len() as u64;
        for (Urgent { art, target, areas }, texels) in urgent.iter_mut().zip(texels) {
            let is_cheap =
                texels <= cap && texels.saturating_mul(target.grid.pixels_per_texel()) <= cheap_pixels;
            // Art is more likely to be past a limit of the bake the smaller it is baked.
            if !is_cheap && !self.failures.has_any(art.source.key) {
                *target = art.softened_to(target.clone(), areas, &Conditions { cap, ..conditions });
                target.grid.quality = Quality::Fast;
            }
        }
        self.exact_wants(&urgent)
    }
}
