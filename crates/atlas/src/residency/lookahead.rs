//! Guesses what a view will need next: the coming frames of its clips, the smaller copies of parts that
//! shrink, and the cells just outside it.
//!
//! A list holds only the frame that shows. So the direction and the speed of a clip are read from the frame that
//! showed before it.

use glam::Vec2;
use spritekiln_core::internal::{AssetExt, LoadedSprite};

use super::Residency;
use super::choice::choose_pieces;
use super::scale::Target;
use super::views::ViewId;
use super::wants::{Urgency, Want};
use crate::art::source::SourceArt;
use crate::view::entry::{DrawnArt, EntryPlace, Need};
use crate::view::table::ViewTable;

/// This many frames of a clip are baked before they show.
pub(super) const FRAMES_AHEAD: u8 = 4;
/// A clip that moves on by more frames than this at a time counts as having jumped.
const MAX_STRIDE: isize = 8;
/// Cells are baked up to this share of a cell outside a view that is at rest.
const MARGIN_CELLS: f32 = 0.25;

impl Residency {
    /// What an entry will probably need in the coming frames and lacks. What it has for them counts as needed.
    pub(super) fn look_ahead(
        &mut self,
        id: ViewId,
        index: usize,
        art: &DrawnArt,
        need: &Need,
        target: &Target,
    ) -> Vec<Want> {
        let mut wants = Vec::new();
        if let Some(areas) = need.areas.as_ref().filter(|_| need.is_at_rest) {
            let margin = Vec2::splat(target.cut.cell_side() as f32 * MARGIN_CELLS) / target.scale;
            let areas = Some(areas.iter().map(|area| area.expanded(margin)).collect());
            wants.extend(self.want(art, &Need { areas, ..need.clone() }, target, Urgency::NearView));
        }
        let is_still = art.source.asset().part().is_some_and(|part| !part.is_live);
        for halving in 1..=art.halvings().filter(|_| is_still && need.is_at_rest).unwrap_or(0) {
            let smaller = Need { scale: need.scale / f32::from(halving).exp2(), ..need.clone() };
            let target = art.target(&smaller, &self.conditions());
            wants.extend(self.want(art, &smaller, &target, Urgency::NearView));
        }
        for (distance, sprite) in
            (1..).zip(coming_frames(&mut Self::view_in(&mut self.views, id).table, index, art))
        {
            if !sprite.asset().drawing().bounds().is_empty() {
                let frame = DrawnArt { source: SourceArt::of_sprite(sprite), ..*art };
                let target = frame.target(need, &self.conditions());
                wants.extend(self.want(&frame, need, &target, Urgency::ComingFrame(distance)));
            }
        }
        wants
    }

    fn want(&mut self, art: &DrawnArt, need: &Need, target: &Target, urgency: Urgency) -> Vec<Want> {
        let accepted = choose_pieces(&self.pool, art, target, art.areas(need)).accepted;
        for part in &accepted.taken {
            self.pool.touch(part.piece);
        }
        let lacking = art.pieces(target, &accepted.bare).filter(|key| self.lacks(key));
        lacking.map(|key| Want::new(&art.source, key, urgency)).collect()
    }
}

/// The sprites that will probably show after an entry's.
fn coming_frames(table: &mut ViewTable, index: usize, art: &DrawnArt) -> Vec<LoadedSprite> {
    let (Some(sprite), Some(entry)) = (art.source.sprite(), &table.entries[index]) else { return Vec::new() };
    let EntryPlace::Lookup(place) = entry.place else { return Vec::new() };
    // A clip that was made in code is not in the library, but its frames were most likely added in order.
    let frame_at = |offset: isize| match sprite.clip() {
        Some((clip, position)) => {
            let frames = clip.frames();
            let other = (position as isize + offset).rem_euclid(frames.len() as isize);
            Some(frames[other as usize].sprite)
        }
        None if sprite.asset().part().is_some() => None,
        None => table.library.asset_at(sprite.id().index().checked_add_signed(offset)?).map(|(id, _)| id),
    };
    let has_just_left = |offset: isize| {
        let other = frame_at(offset).and_then(|id| table.lookup.find_alike(id, place));
        let last_seen = other.and_then(|other| table.entries[other as usize].as_ref()?.last_seen);
        last_seen.is_some_and(|list| list + 1 == table.list)
    };
    let mut strides = (1..=MAX_STRIDE).flat_map(|stride| [stride, -stride]);
    let seen_stride = strides.find(|stride| table.has_just_arrived(index) && has_just_left(-stride));
    let stride = seen_stride.or(entry.stride).or(sprite.clip().map(|_| 1));
    let offsets = stride
        .into_iter()
        .flat_map(|stride| (1..=isize::from(FRAMES_AHEAD)).map(move |count| count * stride));
    let frames = offsets.filter_map(|offset| table.library.get(frame_at(offset)?)).collect();
    if let Some(entry) = &mut table.entries[index] {
        entry.stride = stride;
    }
    frames
}
