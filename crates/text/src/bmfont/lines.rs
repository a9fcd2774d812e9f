//! Breaks a paragraph of a BMFont into lines, at spaces, and aligns them.

use super::font::{BitmapFont, BitmapGlyph};
use crate::Align;

/// A line may pass its width by this many design units, so that rounding error breaks no line that just fits.
const WRAP_TOLERANCE: f32 = 1e-3;

/// A character, placed as if its paragraph were one line. Positions are in design units.
pub(super) struct Character<'a> {
    /// Where it is in the source's string.
    pub byte: usize,
    pub font: &'a BitmapFont,
    /// An icon and an invisible character have none.
    pub glyph: Option<&'a BitmapGlyph>,
    pub is_space: bool,
    pub allows_break_after: bool,
    pub starts_cluster: bool,
    pub start: f32,
    pub end: f32,
}

/// One line of a wrapped paragraph.
pub(super) struct Line<'a> {
    pub characters: &'a [Character<'a>],
    /// How many of those come before the spaces at its end.
    pub visible_count: usize,
    pub ends_paragraph: bool,
}

/// How a line is moved and stretched to align it, in design units.
#[derive(Default)]
pub(super) struct LineAlignment {
    pub indent: f32,
    pub extra_per_space: f32,
}

/// Wraps a paragraph to a width, if there is one. An empty paragraph is one empty line.
pub(super) fn break_lines<'a>(paragraph: &'a [Character<'a>], width: Option<f32>) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    let mut rest = paragraph;
    loop {
        let (characters, after) = rest.split_at(first_break(rest, width));
        let visible_count =
            characters.iter().rposition(|character| !character.is_space).map_or(0, |last| last + 1);
        lines.push(Line { characters, visible_count, ends_paragraph: after.is_empty() });
        if after.is_empty() {
            return lines;
        }
        rest = after;
    }
}

/// The number of characters that go on the first line. The first one always does, so wrapping comes to an end.
fn first_break(characters: &[Character<'_>], width: Option<f32>) -> usize {
    let Some(width) = width else { return characters.len() };
    let Some(first) = characters.first() else { return 0 };
    let limit = first.start + width + WRAP_TOLERANCE;
    let overflow =
        (1..characters.len()).find(|&index| !characters[index].is_space && characters[index].end > limit);
    let Some(overflow) = overflow else { return characters.len() };
    if let Some(last_space) =
        characters[..overflow].iter().rposition(|character| character.allows_break_after)
    {
        return last_space + 1;
    }
    // A word that is wider than the line is broken before the cluster that overflows, or after it if that is the first.
    let starts_cluster = |index: &usize| characters[*index].starts_cluster;
    let cluster_start = (1..=overflow).rfind(starts_cluster);
    cluster_start.or_else(|| (overflow..characters.len()).find(starts_cluster)).unwrap_or(characters.len())
}

impl Line<'_> {
    fn visible(&self) -> &[Character<'_>] {
        &self.characters[..self.visible_count]
    }

    pub fn width(&self) -> f32 {
        match (self.visible().first(), self.visible().last()) {
            (Some(first), Some(last)) => last.end - first.start,
            _ => 0.0,
        }
    }

    pub fn ends_inside_word(&self) -> bool {
        !self.ends_paragraph && self.characters.last().is_some_and(|last| !last.allows_break_after)
    }

    /// Aligns the line in a box of `width`. `scale` is design units to a pixel of the font.
    pub fn align(&self, align: Align, width: f32, scale: f32) -> LineAlignment {
        let free = (width - self.width()).max(0.0);
        match align {
            // The indent is whole pixels of the font, so that a centred line stays sharp.
            Align::Center => {
                LineAlignment { indent: (free / 2.0 / scale).floor() * scale, extra_per_space: 0.0 }
            }
            Align::Right => LineAlignment { indent: free, extra_per_space: 0.0 },
            Align::Justify if !self.ends_paragraph => {
                let spaces = self.visible().iter().filter(|character| character.is_space).count();
                LineAlignment { indent: 0.0, extra_per_space: free / spaces.max(1) as f32 }
            }
            Align::Start | Align::Left | Align::Justify => LineAlignment::default(),
        }
    }
}
