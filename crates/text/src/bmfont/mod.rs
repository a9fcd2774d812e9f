//! AngelCode BMFont fonts, whose glyphs are cut from images: reading them, and laying out text in them.

mod binary;
mod charset;
mod font;
mod layout;
mod lines;
mod pages;
mod reader;
mod tags;

pub(crate) use self::binary::SIGNATURE as BINARY_SIGNATURE;
pub(crate) use self::font::BitmapFont;
pub(crate) use self::layout::lay_out;
pub(crate) use self::reader::{read_binary, read_text};
