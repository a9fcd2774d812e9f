//! Turns placements into the instances that the GPU reads. The bit layout of an instance is known only here and
//! in `instance.wgsl`.

pub mod builder;
mod composite;
mod extras;
mod glyphs;
pub mod layout;
pub mod level;
mod light;
mod mask;
mod nested;
mod parallel;
mod pieces;
pub mod region;
pub mod run;
mod sprite;
pub mod style;
mod triangles;
mod writer;
