//! Fonts, and the layout of strings into glyphs, with no GPU.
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
mod font;
mod font_file;
mod outline;
mod style;

pub use font::Font;
pub use style::{Align, TextStyle};
