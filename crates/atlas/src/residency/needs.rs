//! Turns a view's feedback into what each of its entries needs.

use std::time::Duration;

use spritekiln_core::Rect;

use super::Residency;
use super::scale::{Conditions, is_same_size};
use super::views::{Pace, ViewId, has_rested};
use crate::view::entry::{Entry, EntryKey, EntryPlace, Fit, Need};
use crate::view::feedback::{SeenArea, Sighting};

/// An entry keeps this many separate areas in sight, and joins any more to the last.
const MAX_AREAS: usize = 16;
/// Text that changes size slowly makes new entries at least once in this many lists.
const TEXT_CHANGE_LISTS: u64 = 4;

/// What is the same for all the entries of a list.
struct ListState {
    number: u64,
    scale: f32,
    is_zoom_at_rest: bool,
    /// Whether one of the last lists had new glyphs too, as it does if some text is changing size.
    is_text_changing: bool,
    pace: Pace,
    now: Duration,
    conditions: Conditions,
}

impl Residency {
    /// Reads the feedback of a view's list. An entry whose need is the same as before costs a comparison.
    pub fn read_feedback(&mut self, id: ViewId) {
        let conditions = self.unpressed_conditions();
        let view = Self::view_in(&mut self.views, id);
        let list = ListState {
            number: view.table.list,
            scale: view.scale,
            is_zoom_at_rest: view.is_at_rest(self.now),
            is_text_changing: view
                .new_glyphs_in
                .is_some_and(|list| list + TEXT_CHANGE_LISTS >= view.table.list),
            pace: view.pace,
            now: self.now,
            conditions,
        };
        let table = &mut view.table;
        table.feedback.areas.sort_unstable_by_key(|seen| seen.entry);
        view.demand = 0;
        view.has_due_entries = false;
        for index in 0..table.entries.len() {
            let Some(entry) = &mut table.entries[index] else { continue };
            let sighting = table.feedback.sightings[index];
            if sighting.is_listed() {
                entry.last_listed = list.number;
            }
            let Some(art) = &entry.art else {
                // The pages can change size at any time.
                view.has_due_entries |= matches!(entry.place, EntryPlace::Keyed(EntryKey::Page(_)));
                if sighting.count == 0 && !entry.held.is_empty() {
                    table.show(index, &[], Vec::new(), &mut self.pool);
                }
                continue;
            };
            if entry.fit == Fit::WholeBake {
                continue;
            }
            let whole = self.whole.as_ref().filter(|_| entry.is_due);
            if let Some(copy) = whole.and_then(|whole| whole.copy_of(&art.source)) {
                copy.show(table, index, &mut self.pool);
                continue;
            }
            if art.source.is_glyph() && entry.last_seen.is_none() && sighting.count > 0 {
                view.new_glyphs_in = Some(list.number);
            }
            entry.update_need(&sighting, areas_of(&table.feedback.areas, index), &list);
            view.has_due_entries |= entry.is_due;
            view.demand = view.demand.saturating_add(entry.demand);
        }
    }
}

/// The areas of one entry, among those of all, which are sorted by entry.
fn areas_of(all: &[SeenArea], entry: usize) -> &[SeenArea] {
    let start = all.partition_point(|seen| (seen.entry as usize) < entry);
    let end = all.partition_point(|seen| seen.entry as usize <= entry);
    &all[start..end]
}

fn merged(seen: &[SeenArea]) -> Vec<Rect> {
    let mut areas: Vec<Rect> = Vec::new();
    for &SeenArea { area, .. } in seen {
        if areas.iter().any(|other| other.encloses(area)) {
            continue;
        }
        match areas.get_mut(MAX_AREAS - 1) {
            Some(last) => *last = last.union(area),
            None => areas.push(area),
        }
    }
    areas
}

impl Entry {
    fn update_need(&mut self, sighting: &Sighting, seen: &[SeenArea], list: &ListState) {
        if sighting.sizes.is_empty() {
            self.is_due = self.need.is_some();
            self.waits_for_newer_than = None;
            self.need = None;
            self.demand = 0;
            return;
        }
        let is_first_sighting = self.last_seen.is_none();
        self.last_seen = Some(list.number);
        if self.need.is_none() {
            self.arrived = list.number;
        }
        let is_steady = sighting.is_whole()
            && sighting.sizes.is_near(self.seen_sizes)
            && self.view_scale == list.scale
            && self.need.as_ref().is_some_and(|need| need.is_at_rest && need.areas.is_none());
        let Some(art) = self.art.as_ref().filter(|_| !is_steady) else { return };
        self.seen_sizes = sighting.sizes;
        self.view_scale = list.scale;

        let size = art.own_size(sighting.sizes);
        if self.size.is_some_and(|old| !is_same_size(old, size)) {
            self.size = None;
            // A part whose size is animated has only a few sizes, and keeps the copy for each.
            self.resized_at = art.halvings().is_none().then_some(list.now);
        }
        let size = *self.size.get_or_insert(size);
        let may_be_resizing = is_first_sighting && art.source.is_glyph() && list.is_text_changing;
        let is_size_at_rest = has_rested(self.resized_at, list.now) && !may_be_resizing;
        let group_scale = art.source.sprite().map(|sprite| sprite.group_scale());
        let group_scale = group_scale.filter(|scale| scale.is_finite() && *scale > 0.0).unwrap_or(1.0);

        let mut need = Need {
            scale: (size * group_scale * list.scale).map(|scale| scale.clamp(f32::MIN_POSITIVE, f32::MAX)),
            areas: None,
            is_at_rest: list.pace == Pace::Settled || (list.is_zoom_at_rest && is_size_at_rest),
        };
        if !sighting.is_whole() && !art.stays_whole(&need, &list.conditions) {
            need.areas = Some(merged(seen));
        }
        if self.need.as_ref() != Some(&need) {
            self.demand = art.estimate(&art.exact_target(&need, &list.conditions), &art.areas(&need));
            self.need = Some(need);
            self.is_due = true;
            self.waits_for_newer_than = None;
        }
    }
}
