//! AngelCode BMFont fonts, whose glyphs are cut from images: reading them, and laying out text in them.

#[cfg(feature = "bitmap-fonts")]
mod binary;
#[cfg(feature = "bitmap-fonts")]
mod charset;
mod font;
mod layout;
mod lines;
#[cfg(feature = "bitmap-fonts")]
mod pages;
#[cfg(feature = "bitmap-fonts")]
mod reader;
#[cfg(feature = "bitmap-fonts")]
mod tags;

#[cfg(feature = "bitmap-fonts")]
pub(crate) use self::binary::SIGNATURE as BINARY_SIGNATURE;
pub(crate) use self::font::BitmapFont;
pub(crate) use self::layout::lay_out;
#[cfg(feature = "bitmap-fonts")]
pub(crate) use self::reader::{read_binary, read_text};
