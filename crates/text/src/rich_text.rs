//! A string with spans and icons, before it is laid out.

use std::ops::Range;

use spritekiln_core::internal::unknown_name;
use spritekiln_core::{Library, Rect, Result, SpriteId};

use crate::Span;

/// The character that stands for an icon in a string.
pub(crate) const ICON_CHARACTER: char = '\u{fffc}';

/// Text in several styles, with sprites among its letters. Build it here or from [`Markup`](crate::Markup), and lay it
/// out with [`TextStyle::layout_rich`](crate::TextStyle::layout_rich). No string that is added here is read as markup.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_text::*;
/// # fn reward(library: &Library, style: &TextStyle, player: &str) -> Result<Text> {
/// let words = RichText::new()
///     .span(player, &Span::new().bold())
///     .plain(" found ")
///     .span("30 ", &Span::new().color(Color::hex(0xffc83d)))
///     .icon(Icon::new(library, "coin")?, &Span::new());
/// Ok(style.layout_rich(&words))
/// # }
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct RichText {
    string: String,
    /// They cover the string from its start to its end, and none is empty.
    pieces: Vec<Piece>,
}

/// A part of a rich text that has one look.
#[derive(Clone, Debug)]
pub(crate) struct Piece {
    pub range: Range<usize>,
    pub span: Span,
    pub icon: Option<Icon>,
}

/// A sprite that stands in a line of text, such as a coin or a button. It is one em high, and keeps its shape.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_text::*;
/// fn price(library: &Library) -> Result<RichText> {
///     Ok(RichText::new().plain("30 ").icon(Icon::new(library, "coin")?, &Span::new()))
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Icon {
    pub(crate) id: SpriteId,
    /// The sprite's bounds around its pivot.
    pub(crate) bounds: Rect,
    /// The area that it paints, which can reach outside those.
    pub(crate) painted: Rect,
}

impl Icon {
    /// Measures the sprite of this name. The text then shows whatever art that sprite has, in the box that it has now.
    ///
    /// # Errors
    /// No sprite has this name. The error suggests the closest ones.
    pub fn new(library: &Library, name: &str) -> Result<Self> {
        let id = library.sprite(name)?;
        Self::of_sprite(library, id).ok_or_else(|| unknown_name(name, []))
    }

    /// The same for a sprite's id. There is none if the library does not have it.
    pub fn of_sprite(library: &Library, id: SpriteId) -> Option<Self> {
        let asset = library.get(id)?;
        let bounds = asset.bounds();
        let painted = asset.drawing().bounds().translated(-asset.origin()).union(bounds);
        Some(Self { id, bounds, painted: if painted.size().is_finite() { painted } else { bounds } })
    }
}

impl RichText {
    /// An empty text.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a string in the text's own style.
    pub fn plain(self, string: &str) -> Self {
        self.span(string, &Span::new())
    }

    /// Adds a string with a look of its own.
    pub fn span(mut self, string: &str, span: &Span) -> Self {
        self.push_string(string, span);
        self
    }

    /// Adds an icon. The span gives it its size and its name, but it keeps its own colours.
    pub fn icon(mut self, icon: Icon, span: &Span) -> Self {
        self.push_icon(icon, span);
        self
    }

    /// Adds all of another text.
    pub fn append(mut self, other: &Self) -> Self {
        for piece in &other.pieces {
            self.push(&other.string[piece.range.clone()], &piece.span, piece.icon);
        }
        self
    }

    /// What it says, with U+FFFC for each icon.
    pub fn string(&self) -> &str {
        &self.string
    }

    pub(crate) fn pieces(&self) -> &[Piece] {
        &self.pieces
    }

    /// Its first `length` bytes, and then an ending in the look of the last of them.
    pub(crate) fn cut(&self, length: usize, ending: &str) -> Self {
        let mut cut = Self::new();
        for piece in self.pieces.iter().take_while(|piece| piece.range.start < length) {
            cut.push(&self.string[piece.range.start..piece.range.end.min(length)], &piece.span, piece.icon);
        }
        let last = cut.pieces.last().or(self.pieces.first());
        let span = last.map(|piece| piece.span.clone()).unwrap_or_default();
        cut.span(ending, &span)
    }

    pub(crate) fn push_string(&mut self, string: &str, span: &Span) {
        self.push(string, span, None);
    }

    pub(crate) fn push_icon(&mut self, icon: Icon, span: &Span) {
        self.push(&ICON_CHARACTER.to_string(), span, Some(icon));
    }

    fn push(&mut self, string: &str, span: &Span, icon: Option<Icon>) {
        if string.is_empty() {
            return;
        }
        let start = self.string.len();
        self.string.push_str(string);
        self.pieces.push(Piece { range: start..self.string.len(), span: span.clone(), icon });
    }
}
