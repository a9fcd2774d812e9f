//! Atlas pages, the packing of sprites into them, and the table from ids to regions.
//!
//! Games depend on the `spritekiln` crate. This one has no stable API.

mod error_scope;
mod layout;
mod pages;
mod pieces;
mod table;

pub use error_scope::catch_gpu_errors;
pub use layout::{Layout, Slot};
pub use pages::Pages;
pub use pieces::{GUTTER, pieces};
pub use table::{Region, Table};

/// Baked sprites on the GPU.
#[derive(Debug)]
pub struct Atlas {
    /// The texels.
    pub pages: Pages,
    /// Where each sprite's texels are.
    pub table: Table,
}
