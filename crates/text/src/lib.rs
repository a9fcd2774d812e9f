//! Fonts, the layout of strings into glyphs, and the editing of text, with no GPU.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_text::*;
//! let style = TextStyle::new(&Font::parse(dejavu::sans::regular())?, 20.0);
//! assert!(style.layout("wide").size().x > style.layout("ill").size().x);
//! # Ok::<(), spritekiln_core::Error>(())
//! ```

mod bmfont;
mod cache;
mod field;
mod font;
mod font_file;
mod layout;
mod markup;
mod outline;
mod plain_text;
mod rich_text;
mod span;
mod style;

pub use field::{EditKey, KeyOutcome, Keymap, Keystroke, TextField};
pub use font::Font;
pub use markup::Markup;
pub use outline::FontAxis;
pub use rich_text::{Icon, RichText};
pub use span::Span;
pub use style::{Align, TextStyle};
