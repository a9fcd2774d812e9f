//! Keyframes that go on before their first or after their last, as `loopIn` and `loopOut` have them.

use std::borrow::Cow;
use std::ops::Range;

use crate::lottie::{Track, clamp_number};

/// A loop that continues takes its speed from this many frames at the end of its keyframes.
const SPEED_INTERVAL: f64 = 1e-3;
/// A cycle ends on its last value, and the next starts within this many frames.
const WRAP_INTERVAL: f64 = 1e-3;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoopSide {
    /// Before the first keyframe.
    In,
    /// After the last.
    Out,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum LoopKind {
    Cycle,
    /// Every other cycle runs backwards.
    PingPong,
    /// Each cycle starts from the value that the one before it reached.
    Offset,
    /// The value keeps its last speed.
    Continue,
}

pub struct Loop {
    pub track: Track,
    pub side: LoopSide,
    pub kind: LoopKind,
    /// The times that repeat. It is not empty, and it reaches the first or the last keyframe.
    pub cycle: Range<f64>,
}

impl Loop {
    pub fn first_numbers(&self, time: f64, max_len: usize) -> Cow<'_, [f64]> {
        let at = |time: f64| self.track.first_numbers(time, max_len);
        let Range { start, end } = self.cycle;
        let (edge, inward, is_looping) = match self.side {
            LoopSide::In => (start, SPEED_INTERVAL, time < start),
            LoopSide::Out => (end, -SPEED_INTERVAL, time > end),
        };
        if !is_looping {
            return at(time);
        }
        let cycles = self.cycles_at(time);
        let phase = time - start - cycles * self.period();
        match self.kind {
            LoopKind::PingPong if is_odd(cycles) => at(end - phase),
            LoopKind::Cycle | LoopKind::PingPong => at(start + phase),
            LoopKind::Offset => advanced(&at(start + phase), &at(start), &at(end), cycles),
            LoopKind::Continue => advanced(&at(edge), &at(edge), &at(edge + inward), (time - edge) / inward),
        }
    }

    /// The number of cycles that [`changes`](Self::changes) goes through.
    pub fn cycle_count(&self, times: &Range<f64>) -> f64 {
        let cycles = self.cycles_in(times);
        if self.kind == LoopKind::Continue { 0.0 } else { (cycles.end - cycles.start).max(0.0) }
    }

    /// The spans in which the value changes. They are complete within `times`.
    pub fn changes(&self, times: &Range<f64>) -> Vec<Range<f64>> {
        let Range { start, end } = self.cycle;
        let own: Vec<Range<f64>> = self.track.changes().collect();
        let mut changes = own.clone();
        if own.is_empty() {
            return changes;
        }
        if self.kind == LoopKind::Continue {
            changes.push(match self.side {
                LoopSide::In => times.start.min(start)..start,
                LoopSide::Out => end..times.end.max(end),
            });
        }
        let first_cycle = self.cycles_in(times).start;
        for cycle in (0..self.cycle_count(times) as u64).map(|count| first_cycle + count as f64) {
            let shift = cycle * self.period();
            changes.push(start + shift..start + shift + WRAP_INTERVAL);
            changes.push(end + shift..end + shift);
            for span in own.iter().filter(|span| span.end >= start && span.start <= end) {
                let span = span.start.max(start)..span.end.min(end);
                changes.push(if self.kind == LoopKind::PingPong && is_odd(cycle) {
                    // Played backwards, a jump comes just after its time.
                    let mirror = start + end + shift;
                    mirror - span.end..mirror - span.start + WRAP_INTERVAL
                } else {
                    span.start + shift..span.end + shift
                });
            }
        }
        changes
    }

    fn period(&self) -> f64 {
        self.cycle.end - self.cycle.start
    }

    /// The keyframes' own cycle is 0, and those before it are negative.
    fn cycles_at(&self, time: f64) -> f64 {
        ((time - self.cycle.start) / self.period()).floor()
    }

    /// The repeated cycles that some times reach into.
    fn cycles_in(&self, times: &Range<f64>) -> Range<f64> {
        let first = self.cycles_at(times.start);
        let end = self.cycles_at(times.end) + 1.0;
        match self.side {
            LoopSide::In => first..end.min(0.0),
            LoopSide::Out => first.max(1.0)..end,
        }
    }
}

fn is_odd(cycles: f64) -> bool {
    cycles.rem_euclid(2.0) == 1.0
}

/// Adds to a value `count` times the change from `from` to `to`.
fn advanced<'a>(value: &[f64], from: &[f64], to: &[f64], count: f64) -> Cow<'a, [f64]> {
    let changes = from.iter().zip(to).map(|(from, to)| (to - from) * count);
    value.iter().zip(changes).map(|(number, change)| clamp_number(number + change)).collect()
}
