//! Atlas pages, the packing of sprites into them, and the table from ids to regions.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # use spritekiln_atlas::internal::*;
//! let (layout, slots) = PageAllocator::pack(&[[64, 64].into(); 5], AtlasFormat::new(128, 0), 0.0);
//! assert_eq!((layout.page_count(), slots.len()), (2, 5));
//! ```

mod atlas;
mod entry;
mod faults;
mod format;
mod layout;
mod pages;
mod table;

pub use table::AtlasRegion;

/// What Spritekiln's other crates need and games must not see. Any of it may change in any release.
pub mod internal {
    pub use crate::atlas::Atlas;
    pub use crate::entry::{DATA_WIDTH, RegionParameters, SpriteMetrics, data_texture};
    pub use crate::faults::{catch_gpu_errors, poll};
    pub use crate::format::AtlasFormat;
    pub use crate::layout::{PageAllocator, Slot};
    pub use crate::pages::Pages;
    pub use crate::table::{Region, RegionTable, Row, Rows};
}
