//! `.kiln` packs: art that is compiled when a game is built, so that the game needs no parser.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```no_run
//! # use spritekiln_core::Library;
//! let mut library = Library::new();
//! library.add(spritekiln_pack::load("art.kiln")?.art())?;
//! # Ok::<(), spritekiln_core::Error>(())
//! ```
#![cfg_attr(
    not(feature = "builder"),
    allow(dead_code, reason = "each stored type says how it is written too")
)]

#[cfg(feature = "builder")]
mod builder;
mod codec;
mod container;
mod index;
mod pack;
mod section;
mod sizes;
mod stored;
mod tables;

#[cfg(feature = "builder")]
pub use builder::{Builder, Characters};
pub use pack::{Pack, load, parse};

/// What Spritekiln's command and its tests need, and games must not see. Any of it may change in any release.
pub mod internal {
    #[cfg(feature = "builder")]
    pub use crate::builder::{FileKind, art_so_far, replace_file, without_compression};
    pub use crate::container::{MAGIC, VERSION, reseal};
    pub use crate::sizes::{Share, SizeReport, source_names};
}
