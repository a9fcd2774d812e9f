//! Lays out text in a BMFont: left to right, with its kerning pairs, and with breaks at spaces.

use std::sync::Arc;

use glam::{Vec2, vec2};
use spritekiln_core::Rect;
use spritekiln_core::internal::{Glyph, GlyphArt, TextLayout};

use super::font::{BitmapFont, BitmapGlyph};
use crate::{Align, TextStyle};

/// A bitmap cannot be stroked, so its outline is a copy of it in each of these directions.
const OUTLINE_DIRECTIONS: [[f32; 2]; 8] =
    [[-1.0, -1.0], [0.0, -1.0], [1.0, -1.0], [-1.0, 0.0], [1.0, 0.0], [-1.0, 1.0], [0.0, 1.0], [1.0, 1.0]];
/// A line may pass its width by this many design units, so that rounding error breaks no line that just fits.
const WRAP_TOLERANCE: f32 = 1e-3;

/// A character, placed as if its paragraph were one line. Positions are in design units.
struct Letter<'a> {
    glyph: &'a BitmapGlyph,
    is_space: bool,
    start: f32,
    end: f32,
}

/// One line of a wrapped paragraph, without the spaces at its end.
struct Line<'a> {
    letters: &'a [Letter<'a>],
    ends_paragraph: bool,
}

/// How a line is moved and stretched to align it, in design units.
#[derive(Default)]
struct LineAlignment {
    indent: f32,
    extra_per_space: f32,
}

pub(crate) fn layout(font: &BitmapFont, text: &str, style: &TextStyle) -> TextLayout {
    let scale = style.size / font.size;
    let paragraphs: Vec<Vec<Letter<'_>>> =
        text.split('\n').map(|paragraph| place_letters(font, paragraph, scale, style)).collect();
    let lines: Vec<Line<'_>> =
        paragraphs.iter().flat_map(|letters| break_lines(letters, style.wrap)).collect();

    // Lines that do not start at the left are placed within the whole wrapping width.
    let starts_at_left = matches!(style.align, Align::Start | Align::Left);
    let width = match style.wrap {
        Some(width) if !starts_at_left => width,
        _ => lines.iter().map(Line::width).fold(0.0, f32::max),
    };
    let font_line_height = font.line_height * scale;
    let line_height = match style.line_height {
        Some(factor) => factor * style.size,
        None => font_line_height,
    };

    let mut glyphs = Vec::new();
    for (row, line) in lines.iter().enumerate() {
        let Some(first) = line.letters.first() else { continue };
        let alignment = line.align(style.align, width, scale);
        // The font's own line is centred in the height that the style asks for.
        let top = (row as f32 + 0.5) * line_height - font_line_height / 2.0;
        let mut origin = vec2(alignment.indent - first.start, top);
        for letter in line.letters {
            if letter.is_space {
                origin.x += alignment.extra_per_space;
            }
            if let Some(art) = &letter.glyph.art {
                push_glyph(&mut glyphs, art, origin + Vec2::X * letter.start, style);
            }
        }
    }
    TextLayout {
        glyphs,
        scale,
        bounds: Rect::new(Vec2::ZERO, [width, line_height * lines.len() as f32]),
        lines: lines.len(),
        missing: text.chars().filter(|character| font.lacks(*character)).collect(),
    }
}

/// Adds a glyph, after the copies that make its outline.
fn push_glyph(glyphs: &mut Vec<Glyph>, art: &Arc<GlyphArt>, position: Vec2, style: &TextStyle) {
    if let Some(outline) = style.outline {
        for direction in OUTLINE_DIRECTIONS {
            let position = position + Vec2::from(direction) * outline.width;
            glyphs.push(Glyph { art: art.clone(), position, outline: Some(outline.color) });
        }
    }
    glyphs.push(Glyph { art: art.clone(), position, outline: None });
}

fn place_letters<'a>(
    font: &'a BitmapFont,
    paragraph: &str,
    scale: f32,
    style: &TextStyle,
) -> Vec<Letter<'a>> {
    let mut letters = Vec::new();
    let mut pen = 0.0;
    let mut previous = None;
    for character in paragraph.chars().filter(|character| !character.is_control()) {
        let glyph = font.glyph(character);
        let kerning = previous.and_then(|previous| font.kerning.get(&(previous, character)));
        let start = pen + kerning.unwrap_or(&0.0) * scale;
        let end = start + glyph.advance * scale + style.letter_spacing;
        letters.push(Letter { glyph, is_space: character == ' ', start, end });
        pen = end;
        previous = Some(character);
    }
    letters
}

/// Wraps a paragraph to a width, if there is one. An empty paragraph is one empty line.
fn break_lines<'a>(paragraph: &'a [Letter<'a>], width: Option<f32>) -> Vec<Line<'a>> {
    let mut lines = Vec::new();
    let mut rest = paragraph;
    loop {
        let (letters, after) = rest.split_at(first_break(rest, width));
        lines.push(Line { letters: trim_end_spaces(letters), ends_paragraph: after.is_empty() });
        if after.is_empty() {
            return lines;
        }
        rest = after;
    }
}

/// The number of letters that go on the first line. The first letter always does, so wrapping comes to an end.
fn first_break(letters: &[Letter<'_>], width: Option<f32>) -> usize {
    let Some(width) = width else { return letters.len() };
    let Some(first) = letters.first() else { return 0 };
    let limit = first.start + width + WRAP_TOLERANCE;
    let overflow = (1..letters.len()).find(|&index| !letters[index].is_space && letters[index].end > limit);
    let Some(overflow) = overflow else { return letters.len() };
    match letters[..overflow].iter().rposition(|letter| letter.is_space) {
        Some(last_space) => last_space + 1,
        // A word that is wider than the line is broken where it overflows.
        None => overflow,
    }
}

fn trim_end_spaces<'a>(letters: &'a [Letter<'a>]) -> &'a [Letter<'a>] {
    match letters.iter().rposition(|letter| !letter.is_space) {
        Some(last) => &letters[..=last],
        None => &[],
    }
}

impl Line<'_> {
    fn width(&self) -> f32 {
        match (self.letters.first(), self.letters.last()) {
            (Some(first), Some(last)) => last.end - first.start,
            _ => 0.0,
        }
    }

    /// Aligns the line in a box of `width`. `scale` is design units to a pixel of the font.
    fn align(&self, align: Align, width: f32, scale: f32) -> LineAlignment {
        let free = (width - self.width()).max(0.0);
        match align {
            // The indent is whole pixels of the font, so that a centred line stays sharp.
            Align::Center => {
                LineAlignment { indent: (free / 2.0 / scale).floor() * scale, extra_per_space: 0.0 }
            }
            Align::Right => LineAlignment { indent: free, extra_per_space: 0.0 },
            Align::Justify if !self.ends_paragraph => {
                let spaces = self.letters.iter().filter(|letter| letter.is_space).count();
                LineAlignment { indent: 0.0, extra_per_space: free / spaces.max(1) as f32 }
            }
            Align::Start | Align::Left | Align::Justify => LineAlignment::default(),
        }
    }
}
