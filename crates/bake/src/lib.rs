//! Bakes a library into an atlas on the GPU, with no read-back.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_bake::BakeOptions;
//! # use spritekiln_core::*;
//! let mut library = Library::new();
//! library.insert("coin", Drawing::new(Group::new().fill(Path::circle([0.0, 0.0], 20.0), Color::WHITE))?)?;
//! assert!(BakeOptions::new(2.0).measure(&library)?.bytes >= 80 * 80 * 4);
//! # Ok::<(), Error>(())
//! ```

mod baker;
mod job;
mod needs;
mod options;
mod packing;
mod pipelines;
mod program;
mod rasterizer;
mod records;
mod refresh;
mod report;
mod scratch;
mod uploads;

pub use options::{BakeOptions, OverBudget};
pub use packing::AtlasSize;
pub use report::BakeReport;

/// What Spritekiln's other crates need and games must not see. Any of it may change in any release.
pub mod internal {
    pub use crate::baker::Baker;
    pub use crate::options::BakeOptionsExt;
}
