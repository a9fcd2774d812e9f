//! Joins the bake and the batch: [`Renderer`] draws in a host's render pass, and `Headless` draws to an image.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_core::*;
//! let camera = Camera::with_scale(1.0, [4, 4]);
//! let image = spritekiln_render::Headless::new()?.render(&DrawList::new(), &camera, Color::WHITE)?;
//! assert_eq!(image.get_pixel(0, 0).0, [255; 4]);
//! # Ok::<(), Error>(())
//! ```

mod batches;
mod gpu;
#[cfg(not(target_family = "wasm"))]
mod headless;
mod pass;
mod renderer;

#[cfg(not(target_family = "wasm"))]
pub use headless::Headless;
pub use renderer::Renderer;
pub use spritekiln_atlas::AtlasRegion;
pub use spritekiln_bake::{AtlasSize, BakeOptions, BakeReport, OverBudget};
pub use spritekiln_batch::{Alpha, Batch, Effect, FrameStats, Target};

/// What the app crate needs and games must not see. Any of it may change in any release.
pub mod internal {
    pub use spritekiln_atlas::internal::{Pace, REST_TIME, catch_gpu_errors, poll};

    pub use crate::batches::Batches;
    pub use crate::gpu::{DeviceNeeds, Gpu, platform};
    #[cfg(not(target_family = "wasm"))]
    pub use crate::headless::{HeadlessExt, read_texture, render_views};
    pub use crate::pass::clearing_pass;
    pub use crate::renderer::{RendererExt, Settling};
}
