//! Turns placements into the instances that the GPU reads. The bit layout of an instance is known only here and
//! in `instance.wgsl`.

pub mod builder;
pub mod layout;
mod parallel;
pub mod region;
pub mod run;
mod style;
