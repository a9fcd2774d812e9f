//! Draws a list of sprites from an atlas as instanced quads.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_batch::Effect;
//! # use spritekiln_core::*;
//! let swap = Effect::new("swap.wgsl", "fn effect(pixel: Pixel) -> vec4f { return pixel.color.bgra; }")?;
//! let list = DrawList::from_iter([swap.on(Sprite::rect(Rect::new([0.0; 2], [8.0; 2])), [0.0; 4])]);
//! assert_eq!(list.len(), 1);
//! # Ok::<(), Error>(())
//! ```

mod batch;
mod buffers;
mod draw_calls;
mod effect;
mod instance;
mod pipeline;
mod retained;
mod stats;
mod surfaces;
mod textures;
mod view_context;

pub use batch::Batch;
pub use effect::Effect;
pub use pipeline::target::Target;
pub use stats::FrameStats;
pub use textures::Alpha;

/// What Spritekiln's other crates need and games must not see. Any of it may change in any release.
pub mod internal {
    pub use crate::batch::{BatchExt, ReadyList, Sources};
    pub use crate::pipeline::SpritePipeline;
    pub use crate::textures::Textures;
}
