//! Works out the regions of one entry, and what it still wants.

use std::time::Duration;

use super::Residency;
use super::choice::{Choice, choose_pieces, region_of};
use super::mosaic::Mosaic;
use super::scale::Target;
use super::urgent::Urgent;
use super::views::{Pace, ViewId};
use super::wants::{Urgency, Want};
use crate::art::grid::TexelGrid;
use crate::pool::piece::{PieceId, PieceKey};
use crate::regions::parameters::RegionParameters;
use crate::view::entry::{DrawnArt, Fit, Need};

/// A copy that is magnified more than this is blurred, and the first to be replaced.
const BLURRED_ABOVE: f32 = 1.5;
/// Art that the slices have left blurred for this long does not wait for them any more.
const MAX_BLURRED_TIME: Duration = Duration::from_millis(150);

impl Residency {
    /// Shows the best that there is for a need, notes what is still wanted, and returns what cannot wait.
    pub(super) fn show_entry(
        &mut self,
        id: ViewId,
        index: usize,
        art: DrawnArt,
        need: &Need,
        may_bake: bool,
    ) -> Option<Urgent> {
        let pace = self.view(id).pace;
        let target = art.target(need, &self.conditions());
        let Choice { accepted, shown } = choose_pieces(&self.pool, &art, &target, art.areas(need));
        let lacking: Vec<PieceKey> =
            art.pieces(&target, &accepted.bare).filter(|key| self.lacks(key)).collect();
        let magnification = self.magnification(&shown, &target);
        let is_blurred = magnification > BLURRED_ABOVE && !lacking.is_empty();
        let is_overdue = self.has_waited_too_long(id, index, is_blurred);
        let is_new_text =
            art.source.is_glyph() && need.is_at_rest && self.view(id).table.has_just_arrived(index);

        let urgent_areas =
            if pace == Pace::Settled || is_new_text || is_overdue { &accepted.bare } else { &shown.bare };
        let is_urgent = may_bake && !lacking.is_empty() && !urgent_areas.is_empty();
        let stand_in = shown.bare.is_empty().then_some(magnification);
        // A settled picture will not show the other copies, so their room is free for the pieces that it lacks.
        let shown = if is_urgent && pace == Pace::Settled { &accepted } else { &shown };

        let urgency = if is_blurred { Urgency::Blurred } else { Urgency::Inexact };
        let mut wants: Vec<Want> = lacking.iter().map(|key| Want::new(&art.source, *key, urgency)).collect();
        if pace == Pace::Live {
            wants.extend(self.look_ahead(id, index, &art, need, &target));
        }
        if let Some(sprite) = art.source.sprite() {
            self.pool.add_sprite(art.source.key, sprite.id());
        }

        let exact = art.exact_target(need, &self.unpressed_conditions()).grid;
        let fit = if shown.taken.is_empty() && !shown.bare.is_empty() && !is_urgent {
            Fit::Missing
        } else if self.grids_of(shown).all(|grid| grid.is_like(&exact)) {
            Fit::Exact
        } else {
            Fit::WrongScale
        };
        let may_wait = stand_in.is_some() && !is_urgent && !is_blurred;
        let view = Self::view_in(&mut self.views, id);
        view.has_wants |= !wants.is_empty();
        if let Some(entry) = &mut view.table.entries[index] {
            entry.is_due = !lacking.is_empty();
            entry.waits_for_newer_than = self.pool.newest_of(art.source.key).filter(|_| may_wait);
            entry.fit = fit;
            entry.is_softened = target.softening > 0 && !target.grid.is_like(&exact);
            entry.wants = wants;
        }

        let parts = shown.parts().into_iter();
        let regions: Vec<RegionParameters> =
            parts.filter_map(|part| region_of(&self.pool, &art, part)).collect();
        view.table.show(index, &regions, pieces_of_both(shown, &accepted), &mut self.pool);
        is_urgent.then(|| Urgent { art, areas: urgent_areas.clone(), target, stand_in })
    }

    fn grids_of(&self, mosaic: &Mosaic) -> impl Iterator<Item = TexelGrid> {
        mosaic.taken.iter().filter_map(|part| self.pool.get(part.piece)).map(|piece| piece.key.grid)
    }

    /// How many times too coarse the coarsest piece of a mosaic is.
    fn magnification(&self, mosaic: &Mosaic, target: &Target) -> f32 {
        self.grids_of(mosaic).map(|grid| (target.scale / grid.scale).max_element()).fold(0.0, f32::max)
    }

    /// Notes whether an entry is blurred. It returns true for one list in each stretch of time that it may stay so.
    fn has_waited_too_long(&mut self, id: ViewId, index: usize, is_blurred: bool) -> bool {
        let table = &mut Self::view_in(&mut self.views, id).table;
        let Some(entry) = &mut table.entries[index] else { return false };
        if !is_blurred {
            entry.blurred_since = None;
            return false;
        }
        let since = entry.blurred_since.get_or_insert(self.now);
        if self.now >= *since + MAX_BLURRED_TIME {
            *since = self.now;
            entry.overdue_in = Some(table.list);
        }
        entry.overdue_in == Some(table.list)
    }
}

/// The pieces that are shown must stay, and so must those that will be once the rest of their copy is baked.
fn pieces_of_both(shown: &Mosaic, accepted: &Mosaic) -> Vec<PieceId> {
    let mut pieces: Vec<PieceId> = shown.taken.iter().chain(&accepted.taken).map(|part| part.piece).collect();
    pieces.sort();
    pieces.dedup();
    pieces
}
