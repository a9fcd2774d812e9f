//! Moves a caret left or right on the screen, whichever way its text runs.
//!
//! Parley's editing does this within a line. The ends of lines are dealt with here, because parley takes the right end of
//! a line for its last, and so puts a caret on the wrong line where right-to-left text is at one.

use parley::{Affinity, Cursor, Layout};

use super::caret::Caret;
use super::{Motion, Navigator, lines};
use crate::field::boundaries::{self, ceil_cluster, floor_cluster};

/// The edges of two clusters are one place if they are within this many design units, as after rounding.
const MIN_STEP: f32 = 1e-3;

impl Navigator {
    pub(super) fn sideways(&self, motion: Motion) -> Caret {
        let string = self.text.string();
        let index = self.focus.index;
        match (&self.shaped, motion) {
            (Some(layout), _) => self.sideways_in(layout, motion),
            // A BMFont always runs from left to right.
            (None, Motion::Left) => Caret::before(boundaries::previous_cluster(string, index)),
            (None, Motion::WordLeft) => Caret::before(boundaries::word_start_before(string, index)),
            (None, Motion::WordRight) => Caret::after(boundaries::word_end_after(string, index)),
            (None, _) => Caret::after(boundaries::next_cluster(string, index)),
        }
    }

    fn sideways_in(&self, layout: &Layout<()>, motion: Motion) -> Caret {
        let is_rightward = matches!(motion, Motion::Right | Motion::WordRight);
        let direction = if is_rightward { 1.0 } else { -1.0 };
        let line = self.focus.line(&self.text);
        let x = self.caret_area().min.x;
        let progress = |caret: &Caret| (caret.area(&self.text).min.x - x) * direction;
        let by_progress = |a: &Caret, b: &Caret| progress(a).total_cmp(&progress(b));

        let moved = self.moved_by_parley(layout, motion);
        if moved.line(&self.text) == line && moved.index != self.focus.index && progress(&moved) >= 0.0 {
            return moved;
        }
        let further_in_line =
            lines::edges(&self.text, line, is_rightward).filter(|edge| progress(edge) > MIN_STEP);
        if let Some(edge) = further_in_line.min_by(by_progress) {
            return edge;
        }
        let is_forward = is_rightward != self.is_rtl();
        let neighbour = if is_forward { Some(line + 1) } else { line.checked_sub(1) };
        let Some(neighbour) = neighbour.filter(|line| *line < self.text.line_count()) else {
            return self.focus;
        };
        let near_end = lines::edges(&self.text, neighbour, !is_rightward).min_by(by_progress);
        near_end.unwrap_or(lines::start(&self.text, neighbour))
    }

    fn moved_by_parley(&self, layout: &Layout<()>, motion: Motion) -> Caret {
        let is_upstream =
            self.focus.cluster(&self.text).is_some_and(|cluster| cluster.range().end == self.focus.index);
        let affinity = if is_upstream { Affinity::Upstream } else { Affinity::Downstream };
        let cursor = Cursor::from_byte_index(layout, self.focus.index, affinity);
        let cursor = match motion {
            Motion::Left => cursor.previous_visual(layout),
            Motion::WordLeft => cursor.previous_visual_word(layout),
            Motion::WordRight => cursor.next_visual_word(layout),
            _ => cursor.next_visual(layout),
        };
        // A caret has a place only at the edge of a whole cluster.
        match cursor.affinity() {
            Affinity::Upstream => Caret::after(ceil_cluster(self.text.string(), cursor.index())),
            Affinity::Downstream => Caret::before(floor_cluster(self.text.string(), cursor.index())),
        }
    }
}
