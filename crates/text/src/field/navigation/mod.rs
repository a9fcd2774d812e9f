//! A selection in a text that has been laid out, which always keeps to whole clusters.

mod caret;
mod lines;
mod sideways;

use std::ops::Range;

use glam::{Vec2, vec2};
use spritekiln_core::{Rect, Text};

use self::caret::Caret;
use super::boundaries::{self, ceil_cluster, floor_cluster};

/// The two ends of a selection, as bytes. The caret is at the focus.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Selection {
    pub anchor: usize,
    pub focus: usize,
}

impl Selection {
    pub fn caret(index: usize) -> Self {
        Self { anchor: index, focus: index }
    }

    pub fn range(self) -> Range<usize> {
        self.anchor.min(self.focus)..self.anchor.max(self.focus)
    }
}

/// Where a key takes the caret. Left and right are as the screen has them, and back and forward as the string does.
#[derive(Clone, Copy, Debug)]
pub(super) enum Motion {
    Left,
    Right,
    WordLeft,
    WordRight,
    LineLeft,
    LineRight,
    Back,
    Forward,
    WordBack,
    WordForward,
    LineStart,
    LineEnd,
    TextStart,
    TextEnd,
    /// Down by this many lines.
    Lines(isize),
    /// Down by this many times the field's height.
    Pages(isize),
}

/// How much a click selects.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Granularity {
    Cluster,
    Word,
    Paragraph,
}

/// Its points are in the text's own space.
#[derive(Clone)]
pub(super) struct Navigator {
    pub text: Text,
    /// What parley made of the text, unless it is in a BMFont.
    shaped: Option<parley::Layout<()>>,
    lines_per_page: isize,
    anchor: usize,
    focus: Caret,
    /// The x that moving up and down keeps to, across shorter lines.
    goal_x: Option<f32>,
    /// What the last double or triple click selected. A drag keeps it, and adds whole words or paragraphs.
    clicked: Option<(Range<usize>, Granularity)>,
}

impl Navigator {
    pub fn new(text: Text, shaped: Option<parley::Layout<()>>, page_height: f32) -> Self {
        let lines_per_page = ((page_height / text.caret(0).size().y) as i16).max(1).into();
        Self { text, shaped, lines_per_page, anchor: 0, focus: Caret::before(0), goal_x: None, clicked: None }
    }

    pub fn selection(&self) -> Selection {
        Selection { anchor: self.anchor, focus: self.focus.index }
    }

    /// The caret, with no width.
    pub fn caret_area(&self) -> Rect {
        self.focus.area(&self.text)
    }

    /// Whether the text as a whole runs from right to left.
    pub fn is_rtl(&self) -> bool {
        self.shaped.as_ref().is_some_and(parley::Layout::is_rtl)
    }

    /// A caret that is inside a cluster goes after it, and a selection takes in the clusters that it cuts.
    pub fn select(&mut self, selection: Selection) {
        let range = selection.range();
        let end = ceil_cluster(self.text.string(), range.end);
        let start = if range.is_empty() { end } else { floor_cluster(self.text.string(), range.start) };
        let (anchor, focus) = if selection.anchor <= selection.focus {
            (start, Caret::after(end))
        } else {
            (end, Caret::before(start))
        };
        self.anchor = anchor;
        self.move_to(focus, true);
    }

    pub fn move_focus(&mut self, motion: Motion, extends: bool) {
        let string = self.text.string();
        let index = self.focus.index;
        let line = self.focus.line(&self.text);
        let is_collapsing = !extends && self.anchor != index;
        let focus = match motion {
            Motion::Left | Motion::Right if is_collapsing => {
                let range = self.selection().range();
                let is_forward = matches!(motion, Motion::Right) != self.focus.is_rtl(&self.text);
                if is_forward { Caret::after(range.end) } else { Caret::before(range.start) }
            }
            Motion::Left | Motion::Right | Motion::WordLeft | Motion::WordRight => self.sideways(motion),
            Motion::LineLeft if self.is_rtl() => lines::end(&self.text, line),
            Motion::LineRight if self.is_rtl() => lines::start(&self.text, line),
            Motion::LineStart | Motion::LineLeft => lines::start(&self.text, line),
            Motion::LineEnd | Motion::LineRight => lines::end(&self.text, line),
            Motion::Back => Caret::before(boundaries::previous_cluster(string, index)),
            Motion::Forward => Caret::after(boundaries::next_cluster(string, index)),
            Motion::WordBack => Caret::before(boundaries::word_start_before(string, index)),
            Motion::WordForward => Caret::after(boundaries::word_end_after(string, index)),
            Motion::TextStart => Caret::before(0),
            Motion::TextEnd => Caret::after(string.len()),
            Motion::Lines(count) => return self.move_down(count, extends),
            Motion::Pages(count) => return self.move_down(count * self.lines_per_page, extends),
        };
        self.move_to(focus, extends);
    }

    pub fn select_at_point(&mut self, point: Vec2, granularity: Granularity) {
        if granularity == Granularity::Cluster {
            self.move_to(Caret::at_point(&self.text, point), false);
            return;
        }
        let range = self.range_at(point, granularity);
        self.select(Selection { anchor: range.start, focus: range.end });
        self.clicked = Some((range, granularity));
    }

    pub fn extend_to_point(&mut self, point: Vec2) {
        let Some((clicked, granularity)) = self.clicked.clone() else {
            self.move_to(Caret::at_point(&self.text, point), true);
            return;
        };
        let range = self.range_at(point, granularity);
        self.select(if range.start < clicked.start {
            Selection { anchor: clicked.end, focus: range.start }
        } else {
            Selection { anchor: clicked.start, focus: range.end }
        });
        self.clicked = Some((clicked, granularity));
    }

    fn range_at(&self, point: Vec2, granularity: Granularity) -> Range<usize> {
        let caret = Caret::at_point(&self.text, point);
        let index = caret.cluster(&self.text).map_or(caret.index, |cluster| cluster.range().start);
        match granularity {
            Granularity::Cluster => caret.index..caret.index,
            Granularity::Word => boundaries::word_at(self.text.string(), index),
            Granularity::Paragraph => boundaries::paragraph_at(self.text.string(), index),
        }
    }

    fn move_down(&mut self, count: isize, extends: bool) {
        let goal_x = self.goal_x.unwrap_or(self.caret_area().min.x);
        let focus = match self.focus.line(&self.text).checked_add_signed(count) {
            None => Caret::before(0),
            Some(line) if line >= self.text.line_count() => Caret::after(self.text.string().len()),
            Some(line) => Caret::at_point(&self.text, vec2(goal_x, lines::middle(&self.text, line))),
        };
        self.move_to(focus, extends);
        self.goal_x = Some(goal_x);
    }

    fn move_to(&mut self, focus: Caret, extends: bool) {
        // A word can end inside a cluster, and parley can stop inside one that is drawn from two fonts.
        let snap = if focus.is_upstream { ceil_cluster } else { floor_cluster };
        self.focus = Caret { index: snap(self.text.string(), focus.index), ..focus };
        if !extends {
            self.anchor = self.focus.index;
        }
        self.goal_x = None;
        self.clicked = None;
    }
}
