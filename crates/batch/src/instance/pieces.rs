//! Lists the regions of a sprite, for the shaders that read it at any point.

use bytemuck::{Pod, Zeroable};
use spritekiln_core::Sampling;

use crate::buffers::data_table::DataTable;

/// Its twin is in `shared/pieces.wgsl`. The index of a region follows it in each of `count` texels.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct PieceList {
    count: u32,
    /// 1 if its texels are not to be filtered, and otherwise 0.
    is_blocky: u32,
    padding: [u32; 2],
}

/// Returns where the list starts.
pub(super) fn push_piece_list(table: &mut DataTable, regions: &[u32], sampling: Sampling) -> u32 {
    let is_blocky = u32::from(sampling != Sampling::Smooth);
    let start = table.push(&PieceList { count: regions.len() as u32, is_blocky, padding: [0; 2] });
    for &region in regions {
        table.push(&[region, 0, 0, 0]);
    }
    start
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::buffers::data_table::assert_twins;

    #[test]
    fn the_shaders_read_a_list_of_pieces_as_it_is_written() {
        assert_twins!(Mesh, "load_piece_list", PieceList { count, is_blocky });
    }
}
