//! Fonts, and the layout of strings into glyphs, with no GPU.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.

mod bitmap_layout;
mod font;
mod outlines;
mod shaper;
mod style;

pub use font::Font;
pub use style::{Align, TextStyle};
