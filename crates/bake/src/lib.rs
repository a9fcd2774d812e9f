//! Bakes a library into an atlas on the GPU, with no read-back.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.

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

pub use baker::Baker;
pub use options::{BakeOptions, OverBudget};
pub use packing::AtlasSize;
pub use report::BakeReport;
