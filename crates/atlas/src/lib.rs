//! The atlas: a pool of pages, and the residency that decides what they hold.
//!
//! `art` says what can be baked and on which grids, and `packing` and `pool` where its pieces are. Each `view` has a
//! table of what it draws, with the `regions` that the shaders read. `residency` joins them.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_atlas::internal::*;
//! let (allocator, slots) = PageAllocator::pack(&[[64, 64].into(); 5], AtlasFormat::new(128, 0), 0.0);
//! assert_eq!((allocator.page_count(), slots.len()), (2, 5));
//! ```

mod art;
mod gpu;
mod packing;
mod pool;
mod regions;
mod residency;
mod view;

pub use pool::piece::AtlasRegion;

/// What Spritekiln's other crates need and games must not see. Any of it may change in any release.
pub mod internal {
    pub use crate::art::grid::TexelGrid;
    pub use crate::art::source::{ArtKey, SourceArt};
    pub use crate::gpu::context::GpuContext;
    pub use crate::gpu::data_texture::{
        DATA_ROW_BYTES, DATA_TEXEL_BYTES, DATA_WIDTH, MAX_DATA_ROWS, data_texture, labelled_view,
    };
    pub use crate::gpu::errors::{catch_gpu_errors, poll};
    pub use crate::packing::allocator::{PageAllocator, Slot};
    pub use crate::packing::format::AtlasFormat;
    pub use crate::pool::pages::Pages;
    pub use crate::pool::piece::PieceKey;
    pub use crate::pool::{Pool, PoolActivity};
    pub use crate::regions::parameters::RegionParameters;
    pub use crate::regions::table::RegionTable;
    pub use crate::residency::orders::{FailedOrder, Order, Orders};
    pub use crate::residency::resolve::NextStep;
    pub use crate::residency::scale::{MAX_SMALL_GLYPH_SIZE, SUBPIXEL_STEPS};
    pub use crate::residency::views::{Pace, ViewHandle, ViewId, ViewOptions};
    pub use crate::residency::warnings::{SPRITES_NAMED, WARNING_SOURCE};
    pub use crate::residency::whole::{CopyKey, WholeBake, WholePieces};
    pub use crate::residency::{REST_TIME, Residency, Settings};
    pub use crate::view::feedback::{Crowd, Feedback, Listed};
    pub use crate::view::lookup::{EntrySummary, Lookup, SquaredSize, Usage};
    pub use crate::view::shortcuts::{KnownQuad, Shortcuts};
    pub use crate::view::table::{NoEntry, Provenance, ViewTable};
}
