//! The atlas: its pages, and the table of what is where in them.

use spritekiln_core::internal::GenerationalId;

use crate::pages::Pages;
use crate::regions::table::RegionTable;

/// Baked sprites on the GPU.
#[derive(Debug)]
pub struct Atlas {
    /// Each bake gives the next generation, so the id tells whether what was made from an atlas is current.
    pub id: GenerationalId,
    /// The texels.
    pub pages: Pages,
    /// Where each sprite's texels are.
    pub table: RegionTable,
}
