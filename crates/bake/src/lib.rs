//! Bakes a library into an atlas on the GPU, with no read-back.
//!
//! The `baker` takes orders for pieces: from residency, or from the plan of a `whole` bake. A `job` has their tiles planned.
//! A `workload` lays those plans out as render passes, and `gpu` runs them.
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
mod gpu;
mod job;
mod options;
mod pacing;
mod report;
mod whole;
mod workload;

pub use options::{BakeOptions, OverBudget};
pub use report::BakeReport;
pub use whole::packing::AtlasSize;

/// What Spritekiln's other crates need and games must not see. Any of it may change in any release.
pub mod internal {
    pub use crate::baker::Baker;
    pub use crate::gpu::pipelines::BakePipelines;
    pub use crate::options::BakeOptionsExt;
}
