//! The GPU objects of a bake, and the commands that run a submission on them.

mod commands;
pub mod pipelines;
pub mod rasterizer;
mod scratch;
pub mod shader;
pub mod uploads;

/// The only count above 1 that every device has.
const MSAA_SAMPLES: u32 = 4;
