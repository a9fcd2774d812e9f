//! Lays out text in a BMFont: left to right, with its kerning pairs, and with breaks at spaces.

use crate::font_file::{BitmapFont, BitmapGlyph};
use glam::{Vec2, vec2};
use spritekiln_core::Rect;
use spritekiln_core::internal::{Glyph, TextLayout};

use crate::{Align, TextStyle};

const DIRECTIONS: [[f32; 2]; 8] =
    [[-1.0, -1.0], [0.0, -1.0], [1.0, -1.0], [-1.0, 0.0], [1.0, 0.0], [-1.0, 1.0], [0.0, 1.0], [1.0, 1.0]];

/// A character on a line that has no end, in design units.
struct Letter<'a> {
    glyph: &'a BitmapGlyph,
    is_space: bool,
    start: f32,
    end: f32,
}

pub(crate) fn layout(font: &BitmapFont, text: &str, style: &TextStyle) -> TextLayout {
    let scale = style.size / font.size;
    let paragraphs: Vec<Vec<Letter<'_>>> =
        text.split('\n').map(|paragraph| letters(font, paragraph, scale, style)).collect();
    let lines: Vec<(&[Letter<'_>], bool)> =
        paragraphs.iter().flat_map(|letters| wrapped(letters, style.wrap)).collect();
    let hugs_left = matches!(style.align, Align::Start | Align::Left);
    let longest = lines.iter().map(|(line, _)| length(line)).fold(0.0, f32::max);
    let width = style.wrap.filter(|_| !hugs_left).unwrap_or(longest);
    let step = style.line_height.map_or(font.line_height * scale, |factor| factor * style.size);

    let mut glyphs = Vec::new();
    for (row, (line, is_last)) in lines.iter().enumerate() {
        let (free, spaces) =
            ((width - length(line)).max(0.0), line.iter().filter(|letter| letter.is_space).count());
        let (indent, widening) = match style.align {
            Align::Center => ((free / 2.0 / scale).floor() * scale, 0.0),
            Align::Right => (free, 0.0),
            Align::Justify if !is_last => (0.0, free / spaces.max(1) as f32),
            _ => (0.0, 0.0),
        };
        let mut shift = vec2(
            indent - line.first().map_or(0.0, |first| first.start),
            (row as f32 + 0.5) * step - font.line_height * scale / 2.0,
        );
        for letter in *line {
            shift.x += if letter.is_space { widening } else { 0.0 };
            let Some(art) = &letter.glyph.art else { continue };
            let copy = |offset: Vec2, outline| Glyph {
                art: art.clone(),
                position: shift + Vec2::X * letter.start + offset,
                outline,
            };
            if let Some((reach, color)) = style.outline {
                glyphs.extend(DIRECTIONS.map(|direction| copy(Vec2::from(direction) * reach, Some(color))));
            }
            glyphs.push(copy(Vec2::ZERO, None));
        }
    }
    let missing = text
        .chars()
        .filter(|letter| !font.glyphs.contains_key(letter) && !letter.is_control() && *letter != ' ')
        .collect();
    TextLayout {
        glyphs,
        scale,
        bounds: Rect::new(Vec2::ZERO, [width, step * lines.len() as f32]),
        lines: lines.len(),
        missing,
    }
}

fn letters<'a>(font: &'a BitmapFont, paragraph: &str, scale: f32, style: &TextStyle) -> Vec<Letter<'a>> {
    let (mut pen, mut last) = (0.0, None);
    let place = |letter: char| {
        let glyph = font.glyphs.get(&letter).unwrap_or(if letter.is_whitespace() {
            &font.blank
        } else {
            &font.unknown
        });
        let kerning = last.replace(letter).and_then(|last| font.kerning.get(&(last, letter)));
        let start = pen + kerning.unwrap_or(&0.0) * scale;
        pen = start + glyph.advance * scale + style.letter_spacing;
        Letter { glyph, is_space: letter == ' ', start, end: pen }
    };
    paragraph.chars().filter(|letter| !letter.is_control()).map(place).collect()
}

fn length(line: &[Letter<'_>]) -> f32 {
    line.first().zip(line.last()).map_or(0.0, |(first, last)| last.end - first.start)
}

/// The lines of a paragraph without the spaces at their ends, and whether each is the last.
fn wrapped<'a, 'b>(mut rest: &'a [Letter<'b>], width: Option<f32>) -> Vec<(&'a [Letter<'b>], bool)> {
    let mut lines = Vec::new();
    loop {
        let limit =
            rest.first().zip(width).map_or(f32::INFINITY, |(first, width)| first.start + width + 1e-3);
        let overflow =
            (1..rest.len()).find(|&position| !rest[position].is_space && rest[position].end > limit);
        let word_start = |over: usize| {
            rest[..over].iter().rposition(|letter| letter.is_space).map_or(over, |space| space + 1)
        };
        let (line, after) = rest.split_at(overflow.map_or(rest.len(), word_start));
        let inked = line.iter().rposition(|letter| !letter.is_space).map_or(0, |last| last + 1);
        lines.push((&line[..inked], after.is_empty()));
        if after.is_empty() {
            return lines;
        }
        rest = after;
    }
}
