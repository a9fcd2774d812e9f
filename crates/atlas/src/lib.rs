//! Atlas pages, the packing of sprites into them, and the table from ids to regions.
//!
//! Games depend on the `spritekiln` crate. This one has no stable API.
//!
//! ```
//! # use spritekiln_atlas::*;
//! let (layout, slots) = Layout::pack(&[[64, 64].into(); 5], Format::new(128, 0), 0.0);
//! assert_eq!((layout.page_count(), slots.len()), (2, 5));
//! ```

mod entry;
mod faults;
mod format;
mod layout;
mod pages;
mod table;

pub use entry::{DATA_WIDTH, Entry, Traits, data_texture};
pub use faults::{catch_gpu_errors, poll};
pub use format::Format;
pub use layout::{Layout, Slot};
pub use pages::Pages;
pub use table::{AtlasRegion, Region, Row, Rows, Table};

/// Baked sprites on the GPU.
#[derive(Debug)]
pub struct Atlas {
    /// The texels.
    pub pages: Pages,
    /// Where each sprite's texels are.
    pub table: Table,
}
