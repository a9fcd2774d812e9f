//! The GPU objects of a bake, and the commands that run a workload on them.

mod bindings;
mod commands;
pub mod pipelines;
pub mod rasterizer;
mod scratch;
pub mod shader;
pub mod uploads;
pub mod variant;
