use crate::internal::{Pages, Table};

/// Baked sprites on the GPU.
#[derive(Debug)]
pub struct Atlas {
    /// The texels.
    pub pages: Pages,
    /// Where each sprite's texels are.
    pub table: Table,
}
