//! The steps of layout that all kinds of font share.

mod builder;
mod fit;
mod shadow;
mod source;

use spritekiln_core::internal::TextLayout;

pub(crate) use self::builder::{Bar, Bars, LayoutBuilder, Letter, LetterOutline, PlacedCluster};
pub(crate) use self::fit::fitted;
pub(crate) use self::shadow::ShadowCache;
pub(crate) use self::source::{Run, Source, TAB_SPACES};
use crate::font::FontKind;
use crate::{RichText, TextStyle, bmfont};

/// A text with the top left of its box at the origin.
pub(crate) struct LaidOut {
    pub layout: TextLayout,
    /// Whether a word was wider than a line.
    pub has_broken_word: bool,
    /// What parley made of it, unless the font is a BMFont.
    pub shaped: Option<parley::Layout<()>>,
}

pub(crate) fn lay_out(text: &RichText, style: &TextStyle) -> LaidOut {
    let source = Source::new(text, style);
    let builder = LayoutBuilder::new(&source, style);
    match style.font.kind() {
        FontKind::Bitmap(font) => bmfont::lay_out(font, builder),
        FontKind::Outline(font) => font.lay_out(builder),
    }
}
