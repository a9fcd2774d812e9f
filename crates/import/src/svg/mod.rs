//! Reads SVG and SVGZ files as named sprites.
//!
//! By default the sprites are the named children of the root or of its layers, and the symbols. A
//! file with none is one sprite, named after the file. [`Options`] asks for anything else.
//!
//! ```
//! # use spritekiln_import::svg;
//! let art = svg::parse(
//!     r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 50">
//!          <circle id="coin" cx="25" cy="25" r="20" fill="gold"/>
//!        </svg>"#,
//! )?;
//! let (name, coin) = art.sprites().next().unwrap();
//! assert_eq!((name, coin.size().x.round()), ("coin", 40.0));
//! # Ok::<(), spritekiln_core::Error>(())
//! ```

// The public settings.
mod options;

// From bytes to usvg's tree.
mod css;
mod document;
mod encoding;
mod font_chooser;
mod font_size;
mod images;
mod segment_limit;

// From usvg's tree to named sprites. Reading starts at `extract::read`.
mod convert;
mod extract;

// Warnings and errors.
mod diagnostics;
mod lines;
mod lint;

use std::path::Path;

use spritekiln_core::{Art, Result};

#[cfg(any(feature = "ldtk", feature = "tiled"))]
pub(crate) use self::extract::cut_cell;
pub use self::options::{Options, Units};
pub use crate::fonts::Fonts;

/// Reads an SVG from bytes or text, with the default [`Options`]. It touches no disk.
///
/// # Errors
/// It is not an SVG, or it is past one of the [limits](spritekiln_files::limits).
pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Art> {
    Options::new().parse(bytes)
}

/// Reads an SVG file and the bitmaps that it links to, with the default [`Options`].
///
/// # Errors
/// It cannot be read, it is not an SVG, or it is past one of the [limits](spritekiln_files::limits).
pub fn load(path: impl AsRef<Path>) -> Result<Art> {
    Options::new().load(path)
}
