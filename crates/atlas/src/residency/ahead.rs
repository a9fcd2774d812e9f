//! Bakes sprites before they are drawn: those that were just loaded, and groups that are preloaded or pinned.

use std::collections::VecDeque;

use rustc_hash::FxHashMap;
use spritekiln_core::SpriteId;
use spritekiln_core::internal::{AssetExt, LoadedSprite};

use super::Residency;
use super::choice::choose_pieces;
use super::lookahead::FRAMES_AHEAD;
use super::scale::Target;
use super::wants::{Urgency, Want};
use crate::art::grid::TexelGrid;
use crate::art::source::SourceArt;
use crate::pool::piece::PieceId;
use crate::view::entry::DrawnArt;
use crate::view::lookup::Usage;

/// A round bakes at most this many sprites that nobody asked for, so its time does not follow the library's size.
const MAX_UNREQUESTED_SPRITES: usize = 2048;
/// The shares of the pool for sprites that nobody asked for, for those that are pinned, and for all of a round.
const UNREQUESTED_SHARE: f64 = 0.25;
const PINNED_SHARE: f64 = 0.5;
const ROUND_SHARE: f64 = 0.8;

#[derive(Debug, Default)]
pub(super) struct Ahead {
    pub queue: VecDeque<Want>,
    round: Option<Round>,
    /// Every sprite of a pinned group.
    pins: FxHashMap<SpriteId, Pin>,
    /// The texels of all of those, and of those that have room.
    requested_area: u64,
    pinned_area: u64,
    /// The names of those that have none.
    pub unpinned: FxHashMap<SpriteId, String>,
}

/// The work that follows one change of the library or the settings, with any that come before it ends.
#[derive(Debug, Default)]
struct Round {
    unrequested_sprites: usize,
    unrequested_area: u64,
    /// The texels of all the sprites that were taken on, resident or not.
    area: u64,
    /// The texels that were queued, and those of them that are done with.
    queued_area: u64,
    done_area: u64,
}

#[derive(Debug)]
struct Pin {
    pieces: Vec<PieceId>,
    area: u64,
}

/// A sprite with the copy that it gets ahead of need.
struct Planned {
    art: DrawnArt,
    target: Target,
    area: u64,
}

impl Ahead {
    pub fn pinned_pieces(&self) -> Vec<PieceId> {
        let mut pieces: Vec<PieceId> = self.pins.values().flat_map(|pin| &pin.pieces).copied().collect();
        pieces.sort();
        pieces.dedup();
        pieces
    }
}

impl Residency {
    fn share_of_pool(&self, share: f64) -> u64 {
        (self.pool.shape.area() as f64 * share) as u64
    }

    /// The texels that are set aside for pins. Which sprites have found room depends on their order, and this does not.
    pub(super) fn area_for_pins(&self) -> u64 {
        self.ahead.requested_area.min(self.share_of_pool(PINNED_SHARE))
    }

    /// There is nothing to plan for a sprite that paints nothing, or whose scale is not valid. Nor is there for the
    /// later frames of a live part, unless they are asked for, since even measuring one means working it out.
    fn plan(&self, sprite: LoadedSprite) -> Option<Planned> {
        let is_live = sprite.asset().part().is_some_and(|part| part.is_live);
        let is_late = sprite.clip().is_some_and(|(_, position)| position >= FRAMES_AHEAD.into());
        if is_live && is_late && !sprite.is_requested() {
            return None;
        }
        let grid = TexelGrid::ahead_of_need(&sprite, self.settings.scale, self.settings.quality);
        if !grid.is_valid() || sprite.asset().drawing().bounds().is_empty() {
            return None;
        }
        let art = DrawnArt { source: SourceArt::of_sprite(sprite), usage: Usage::Plain, subpixel: 0 };
        let target = Target { grid, cut: self.pool.shape.cut(), scale: grid.scale, near: None, softening: 0 };
        Some(Planned { area: art.estimate(&target, &[art.source.painted()]), art, target })
    }

    /// Whether all of the library would be baked ahead of need.
    pub(super) fn does_library_fit(&self) -> bool {
        let room = self.share_of_pool(UNREQUESTED_SHARE);
        let unrequested = self.library.sprites().filter(|sprite| !sprite.is_requested());
        let mut area: u64 = 0;
        unrequested.filter_map(|sprite| self.plan(sprite)).enumerate().all(|(count, planned)| {
            area = area.saturating_add(planned.area);
            count < MAX_UNREQUESTED_SPRITES && area <= room
        })
    }

    /// Starts a round, or adds to the one that is running, with as many of some sprites as fit.
    pub(super) fn bake_ahead(&mut self, mut sprites: Vec<LoadedSprite>) {
        sprites.sort_by_key(|sprite| (!sprite.is_pinned(), !sprite.is_requested()));
        let mut round = self.ahead.round.take().unwrap_or_default();
        for sprite in sprites {
            let is_requested = sprite.is_requested();
            if !is_requested && round.unrequested_sprites == MAX_UNREQUESTED_SPRITES {
                break;
            }
            let Some(planned) = self.plan(sprite.clone()) else { continue };
            if !self.admit(&sprite, planned.area, &mut round) {
                continue;
            }
            let Planned { art, target, .. } = planned;
            let accepted = choose_pieces(&self.pool, &art, &target, vec![art.source.painted()]).accepted;
            for part in &accepted.taken {
                self.pool.add_sprite(art.source.key, sprite.id());
                self.pool.touch(part.piece);
                self.add_to_pin(sprite.id(), part.piece);
            }
            for key in art.pieces(&target, &accepted.bare) {
                round.queued_area += key.window.area();
                self.ahead.queue.push_back(Want::new(&art.source, key, Urgency::AheadOfNeed));
            }
        }
        self.ahead.round = Some(round);
    }

    /// Counts a sprite against the shares of the pool, and returns whether it is within them.
    fn admit(&mut self, sprite: &LoadedSprite, area: u64, round: &mut Round) -> bool {
        if sprite.is_pinned() {
            let area = area.min(self.pool.shape.area());
            self.ahead.pins.insert(sprite.id(), Pin { pieces: Vec::new(), area });
            self.ahead.requested_area += area;
            if self.ahead.pinned_area + area <= self.share_of_pool(PINNED_SHARE) {
                self.ahead.pinned_area += area;
                round.area += area;
                return true;
            }
            self.ahead.unpinned.insert(sprite.id(), sprite.name().to_owned());
        }
        if round.area.saturating_add(area) > self.share_of_pool(ROUND_SHARE) {
            return false;
        }
        if !sprite.is_requested() {
            let room = self.share_of_pool(UNREQUESTED_SHARE);
            // A clip that is too long to be baked whole gets only the frames that it starts with.
            let is_late_in_long_clip = sprite.clip().is_some_and(|(clip, position)| {
                position >= FRAMES_AHEAD.into() && area.saturating_mul(clip.frames().len() as u64) > room
            });
            if is_late_in_long_clip || round.unrequested_area + area > room {
                return false;
            }
            round.unrequested_sprites += 1;
            round.unrequested_area += area;
        }
        round.area += area;
        true
    }

    /// The next piece in the queue that is still to be baked.
    pub(super) fn next_ahead(&mut self) -> Option<Want> {
        while let Some(want) = self.ahead.queue.pop_front() {
            if !self.is_current(&want.art) {
                self.count_done(&want);
            } else if let Some(piece) = self.pool.find(&want.key) {
                self.note_met(&want, piece);
            } else if self.lacks(&want.key) {
                return Some(want);
            } else {
                self.count_done(&want);
            }
        }
        None
    }

    pub(super) fn note_baked_ahead(&mut self, want: &Want, piece: PieceId) {
        self.count_done(want);
        if let Some(sprite) = want.art.sprite().filter(|_| self.is_current(&want.art)) {
            self.add_to_pin(sprite.id(), piece);
        }
    }

    /// Drops a piece that found no room.
    pub(super) fn give_up_ahead(&mut self, want: &Want) {
        self.count_done(want);
        if let Some(sprite) = want.art.sprite().filter(|sprite| self.has_pin(sprite.id())) {
            self.release_pin(sprite.id());
            self.ahead.unpinned.insert(sprite.id(), sprite.name().to_owned());
        }
    }

    fn count_done(&mut self, want: &Want) {
        if let Some(round) = &mut self.ahead.round {
            round.done_area += want.key.window.area();
        }
    }

    fn has_pin(&self, sprite: SpriteId) -> bool {
        self.ahead.pins.contains_key(&sprite) && !self.ahead.unpinned.contains_key(&sprite)
    }

    fn add_to_pin(&mut self, sprite: SpriteId, piece: PieceId) {
        if self.has_pin(sprite) && self.pool.get(piece).is_some() {
            self.pool.hold(piece);
            self.ahead.pins.entry(sprite).and_modify(|pin| pin.pieces.push(piece));
        }
    }

    fn release_pin(&mut self, sprite: SpriteId) {
        let Some(pin) = self.ahead.pins.get_mut(&sprite) else { return };
        self.ahead.pinned_area -= pin.area;
        for piece in pin.pieces.drain(..) {
            self.pool.release(piece);
        }
    }

    /// Forgets a sprite that may have been pinned.
    pub(super) fn unpin(&mut self, sprite: SpriteId) {
        if self.has_pin(sprite) {
            self.release_pin(sprite);
        }
        self.ahead.unpinned.remove(&sprite);
        self.ahead.requested_area -= self.ahead.pins.remove(&sprite).map_or(0, |pin| pin.area);
    }

    /// Releases every pin, and drops the queue and its round.
    pub(super) fn stop_baking_ahead(&mut self) {
        let ahead = std::mem::take(&mut self.ahead);
        for piece in ahead.pins.into_values().flat_map(|pin| pin.pieces) {
            self.pool.release(piece);
        }
    }

    /// Empties the pool of all that is not pinned.
    pub(super) fn keep_only_pins(&mut self) {
        let is_compacted = self.pool.compact(&self.ahead.pinned_pieces(), &[]);
        if !is_compacted {
            self.pool.clear();
        }
    }

    /// From 0 to 1, while a round is running.
    pub fn progress(&self) -> Option<f32> {
        let round = self.ahead.round.as_ref()?;
        let share = round.done_area as f32 / round.queued_area.max(1) as f32;
        Some(share.min(1.0_f32.next_down()))
    }

    /// Ends the round if all of it is baked and what is in sight is sharp, and returns whether it did.
    pub fn try_to_end_round(&mut self) -> bool {
        let Some(round) = &self.ahead.round else { return false };
        let is_done =
            self.ahead.queue.is_empty() && round.done_area >= round.queued_area && !self.is_sharpening();
        if is_done {
            self.ahead.round = None;
        }
        is_done
    }
}
