//! Draws a list of sprites from an atlas as instanced quads.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.

mod batch;
mod bindings;
mod buffers;
mod effect;
mod instances;
mod pipeline;
mod target;
mod textures;

pub use batch::{Batch, FrameStats, Sources};
pub use effect::Effect;
pub use pipeline::SpritePipeline;
pub use target::Target;
pub use textures::{Alpha, Textures};
