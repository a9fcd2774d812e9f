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

mod convert;
mod copies;
mod document;
mod fonts;
mod images;
mod lint;
mod notes;
mod options;
mod sheet;
mod wide_colors;

pub use fonts::Fonts;
pub use options::{Options, Units};

#[cfg(feature = "tiled")]
pub(crate) use sheet::cell;
use spritekiln_core::{Art, Result};

/// Reads an SVG from bytes or text, with the default [`Options`]. It touches no disk.
///
/// # Errors
/// It is not an SVG, or it is past one of the [limits](crate::limits).
pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Art> {
    Options::new().parse(bytes)
}

/// Reads an SVG file and the bitmaps that it links to, with the default [`Options`].
///
/// # Errors
/// It cannot be read, it is not an SVG, or it is past one of the [limits](crate::limits).
pub fn load(path: impl AsRef<std::path::Path>) -> Result<Art> {
    Options::new().load(path)
}
