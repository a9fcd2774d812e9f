//! Reads Flash and Adobe Animate movies: SWF, and SWC libraries. Nothing in them is ever run.
//!
//! ```no_run
//! # use spritekiln_core::Library;
//! # use spritekiln_import::swf;
//! let mut library = Library::new();
//! library.add(swf::Options::new().only(["Hero"]).frame_rate(12.0).load("art/hero.swf")?)?;
//! let run = library.clip("Hero")?.section("run")?;
//! # Ok::<(), spritekiln_core::Error>(())
//! ```

mod options;
mod puppet;
mod read;
mod selection;
mod sprites;

use std::path::Path;

use spritekiln_core::{Art, Result};

pub use self::options::Options;

/// Reads a file with the default [`Options`].
///
/// # Errors
/// It cannot be read, it is not a SWF or a SWC, or it is past one of the [limits](spritekiln_files::limits).
pub fn load(path: impl AsRef<Path>) -> Result<Art> {
    Options::new().load(path)
}

/// Reads bytes with the default [`Options`].
///
/// # Errors
/// As for [`load`].
pub fn parse(bytes: impl AsRef<[u8]>) -> Result<Art> {
    Options::new().parse(bytes)
}
