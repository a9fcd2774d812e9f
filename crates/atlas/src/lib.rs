//! Atlas pages, the packing of sprites into them, and the table from ids to regions.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_atlas::internal::*;
//! let (allocator, slots) = PageAllocator::pack(&[[64, 64].into(); 5], AtlasFormat::new(128, 0), 0.0);
//! assert_eq!((allocator.page_count(), slots.len()), (2, 5));
//! ```

mod atlas;
mod gpu;
mod packing;
mod pages;
mod regions;

pub use regions::table::AtlasRegion;

/// What Spritekiln's other crates need and games must not see. Any of it may change in any release.
pub mod internal {
    pub use crate::atlas::Atlas;
    pub use crate::gpu::context::GpuContext;
    pub use crate::gpu::data_texture::{
        DATA_ROW_BYTES, DATA_TEXEL_BYTES, MAX_DATA_ROWS, data_texture, labelled_view,
    };
    pub use crate::gpu::errors::{catch_gpu_errors, poll};
    pub use crate::packing::allocator::{PageAllocator, Slot};
    pub use crate::packing::format::AtlasFormat;
    pub use crate::pages::Pages;
    pub use crate::regions::metrics::SpriteMetrics;
    pub use crate::regions::parameters::RegionParameters;
    pub use crate::regions::table::{BakedSprite, Region, RegionTable, SpriteRow, SpriteRows};
}
