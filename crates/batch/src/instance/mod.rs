//! Turns placements into the instances that the GPU reads. The bit layout of an instance is known only here and
//! in `instance.wgsl`.

pub mod builder;
mod composite;
mod glyphs;
pub mod layout;
pub mod level;
mod parallel;
pub mod region;
pub mod run;
mod sprite;
pub mod style;
mod writer;
