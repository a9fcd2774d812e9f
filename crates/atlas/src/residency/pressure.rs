//! Keeps what a frame needs within the pool, by capping the texels of the largest things.

use std::time::Duration;

use rustc_hash::FxHashMap;

use super::Residency;
use super::scale::Conditions;
use super::views::Pace;

/// A frame may need one part in this many of the pool. The rest is for the copies that are being replaced, and for
/// the gaps that packing leaves.
const FRAME_PARTS: u64 = 2;
/// A cap rises only once it could have for this long, so that demand near a limit does not bake back and forth.
const RELAX_TIME: Duration = Duration::from_secs(1);
/// After this many flushes, a frame's share is so small that no more can help.
pub(super) const MAX_FLUSHES: u32 = 12;

#[derive(Debug)]
pub(super) struct Pressure {
    /// The most texels for one entry.
    pub cap: u64,
    is_tight: bool,
    could_relax_since: Option<Duration>,
    demand: u64,
    /// The times that the pool was emptied because what a frame needs did not pack.
    flushes: Option<Flushes>,
}

#[derive(Clone, Copy, Debug)]
struct Flushes {
    count: u32,
    /// The time, the demand and the pace of the last one.
    time: Duration,
    demand: u64,
    pace: Pace,
}

impl Default for Pressure {
    fn default() -> Self {
        Self { cap: u64::MAX, is_tight: false, could_relax_since: None, demand: 0, flushes: None }
    }
}

impl Pressure {
    pub fn flush_count(&self) -> u32 {
        self.flushes.map_or(0, |flushes| flushes.count)
    }

    pub fn note_flush(&mut self, time: Duration, pace: Pace) {
        self.flushes = Some(Flushes { count: self.flush_count() + 1, time, demand: self.demand, pace });
    }

    /// Forgets the flushes once the frame needs something else. A still scene never tries again.
    fn forget_old_flushes(&mut self, now: Duration, pace: Pace) {
        self.flushes.take_if(|flushes| match pace {
            Pace::Live => flushes.demand != self.demand && now >= flushes.time + RELAX_TIME,
            Pace::Settled => flushes.demand != self.demand || flushes.pace == Pace::Live,
        });
    }

    fn move_cap_towards(&mut self, cap: u64, now: Duration, pace: Pace) {
        if cap > self.cap && pace == Pace::Live {
            let since = *self.could_relax_since.get_or_insert(now);
            if now < since + RELAX_TIME {
                return;
            }
        }
        self.cap = cap;
        self.could_relax_since = None;
    }
}

/// The largest power of 2 that, as a cap on each demand, brings their sum within `room`. It is `u64::MAX` if they
/// fit as they are.
pub(super) fn cap_for(demands: &[u64], room: u64) -> u64 {
    let sum_under = |cap: u64| demands.iter().map(|demand| cap.min(*demand)).fold(0, u64::saturating_add);
    if sum_under(u64::MAX) <= room {
        return u64::MAX;
    }
    let caps = (0..=room.max(1).ilog2()).rev().map(|exponent| 1 << exponent);
    caps.into_iter().find(|cap| sum_under(*cap) <= room).unwrap_or(1)
}

impl Residency {
    /// Sets the cap for what all the views of this frame need.
    pub(super) fn update_pressure(&mut self, pace: Pace) {
        let demand = self.active_views().map(|view| view.demand).fold(0, u64::saturating_add);
        let chunk_area: u64 = self.active_views().map(|view| view.chunk_area).sum();
        self.pressure.demand = demand;
        self.pressure.forget_old_flushes(self.now, pace);
        // The first flush may be owed to old copies alone, so only later ones halve the share.
        let halvings = self.pressure.flush_count().saturating_sub(1);
        let room = (self.free_area().saturating_sub(chunk_area) / FRAME_PARTS) >> halvings;

        let cap = if demand <= room { u64::MAX } else { cap_for(&self.distinct_demands(), room) };
        self.pressure.move_cap_towards(cap, self.now, pace);
        // A step of the ladder has up to twice the texels that are needed.
        self.pressure.is_tight = demand > room / 2 + room / 4;
    }

    /// Whether the budget limits the texels of an entry. No map chunk is shown while it does.
    pub fn has_cap(&self) -> bool {
        self.pressure.cap < u64::MAX
    }

    /// The demands of all entries, with those that would share their texels counted once.
    fn distinct_demands(&self) -> Vec<u64> {
        let mut demands = FxHashMap::default();
        for (_, entry) in self.active_views().flat_map(|view| view.table.iter()) {
            let (Some(art), Some(need)) = (&entry.art, &entry.need) else { continue };
            let key =
                (art.source.key, art.usage as u8, art.subpixel, need.scale.to_array().map(f32::to_bits));
            let demand: &mut u64 = demands.entry(key).or_default();
            let is_all_of_it = need.areas.is_none();
            *demand =
                if is_all_of_it { entry.demand.max(*demand) } else { demand.saturating_add(entry.demand) };
        }
        demands.into_values().collect()
    }

    pub(super) fn unpressed_conditions(&self) -> Conditions {
        Conditions { shape: self.pool.shape, quality: self.settings.quality, cap: u64::MAX, is_tight: false }
    }

    pub(super) fn conditions(&self) -> Conditions {
        Conditions { cap: self.pressure.cap, is_tight: self.pressure.is_tight, ..self.unpressed_conditions() }
    }

    /// Whether every view of this frame was prepared under the cap that they come to together. The first views of a
    /// new scene cannot know what the later ones need.
    pub fn have_views_one_cap(&self) -> bool {
        let resolved =
            self.views().filter(|view| view.frame == self.pool.frame).filter_map(|view| view.resolved_for);
        resolved.into_iter().all(|(_, conditions)| conditions.cap == self.pressure.cap)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_cap_lowers_only_the_largest_and_no_more_than_it_must() {
        assert_eq!(cap_for(&[10, 20, 70], 100), u64::MAX);
        assert_eq!(cap_for(&[10, 20, 5000], 100), 64);
        assert_eq!(cap_for(&[10, 5000, u64::MAX], 100), 32);
        assert_eq!(cap_for(&[9; 10], 0), 1);
    }

    #[test]
    fn a_cap_falls_at_once_and_rises_after_a_while() {
        let mut pressure = Pressure::default();
        let steps = [(0, 64), (100, 128), (900, 64), (1000, 128), (1900, 128), (2000, 128)];
        let caps = steps.map(|(millis, cap)| {
            pressure.move_cap_towards(cap, Duration::from_millis(millis), Pace::Live);
            pressure.cap
        });
        assert_eq!(caps, [64, 64, 64, 64, 64, 128]);
    }
}
