use std::collections::HashSet;

use glam::Vec2;
use spritekiln_core::internal::TextExt;
use spritekiln_core::{Color, Text};

use crate::Font;

/// Lengths are kept within this, so that no sum of them overflows.
const LONGEST: f32 = 1e6;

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
    pub(crate) outline: Option<(f32, Color)>,
    anchor: Vec2,
}

fn within(value: f32, least: f32) -> f32 {
    if value.is_nan() { least.max(0.0) } else { value.clamp(least, LONGEST) }
}

impl TextStyle {
    /// `size` is the font's em, in design units.
    pub fn new(font: &Font, size: f32) -> Self {
        Self {
            font: font.clone(),
            size: within(size, LONGEST.recip()),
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
        self.wrap = Some(within(width, 0.0)).filter(|width| *width < LONGEST);
        self
    }

    /// Sets where each line lies: within the [wrapping](Self::wrap) width, or else the longest line's.
    pub fn align(mut self, align: Align) -> Self {
        self.align = align;
        self
    }

    /// Sets the step from line to line, as a multiple of the size. By default the font decides.
    pub fn line_height(mut self, factor: f32) -> Self {
        self.line_height = Some(within(factor, 0.0));
        self
    }

    /// Adds space after each letter, in design units.
    pub fn letter_spacing(mut self, extra: f32) -> Self {
        self.letter_spacing = within(extra, -LONGEST);
        self
    }

    /// Sets the weight of a variable font: 400 is regular and 700 is bold. Other fonts have only their own.
    pub fn weight(mut self, weight: f32) -> Self {
        self.weight = Some(within(weight, 1.0).min(1000.0));
        self
    }

    /// Draws a line of this width around the letters, behind them. A BMFont gets copies of its glyphs
    /// in eight directions, which suits a width of a pixel or two.
    pub fn outline(mut self, width: f32, color: Color) -> Self {
        self.outline = (width > 0.0).then_some((width.min(LONGEST), color));
        self
    }

    /// Puts the pivot at a share of the text's box: `[0.5, 0.5]` is its middle. By default it is the top left.
    pub fn anchor(mut self, share: impl Into<Vec2>) -> Self {
        self.anchor = share.into().map(|share| within(share, -LONGEST));
        self
    }

    /// Shapes, wraps and measures a string. It needs no GPU.
    pub fn layout(&self, string: &str) -> Text {
        let mut layout =
            self.font.layout(&string.replace("\r\n", "\n").replace('\r', "\n").replace('\t', "    "), self);
        let shift = -layout.bounds.size() * self.anchor;
        layout.bounds = layout.bounds.translated(shift);
        layout.glyphs.iter_mut().for_each(|glyph| glyph.position += shift);
        // An outline must not cover the letter before it.
        layout.glyphs.sort_by_key(|glyph| glyph.outline.is_none());
        let mut seen = HashSet::new();
        layout.missing.retain(|letter| seen.insert(*letter));
        Text::from_layout(layout)
    }
}
