//! The settings that text is laid out with, and the steps of layout that all fonts share.

use std::collections::HashSet;

use glam::Vec2;
use spritekiln_core::internal::TextExt;
use spritekiln_core::{Color, Text};

use crate::Font;

/// Lengths are kept within this, so that no sum of them overflows.
const MAX_LENGTH: f32 = 1e6;
/// OpenType's weight axis starts here.
const MIN_WEIGHT: f32 = 1.0;
/// OpenType's weight axis ends here.
const MAX_WEIGHT: f32 = 1000.0;
/// There are no tab stops, so a tab is laid out as these spaces.
const TAB_SPACES: &str = "    ";

/// Where each line lies in the width of a text.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Align {
    /// At the left, or at the right if the text runs right to left.
    #[default]
    Start,
    /// At the left.
    Left,
    /// In the middle.
    Center,
    /// At the right.
    Right,
    /// At both sides, by wider spaces, except for the last line of a paragraph.
    Justify,
}

/// A font, a size, and how strings are laid out with them.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_text::*;
/// # let (font, mut list) = (Font::parse(dejavu::sans::regular())?, DrawList::new());
/// let title = TextStyle::new(&font, 48.0).outline(3.0, Color::BLACK).anchor([0.5, 0.5]).layout("Game over");
/// list.push(Sprite::new(&title).at([400.0, 300.0]).tinted(Color::hex(0xffc83d)));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct TextStyle {
    font: Font,
    pub(crate) size: f32,
    pub(crate) wrap: Option<f32>,
    pub(crate) align: Align,
    pub(crate) line_height: Option<f32>,
    pub(crate) letter_spacing: f32,
    pub(crate) weight: Option<f32>,
    pub(crate) outline: Option<TextOutline>,
    anchor: Vec2,
}

/// A line around the letters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextOutline {
    /// How far the line reaches beyond a letter, in design units.
    pub width: f32,
    pub color: Color,
}

impl TextStyle {
    /// `size` is the font's em, in design units.
    pub fn new(font: &Font, size: f32) -> Self {
        Self {
            font: font.clone(),
            size: sanitize(size, MAX_LENGTH.recip()),
            wrap: None,
            align: Align::Start,
            line_height: None,
            letter_spacing: 0.0,
            weight: None,
            outline: None,
            anchor: Vec2::ZERO,
        }
    }

    /// Breaks lines to fit this width, and inside a word if that is wider. Lines are aligned within it.
    pub fn wrap(mut self, width: f32) -> Self {
        let width = sanitize(width, 0.0);
        // An infinite width means no wrapping, so that lines are aligned within the longest one.
        self.wrap = if width < MAX_LENGTH { Some(width) } else { None };
        self
    }

    /// Sets where each line lies: within the [wrapping](Self::wrap) width, or else the longest line's.
    pub fn align(mut self, align: Align) -> Self {
        self.align = align;
        self
    }

    /// Sets the step from line to line, as a multiple of the size. By default the font decides.
    pub fn line_height(mut self, factor: f32) -> Self {
        self.line_height = Some(sanitize(factor, 0.0));
        self
    }

    /// Adds space after each letter, in design units.
    pub fn letter_spacing(mut self, extra: f32) -> Self {
        self.letter_spacing = sanitize(extra, -MAX_LENGTH);
        self
    }

    /// Sets the weight of a variable font: 400 is regular and 700 is bold. Other fonts have only their own.
    pub fn weight(mut self, weight: f32) -> Self {
        self.weight = Some(sanitize(weight, MIN_WEIGHT).min(MAX_WEIGHT));
        self
    }

    /// Draws a line of this width around the letters, behind them. A BMFont gets copies of its glyphs
    /// in eight directions, which suits a width of a pixel or two.
    pub fn outline(mut self, width: f32, color: Color) -> Self {
        self.outline =
            if width > 0.0 { Some(TextOutline { width: width.min(MAX_LENGTH), color }) } else { None };
        self
    }

    /// Puts the pivot at a share of the text's box: `[0.5, 0.5]` is its middle. By default it is the top left.
    pub fn anchor(mut self, share: impl Into<Vec2>) -> Self {
        self.anchor = share.into().map(|share| sanitize(share, -MAX_LENGTH));
        self
    }

    /// Shapes, wraps and measures a string. It needs no GPU.
    pub fn layout(&self, string: &str) -> Text {
        let string = string.replace("\r\n", "\n").replace('\r', "\n").replace('\t', TAB_SPACES);
        let mut layout = self.font.layout(&string, self);
        let shift = -layout.bounds.size() * self.anchor;
        layout.bounds = layout.bounds.translated(shift);
        for glyph in &mut layout.glyphs {
            glyph.position += shift;
        }
        // All outlines are drawn first, since an outline must not cover the letter before it.
        layout.glyphs.sort_by_key(|glyph| glyph.outline.is_none());
        layout.missing = without_repeats(&layout.missing);
        Text::from_layout(layout)
    }
}

/// Clamps a number between `min` and [`MAX_LENGTH`]. NaN becomes the number in that range that is nearest to 0.
fn sanitize(value: f32, min: f32) -> f32 {
    if value.is_nan() { min.max(0.0) } else { value.clamp(min, MAX_LENGTH) }
}

/// Each character once, in the order that they first appear.
fn without_repeats(characters: &[char]) -> Vec<char> {
    let mut seen = HashSet::new();
    let mut unique = Vec::new();
    for &character in characters {
        let is_new = seen.insert(character);
        if is_new {
            unique.push(character);
        }
    }
    unique
}
