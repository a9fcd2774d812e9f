//! Lays out text in BMFonts: left to right, with their kerning pairs.

use std::ops::Range;

use glam::vec2;

use super::font::BitmapFont;
use super::lines::{Character, Line, LineAlignment, break_lines};
use crate::layout::{LaidOut, LayoutBuilder, Letter, LetterOutline, PlacedCluster};
use crate::{Align, Span, TextStyle};

const ZERO_WIDTH_SPACE: char = '\u{200b}';

/// How far a line reaches above and below its baseline, in design units.
#[derive(Clone, Copy)]
struct LineExtent {
    ascent: f32,
    descent: f32,
}

impl LineExtent {
    /// The font's own line is centred in the height that the style asks for.
    fn of_font(font: &BitmapFont, size: f32, style: &TextStyle) -> Self {
        let scale = size / font.size;
        let own_height = font.line_height * scale;
        let height = style.line_height.map_or(own_height, |factor| factor * size);
        let ascent = font.base * scale + (height - own_height) / 2.0;
        Self { ascent, descent: height - ascent }
    }

    fn union(self, other: Self) -> Self {
        Self { ascent: self.ascent.max(other.ascent), descent: self.descent.max(other.descent) }
    }
}

pub(crate) fn lay_out<'a>(font: &'a BitmapFont, mut builder: LayoutBuilder<'a>) -> LaidOut {
    let source = builder.source;
    let style = builder.style;
    let mut paragraphs = Vec::new();
    let mut start = 0;
    for paragraph in source.string.split('\n') {
        let end = start + paragraph.len();
        paragraphs.push((end, place_characters(font, start..end, &mut builder)));
        start = end + 1;
    }
    let wrapped: Vec<(usize, Vec<Line<'_>>)> =
        paragraphs.iter().map(|(end, characters)| (*end, break_lines(characters, style.wrap))).collect();
    let all_lines = || wrapped.iter().flat_map(|(_, lines)| lines);

    // Lines that do not start at the left are placed within the whole wrapping width.
    let starts_at_left = matches!(style.align, Align::Start | Align::Left);
    let width = match style.wrap {
        Some(width) if !starts_at_left => width,
        _ => all_lines().map(Line::width).fold(0.0, f32::max),
    };

    let size = style.size_of(&Span::new());
    let mut top = 0.0;
    for (paragraph_end, lines) in &wrapped {
        for line in lines {
            let extents = line.characters.iter().map(|character| {
                LineExtent::of_font(character.font, source.run_at(character.byte).size, style)
            });
            let extent = extents.fold(LineExtent::of_font(font, size, style), LineExtent::union);
            let baseline = top + extent.ascent;
            let bottom = baseline + extent.descent;
            let alignment = line.align(style.align, width, size / font.size);
            builder.push_line(top, bottom, alignment.indent);
            let right = push_characters(line, &alignment, baseline, &mut builder);
            if line.ends_paragraph && *paragraph_end < source.string.len() {
                let byte = *paragraph_end;
                let line_break =
                    PlacedCluster { byte, left: right, right, baseline, is_rtl: false, is_trailing: true };
                builder.push_cluster(line_break);
            }
            top = bottom;
        }
    }
    let has_broken_word = all_lines().any(Line::ends_inside_word);
    LaidOut { layout: builder.finish(vec2(width, top)), has_broken_word, shaped: None }
}

/// Places the characters of a paragraph, which is a range of the source's string.
fn place_characters<'a>(
    font: &'a BitmapFont,
    paragraph: Range<usize>,
    builder: &mut LayoutBuilder<'a>,
) -> Vec<Character<'a>> {
    let source = builder.source;
    let mut characters = Vec::new();
    let mut pen = 0.0;
    let mut previous: Option<(char, &BitmapFont)> = None;
    for (offset, character) in source.string[paragraph.clone()].char_indices() {
        if character.is_control() {
            continue;
        }
        let byte = paragraph.start + offset;
        let run = source.run_at(byte);
        let font = run.font.as_bitmap().unwrap_or(font);
        let mut placed = Character {
            byte,
            font,
            glyph: None,
            is_space: character == ' ',
            allows_break_after: matches!(character, ' ' | ZERO_WIDTH_SPACE),
            starts_cluster: source.starts_cluster(byte),
            start: pen,
            end: pen,
        };
        if let Some(width) = run.icon_width() {
            placed.end += width + builder.style.letter_spacing;
            previous = None;
        } else if !font.ignores(character) {
            if font.lacks(character) {
                builder.report_missing(character);
            }
            let glyph = font.glyph(character);
            let scale = run.size / font.size;
            let before = previous.filter(|(_, other_font)| std::ptr::eq(*other_font, font));
            let kerning = before.and_then(|(before, _)| font.kerning.get(&(before, character)));
            placed.glyph = Some(glyph);
            placed.start += kerning.unwrap_or(&0.0) * scale;
            placed.end = placed.start + glyph.advance * scale + builder.style.letter_spacing;
            previous = Some((character, font));
        }
        pen = placed.end;
        characters.push(placed);
    }
    characters
}

/// Adds the characters of a line, and returns where the last one ends.
fn push_characters(
    line: &Line<'_>,
    alignment: &LineAlignment,
    baseline: f32,
    builder: &mut LayoutBuilder<'_>,
) -> f32 {
    let mut origin = alignment.indent - line.characters.first().map_or(0.0, |first| first.start);
    let mut right = alignment.indent;
    for (index, character) in line.characters.iter().enumerate() {
        let is_trailing = index >= line.visible_count;
        let left = right;
        if character.is_space && !is_trailing {
            origin += alignment.extra_per_space;
        }
        // Kerning moves the edge between two boxes, so that they neither overlap nor leave a gap.
        right = origin + line.characters.get(index + 1).map_or(character.end, |next| next.start);
        let byte = character.byte;
        builder.push_cluster(PlacedCluster { byte, left, right, baseline, is_rtl: false, is_trailing });

        let Some(art) = character.glyph.and_then(|glyph| glyph.art.clone()).filter(|_| !is_trailing) else {
            continue;
        };
        let scale = builder.source.run_at(byte).size / character.font.size;
        let position = vec2(origin + character.start, baseline - character.font.base * scale);
        builder.push_letter(
            byte,
            Letter { art, outline: LetterOutline::Copies, position, scale, is_colored: false },
        );
    }
    right
}
