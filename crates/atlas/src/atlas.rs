use spritekiln_core::internal::GenerationalId;

use crate::internal::{Pages, RegionTable};

/// Baked sprites on the GPU.
#[derive(Debug)]
pub struct Atlas {
    /// Each bake gives the next one, so it tells whether what was made from an atlas is current.
    pub id: GenerationalId,
    /// The texels.
    pub pages: Pages,
    /// Where each sprite's texels are.
    pub table: RegionTable,
}
