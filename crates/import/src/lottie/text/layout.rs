//! Breaks letters into lines, and places them along each line.

use serde_json::Value;
use spritekiln_movie::lottie::{Grouping, Layout, Line, PlacedLetter, Unit, UnitCounts};
use unicode_bidi::{BidiInfo, Level};

use super::Letter;
use crate::lottie::values::integer;

pub(super) fn read_grouping(constant: &Value) -> Grouping {
    match integer(constant) {
        Some(2) => Grouping::Word,
        Some(3) => Grouping::Line,
        Some(4) => Grouping::All,
        _ => Grouping::Letter,
    }
}

/// How a document's letters are set. Lengths are in the layer's units.
pub(super) struct Setting {
    /// From the size of the letters to the document's.
    pub scale: f64,
    pub tracking: f64,
    pub box_width: Option<f64>,
    /// Whether spaces grow until a line fills the box.
    pub stretches_wrapped_lines: bool,
    pub stretches_last_lines: bool,
    pub grouping: Grouping,
}

pub(super) fn lay_out(paragraphs: Vec<Vec<Letter>>, setting: &Setting) -> Layout {
    let mut layout = Layout { lines: Vec::new(), unit_counts: [0; 4], grouping: setting.grouping };
    for paragraph in paragraphs {
        let mut rest = &paragraph[..];
        loop {
            let (line, after) = rest.split_at(letters_in_line(rest, setting));
            let is_stretched =
                if after.is_empty() { setting.stretches_last_lines } else { setting.stretches_wrapped_lines };
            add_line(&mut layout, line, is_stretched, setting);
            rest = after;
            if rest.is_empty() {
                break;
            }
        }
    }
    layout
}

fn add_line(layout: &mut Layout, letters: &[Letter], is_stretched: bool, setting: &Setting) {
    let units_before = count_units(layout, letters);
    let letters = &letters[..letters.iter().rposition(|letter| !letter.is_space).map_or(0, |last| last + 1)];

    let step = |letter: &Letter| letter.advance * setting.scale + setting.tracking;
    let natural_width = letters.iter().map(step).sum::<f64>() - setting.tracking;
    let spaces = letters.iter().filter(|letter| letter.is_space).count().max(1);
    let spare_room = setting.box_width.filter(|_| is_stretched).map_or(0.0, |width| width - natural_width);

    let levels =
        Vec::from_iter(letters.iter().map(|letter| Level::new(letter.level).unwrap_or(Level::ltr())));
    let mut placed: Vec<PlacedLetter> = Vec::new();
    let mut word_start = 0;
    let mut x = 0.0;
    for index in BidiInfo::reorder_visual(&levels) {
        let letter = &letters[index];
        let span = x..x + letter.advance * setting.scale;
        x += step(letter);
        if letter.is_space {
            x += spare_room / spaces as f64;
            group_if(setting.grouping == Grouping::Word, &mut placed[word_start..]);
            word_start = placed.len() + 1;
        }
        let outline = letter.outline.clone();
        placed.push(PlacedLetter {
            outline,
            group_span: span.clone(),
            span,
            units_before: units_before[index],
        });
    }
    group_if(setting.grouping == Grouping::Word, &mut placed[word_start..]);
    group_if(matches!(setting.grouping, Grouping::Line | Grouping::All), &mut placed);
    let width = placed.last().map_or(0.0, |last| last.span.end);
    layout.lines.push(Line { letters: placed, width });
}

/// Counts a line's units. Returns, for each letter, those that came before it.
fn count_units(layout: &mut Layout, letters: &[Letter]) -> Vec<UnitCounts> {
    let mut units_before = Vec::with_capacity(letters.len());
    for (index, letter) in letters.iter().enumerate() {
        units_before.push(layout.unit_counts);
        let ends_word = !letter.is_space && letters.get(index + 1).is_none_or(|next| next.is_space);
        layout.unit_counts[Unit::Letter as usize] += 1;
        layout.unit_counts[Unit::LetterButSpace as usize] += usize::from(!letter.is_space);
        layout.unit_counts[Unit::Word as usize] += usize::from(ends_word);
    }
    layout.unit_counts[Unit::Line as usize] += 1;
    units_before
}

fn group_if(is_group: bool, letters: &mut [PlacedLetter]) {
    let (true, Some(first), Some(last)) = (is_group, letters.first(), letters.last()) else { return };
    let span = first.span.start..last.span.end;
    for letter in letters {
        letter.group_span = span.clone();
    }
}

/// How many letters go on the next line. It breaks after a space or, in a word that is wider than the box, anywhere.
fn letters_in_line(letters: &[Letter], setting: &Setting) -> usize {
    let Some(box_width) = setting.box_width else { return letters.len() };
    let mut x = 0.0;
    let mut after_space = None;
    for (index, letter) in letters.iter().enumerate() {
        x += letter.advance * setting.scale;
        if letter.is_space {
            after_space = Some(index + 1);
        } else if x > box_width && index > 0 {
            return after_space.unwrap_or(index);
        }
        x += setting.tracking;
    }
    letters.len()
}
