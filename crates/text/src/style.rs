//! The settings that text is laid out with.

use glam::Vec2;
use spritekiln_core::internal::TextExt;
use spritekiln_core::{Color, Text};

use crate::{Font, RichText, Span, layout};

/// Lengths are kept within this, so that no sum of them overflows.
const MAX_LENGTH: f32 = 1e6;
/// Sizes are kept above this, so that they can be divided by.
pub(crate) const MIN_SIZE: f32 = 1e-6;
/// OpenType's weight axis starts here.
const MIN_WEIGHT: f32 = 1.0;
/// OpenType's weight axis ends here.
const MAX_WEIGHT: f32 = 1000.0;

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
    pub(crate) font: Font,
    pub(crate) size: f32,
    /// What every size is multiplied by, to fit a box.
    size_factor: f32,
    pub(crate) color: Option<Color>,
    pub(crate) wrap: Option<f32>,
    pub(crate) align: Align,
    pub(crate) line_height: Option<f32>,
    pub(crate) letter_spacing: f32,
    pub(crate) weight: Option<f32>,
    pub(crate) axes: Vec<AxisSetting>,
    pub(crate) outline: Option<TextOutline>,
    pub(crate) shadow: Option<TextShadow>,
    fit: Option<Fit>,
    anchor: Vec2,
}

/// A line around the letters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextOutline {
    /// How far the line reaches beyond a letter, in design units.
    pub width: f32,
    pub color: Color,
}

/// A copy of the letters, behind them. Lengths are in design units.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextShadow {
    pub offset: Vec2,
    /// The standard deviation of its blur.
    pub blur: f32,
    pub color: Color,
}

/// A box that a text must stay in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Fit {
    pub height: f32,
    /// The size that the text may shrink to before it is cut short.
    pub min_size: f32,
}

/// A place on one axis of a variable font.
#[derive(Clone, Copy, Debug)]
pub(crate) struct AxisSetting {
    pub tag: [u8; 4],
    pub value: f32,
}

impl AxisSetting {
    pub fn new(tag: &[u8; 4], value: f32) -> Self {
        Self { tag: *tag, value: sanitize(value, -MAX_LENGTH) }
    }
}

impl TextStyle {
    /// `size` is the font's em, in design units.
    pub fn new(font: &Font, size: f32) -> Self {
        Self {
            font: font.clone(),
            size: sanitize(size, MIN_SIZE),
            size_factor: 1.0,
            color: None,
            wrap: None,
            align: Align::Start,
            line_height: None,
            letter_spacing: 0.0,
            weight: None,
            axes: Vec::new(),
            outline: None,
            shadow: None,
            fit: None,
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

    /// Keeps a text in a box of this width and height. It is [wrapped](Self::wrap), and what is still too much gives
    /// way to an ellipsis. One line always shows, so a height of 0 asks for a single line.
    pub fn ellipsis(self, size: impl Into<Vec2>) -> Self {
        // No text is larger than this least size, so none shrinks.
        self.shrink_to_fit(size, MAX_LENGTH)
    }

    /// Keeps a text in a box of this width and height. It is [wrapped](Self::wrap), and made as much smaller as it must
    /// be to fit with no word broken. Its spans shrink in step. Once the style's size is down to `min_size`, words are
    /// broken, and what still does not fit gives way to an [ellipsis](Self::ellipsis).
    pub fn shrink_to_fit(mut self, size: impl Into<Vec2>, min_size: f32) -> Self {
        let size = size.into();
        self.fit = Some(Fit { height: sanitize(size.y, 0.0), min_size: sanitize(min_size, MIN_SIZE) });
        self.wrap(size.x)
    }

    /// Gives the letters a colour of their own, which the sprite's tint fades but does not change. By default they
    /// take the tint's colour.
    pub fn color(mut self, color: Color) -> Self {
        self.color = Some(color);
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

    /// Sets the weight of a variable font: 400 is regular and 700 is bold. Other fonts have only their own, and
    /// those of their [faces](Font::with_face).
    pub fn weight(mut self, weight: f32) -> Self {
        self.weight = Some(sanitize_weight(weight));
        self
    }

    /// Sets one of a variable font's [axes](Font::axes), as in `axis(b"wdth", 75.0)`. The value is kept within the
    /// axis's range, and a font that lacks the axis ignores it.
    pub fn axis(mut self, tag: &[u8; 4], value: f32) -> Self {
        self.axes.push(AxisSetting::new(tag, value));
        self
    }

    /// Draws a line of this width around the letters, behind them. A BMFont gets copies of its glyphs
    /// in eight directions, which suits a width of a pixel or two.
    pub fn outline(mut self, width: f32, color: Color) -> Self {
        self.outline =
            if width > 0.0 { Some(TextOutline { width: width.min(MAX_LENGTH), color }) } else { None };
        self
    }

    /// Draws a shadow behind the letters and their outline. `blur` is its standard deviation, in design units, and 0
    /// makes it sharp. Icons cast none.
    pub fn shadow(mut self, offset: impl Into<Vec2>, blur: f32, color: Color) -> Self {
        let offset = offset.into().map(|length| sanitize(length, -MAX_LENGTH));
        self.shadow = Some(TextShadow { offset, blur: sanitize(blur, 0.0), color });
        self
    }

    /// Puts the pivot at a share of the text's box: `[0.5, 0.5]` is its middle. By default it is the top left.
    pub fn anchor(mut self, share: impl Into<Vec2>) -> Self {
        self.anchor = share.into().map(|share| sanitize(share, -MAX_LENGTH));
        self
    }

    /// Shapes, wraps and measures a string. It needs no GPU, and reads no markup.
    pub fn layout(&self, string: &str) -> Text {
        self.layout_rich(&RichText::new().plain(string))
    }

    /// The same for a text with spans and icons.
    pub fn layout_rich(&self, text: &RichText) -> Text {
        let mut layout = match self.fit {
            Some(fit) => layout::fitted(text, self, fit),
            None => layout::lay_out(text, self).layout,
        };
        layout.translate(-layout.bounds.size() * self.anchor);
        Text::from_layout(layout)
    }

    /// The style with its letters, and all that is measured against them, made smaller.
    pub(crate) fn shrunk(&self, factor: f32) -> Self {
        let mut style = self.clone();
        style.size_factor *= factor;
        style.letter_spacing *= factor;
        if let Some(outline) = &mut style.outline {
            outline.width *= factor;
        }
        if let Some(shadow) = &mut style.shadow {
            shadow.offset *= factor;
            shadow.blur *= factor;
        }
        style
    }

    /// The em of a span, in design units.
    pub(crate) fn size_of(&self, span: &Span) -> f32 {
        sanitize(span.size.unwrap_or(self.size) * span.scale.unwrap_or(1.0) * self.size_factor, MIN_SIZE)
    }
}

/// Clamps a number between `min` and [`MAX_LENGTH`]. NaN becomes the number in that range that is nearest to 0.
pub(crate) fn sanitize(value: f32, min: f32) -> f32 {
    if value.is_nan() { min.max(0.0) } else { value.clamp(min, MAX_LENGTH) }
}

pub(crate) fn sanitize_weight(weight: f32) -> f32 {
    sanitize(weight, MIN_WEIGHT).min(MAX_WEIGHT)
}
