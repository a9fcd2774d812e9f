//! Reads Lottie animations: `.json`, Telegram's `.tgs`, `.lottie` archives, and zips of an exporter's folder.
//!
//! ```no_run
//! # use spritekiln_core::Library;
//! # use spritekiln_import::lottie;
//! let mut library = Library::new();
//! library.add(lottie::Options::new().frame_rate(20.0).load("art/sparkle.json")?)?;
//! let sparkle = library.clip("sparkle")?;
//! # Ok::<(), spritekiln_core::Error>(())
//! ```

mod animation;
mod effects;
mod expression;
mod images;
mod keyframes;
mod layer;
mod layer_styles;
mod markers;
mod mask;
mod options;
mod package;
mod puppet;
mod reader;
mod shapes;
mod text;
mod theme;
mod timelines;
mod transform;
mod values;

use std::path::Path;

use spritekiln_core::{Art, Result};

pub use self::options::Options;
pub use crate::fonts::Fonts;

/// Reads a file with the default [`Options`].
///
/// # Errors
/// It cannot be read, it is not a Lottie animation, or it is past one of the
/// [limits](spritekiln_files::limits).
pub fn load(path: impl AsRef<Path>) -> Result<Art> {
    Options::new().load(path)
}

/// Reads bytes or text with the default [`Options`].
///
/// # Errors
/// As for [`load`].
pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Art> {
    Options::new().parse(bytes)
}
