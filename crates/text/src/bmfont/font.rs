//! A BMFont as it is kept once it has been read.

use std::collections::HashMap;
use std::sync::Arc;

use icu_properties::CodePointSetData;
use icu_properties::props::DefaultIgnorableCodePoint;
use spritekiln_core::internal::GlyphArt;

use crate::layout::{Bar, Bars};

/// A BMFont says nothing of bars, so they are these shares of its size, in whole pixels.
const BAR_THICKNESS: f32 = 0.07;
const STRIKETHROUGH_HEIGHT: f32 = 0.3;
const CAPITAL_MIDDLE: f32 = 0.36;

/// A BMFont. Lengths are in its pixels.
#[derive(Debug, Default)]
pub(crate) struct BitmapFont {
    /// The size that the font was made at.
    pub size: f32,
    /// The step from one line to the next.
    pub line_height: f32,
    /// How far the baseline is below the top of a line.
    pub base: f32,
    pub glyphs: HashMap<char, BitmapGlyph>,
    /// The glyph for a character that the font lacks.
    pub missing_glyph: BitmapGlyph,
    /// The glyph for a kind of space that the font lacks.
    pub space_glyph: BitmapGlyph,
    /// What is added to the advance between the first character of a pair and the second.
    pub kerning: HashMap<(char, char), f32>,
}

/// One character of a BMFont.
#[derive(Clone, Debug, Default)]
pub(crate) struct BitmapGlyph {
    /// The glyph's pixels, if it has any. Their pivot is at the pen, on the top of the line.
    pub art: Option<Arc<GlyphArt>>,
    /// The step to the next glyph.
    pub advance: f32,
}

impl BitmapFont {
    /// The glyph of a character, or the one that stands in for it.
    pub fn glyph(&self, character: char) -> &BitmapGlyph {
        match self.glyphs.get(&character) {
            Some(glyph) => glyph,
            None if character.is_whitespace() => &self.space_glyph,
            None => &self.missing_glyph,
        }
    }

    pub fn bars(&self) -> Bars {
        let in_whole_pixels = |share: f32| (share * self.size).round().max(1.0) / self.size;
        let thickness = in_whole_pixels(BAR_THICKNESS);
        Bars {
            underline: Bar { top: thickness, thickness },
            strikethrough: Bar { top: -in_whole_pixels(STRIKETHROUGH_HEIGHT), thickness },
            middle: CAPITAL_MIDDLE,
        }
    }

    /// Whether a character is an invisible one, such as a joiner, that the font has no glyph for.
    pub fn ignores(&self, character: char) -> bool {
        !self.glyphs.contains_key(&character)
            && CodePointSetData::new::<DefaultIgnorableCodePoint>().contains(character)
    }

    /// Whether a character should be reported as missing. Control characters and the plain space never are.
    pub fn lacks(&self, character: char) -> bool {
        !self.glyphs.contains_key(&character) && !character.is_control() && character != ' '
    }
}
