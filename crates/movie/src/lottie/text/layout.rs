//! The letters of a text, in their lines.

use std::ops::Range;
use std::sync::Arc;

use tiny_skia_path::Path;

/// What an animator scales and turns as one piece.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Grouping {
    Letter,
    Word,
    Line,
    All,
}

/// What a selector counts.
#[derive(Clone, Copy)]
pub enum Unit {
    Letter,
    LetterButSpace,
    Word,
    Line,
}

/// A number for each [`Unit`].
pub type UnitCounts = [usize; 4];

pub struct Layout {
    pub lines: Vec<Line>,
    pub unit_counts: UnitCounts,
    pub grouping: Grouping,
}

pub struct Line {
    /// From left to right, without the spaces at its end.
    pub letters: Vec<PlacedLetter>,
    pub width: f64,
}

#[derive(Clone)]
pub struct PlacedLetter {
    pub outline: Option<Arc<Path>>,
    /// From the left end of the line.
    pub span: Range<f64>,
    /// The same for its group.
    pub group_span: Range<f64>,
    /// The number of whole units before it in reading order.
    pub units_before: UnitCounts,
}
