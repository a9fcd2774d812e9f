//! Finds frame-by-frame animation: drawings that each show for a moment, one after another.
//!
//! Together they are a shape that changes. So they are live: baked in their order, and not all resident at once.

use std::collections::{HashMap, VecDeque};

use super::survey::Entry;

/// In the file's own frames. Animators hold a drawing for one, two or three, and the rest is for rounding.
const MAX_HOLD: f64 = 3.01;
const MIN_DRAWINGS: usize = 3;

pub(super) const REASON_FLIPBOOK: &str = "it is one drawing of a frame-by-frame animation";

/// Returns the indices of the entries of each flipbook, in order of time. A frame of the survey is `stride` of the
/// file's.
pub(super) fn find_flipbooks(entries: &[Entry], stride: f64) -> Vec<Vec<usize>> {
    let is_drawing = |index: &usize| {
        let record = &entries[*index].record;
        record.looks.len() == 1 && f64::from(record.runs.longest) * stride <= MAX_HOLD
    };
    let mut drawings: Vec<usize> = (0..entries.len()).filter(is_drawing).collect();
    drawings.sort_by_key(|index| entries[*index].record.runs.first.start);

    let mut flipbooks: Vec<Vec<usize>> = Vec::new();
    // Those that a drawing can join, by the frame in which they end. Several go on side by side, the lowest first.
    let mut open: HashMap<u32, VecDeque<usize>> = HashMap::new();
    for index in drawings {
        let frames = &entries[index].record.runs.first;
        let flipbook = open.get_mut(&frames.start).and_then(VecDeque::pop_front).unwrap_or_else(|| {
            flipbooks.push(Vec::new());
            flipbooks.len() - 1
        });
        flipbooks[flipbook].push(index);
        open.entry(frames.end).or_default().push_back(flipbook);
    }
    flipbooks.retain(|flipbook| flipbook.len() >= MIN_DRAWINGS);
    flipbooks
}
