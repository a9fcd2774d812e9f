//! The cells of one layer, kept in chunks where there are any.

use std::collections::BTreeMap;
use std::fmt;

use glam::IVec2;

use super::Cell;

/// The number of cells along a side of a chunk.
pub const CHUNK_SIDE: i32 = 32;

/// A chunk holds its cells row by row.
type Chunk = [Option<Cell>; (CHUNK_SIDE * CHUNK_SIDE) as usize];

/// A block of cell coordinates. Both corners are part of it.
#[derive(Clone, Copy, Debug)]
pub(super) struct CellRange {
    pub first: IVec2,
    pub last: IVec2,
}

impl CellRange {
    pub const ALL: Self = Self { first: IVec2::MIN, last: IVec2::MAX };

    /// The coordinates in the block, row by row.
    pub fn iter(self) -> impl Iterator<Item = IVec2> + Clone {
        let Self { first, last } = self;
        (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
    }

    fn clipped_to_chunk(self, key: ChunkKey) -> Self {
        let corner = IVec2::new(key.column, key.row) * CHUNK_SIDE;
        Self { first: self.first.max(corner), last: self.last.min(corner + (CHUNK_SIDE - 1)) }
    }
}

/// The place of a chunk among the chunks. The row comes first, so that keys sort row by row.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct ChunkKey {
    row: i32,
    column: i32,
}

impl ChunkKey {
    fn holding(cell: IVec2) -> Self {
        Self { row: cell.y.div_euclid(CHUNK_SIDE), column: cell.x.div_euclid(CHUNK_SIDE) }
    }
}

fn index_in_chunk(cell: IVec2) -> usize {
    (cell.y.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + cell.x.rem_euclid(CHUNK_SIDE)) as usize
}

/// A sparse grid of cells. It keeps only the chunks that hold a tile.
#[derive(Clone, Default)]
pub(super) struct Cells {
    chunks: BTreeMap<ChunkKey, Box<Chunk>>,
}

impl Cells {
    pub fn get(&self, cell: IVec2) -> Option<Cell> {
        let chunk = self.chunks.get(&ChunkKey::holding(cell))?;
        chunk[index_in_chunk(cell)]
    }

    pub fn is_empty(&self) -> bool {
        self.chunks.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.chunks.len() * size_of::<Chunk>()
    }

    /// Sets each cell of a block, chunk by chunk.
    pub fn fill(&mut self, range: CellRange, mut content: impl FnMut(IVec2) -> Option<Cell>) {
        let first = ChunkKey::holding(range.first);
        let last = ChunkKey::holding(range.last);
        for row in first.row..=last.row {
            for column in first.column..=last.column {
                let key = ChunkKey { row, column };
                let mut chunk = self.chunks.remove(&key).unwrap_or_else(|| Box::new([None; _]));
                for cell in range.clipped_to_chunk(key).iter() {
                    chunk[index_in_chunk(cell)] = content(cell);
                }
                if chunk.iter().any(Option::is_some) {
                    self.chunks.insert(key, chunk);
                }
            }
        }
    }

    /// The cells of a block that hold a tile, chunk by chunk.
    pub fn within(&self, range: CellRange) -> impl Iterator<Item = (IVec2, Cell)> {
        self.chunks_within(range).flat_map(move |(key, chunk)| {
            let cells = range.clipped_to_chunk(key).iter();
            cells.filter_map(|cell| Some((cell, chunk[index_in_chunk(cell)]?)))
        })
    }

    /// The chunks that a block touches. The search skips straight past chunks that do not exist, so a huge
    /// block of a sparse layer costs little.
    fn chunks_within(&self, range: CellRange) -> impl Iterator<Item = (ChunkKey, &Chunk)> {
        let first = ChunkKey::holding(range.first);
        let last = ChunkKey::holding(range.last);
        let mut search_from = first;
        std::iter::from_fn(move || {
            loop {
                let (&key, chunk) = self.chunks.range(search_from..).next()?;
                if key.row > last.row {
                    return None;
                }
                search_from = if key.column > last.column {
                    ChunkKey { row: key.row + 1, column: first.column }
                } else {
                    ChunkKey { row: key.row, column: first.column.max(key.column + 1) }
                };
                if (first.column..=last.column).contains(&key.column) {
                    return Some((key, &**chunk));
                }
            }
        })
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} chunks", self.chunks.len())
    }
}
