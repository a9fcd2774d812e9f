//! The cells of one layer, kept in chunks where there are any.

use std::collections::BTreeMap;
use std::fmt;

use glam::IVec2;

use super::Cell;

/// The cells along a side of a chunk.
pub const CHUNK_SIDE: i32 = 32;

type Chunk = [Option<Cell>; (CHUNK_SIDE * CHUNK_SIDE) as usize];

/// By row, then by column.
#[derive(Clone, Default)]
pub(super) struct Cells(BTreeMap<[i32; 2], Box<Chunk>>);

fn key(cell: IVec2) -> [i32; 2] {
    [cell.y, cell.x].map(|side| side.div_euclid(CHUNK_SIDE))
}

fn offset(cell: IVec2) -> usize {
    (cell.y.rem_euclid(CHUNK_SIDE) * CHUNK_SIDE + cell.x.rem_euclid(CHUNK_SIDE)) as usize
}

/// The cells of a chunk that lie in a block, row by row.
fn within([y, x]: [i32; 2], [first, last]: [IVec2; 2]) -> impl Iterator<Item = IVec2> {
    let corner = IVec2::new(x, y) * CHUNK_SIDE;
    let (first, last) = (first.max(corner), last.min(corner + (CHUNK_SIDE - 1)));
    (first.y..=last.y).flat_map(move |y| (first.x..=last.x).map(move |x| IVec2::new(x, y)))
}

impl Cells {
    pub fn get(&self, cell: IVec2) -> Option<Cell> {
        self.0.get(&key(cell))?[offset(cell)]
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn bytes(&self) -> usize {
        self.0.len() * size_of::<Chunk>()
    }

    /// Sets each cell from the first to the last of a block.
    pub fn fill(&mut self, block: [IVec2; 2], mut content: impl FnMut(IVec2) -> Option<Cell>) {
        let [[top, left], [bottom, right]] = block.map(key);
        for key in (top..=bottom).flat_map(|y| (left..=right).map(move |x| [y, x])) {
            let mut chunk = self.0.remove(&key).unwrap_or_else(|| Box::new([None; _]));
            within(key, block).for_each(|cell| chunk[offset(cell)] = content(cell));
            if chunk.iter().any(Option::is_some) {
                self.0.insert(key, chunk);
            }
        }
    }

    /// The cells of a block that hold anything. It skips straight past chunks that do not exist.
    pub fn within(&self, block: [IVec2; 2]) -> impl Iterator<Item = (IVec2, Cell)> {
        let [[top, left], [bottom, right]] = block.map(key);
        let mut from = [top, left];
        let chunks = std::iter::from_fn(move || {
            loop {
                let (&[y, x], chunk) = self.0.range(from..).next().filter(|([y, _], _)| *y <= bottom)?;
                from = if x > right { [y + 1, left] } else { [y, left.max(x + 1)] };
                if (left..=right).contains(&x) {
                    return Some(([y, x], chunk));
                }
            }
        });
        chunks.flat_map(move |(key, chunk)| {
            within(key, block).filter_map(|cell| Some((cell, chunk[offset(cell)]?)))
        })
    }
}

impl fmt::Debug for Cells {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{} chunks", self.0.len())
    }
}
