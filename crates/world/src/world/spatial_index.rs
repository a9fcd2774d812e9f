//! Finds the actors in an area, with a hierarchy of loose hash grids.
//!
//! Each size of entry has a grid of its own, where an entry is kept in the one cell that holds its top left
//! corner. So a move touches at most two cells, however large the actor or the world is.

use std::collections::BTreeMap;

use glam::{DVec2, IVec2, Vec2};
use rustc_hash::FxHashMap;
use spritekiln_core::Rect;
use spritekiln_core::internal::touch;

/// All entries that are smaller than this level's share its grid.
const MIN_LEVEL: i32 = -6;
/// All larger entries, which include the endless ones, share the single cell of this level.
const MAX_LEVEL: i32 = 100;
/// IEEE 754 stores the exponent of an `f32` above this many bits of mantissa.
const MANTISSA_BITS: u32 = 23;
/// IEEE 754 adds this to the exponent of an `f32`.
const EXPONENT_BIAS: i32 = 127;

/// What the index knows of one actor.
#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// The box around the actor's collider and all that it draws in this step.
    pub bounds: Rect,
    /// The box around the actor's collider.
    pub hit_bounds: Rect,
    pub slot: u32,
    pub flags: u32,
    /// Whether the collider is exactly `hit_bounds`.
    pub is_box: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct CellKey {
    /// The entries of a level are at most 2 to this power on a side, and its cells are twice that.
    level: i32,
    /// The row comes first, so that keys sort row by row.
    row_column: [i32; 2],
}

#[derive(Clone, Debug)]
struct Cell {
    key: CellKey,
    entries: Vec<Entry>,
}

/// Which cell an entry is in, and where in that cell.
#[derive(Clone, Copy, Debug)]
struct Location {
    key: CellKey,
    cell: u32,
    position: u32,
}

/// The number of the cell at each row and column that has any entry.
type Grid = FxHashMap<[i32; 2], u32>;

#[derive(Clone, Debug, Default)]
pub(super) struct SpatialIndex {
    /// The grid of each level that has any entry.
    grids: BTreeMap<i32, Grid>,
    cells: Vec<Cell>,
    /// Empty cells keep their memory, and are used again.
    free_cells: Vec<u32>,
    /// The location of each slot's entry.
    locations: Vec<Option<Location>>,
}

impl SpatialIndex {
    /// Adds an entry, in place of any earlier one for its slot.
    pub fn insert(&mut self, entry: Entry) {
        let key = CellKey::for_bounds(entry.bounds);
        let slot = entry.slot as usize;
        if slot >= self.locations.len() {
            self.locations.resize(slot + 1, None);
        }
        if let Some(location) = self.locations[slot]
            && location.key == key
        {
            self.cells[location.cell as usize].entries[location.position as usize] = entry;
            return;
        }
        self.remove(entry.slot);
        let cell = self.find_or_add_cell(key);
        let entries = &mut self.cells[cell as usize].entries;
        self.locations[slot] = Some(Location { key, cell, position: entries.len() as u32 });
        entries.push(entry);
    }

    fn find_or_add_cell(&mut self, key: CellKey) -> u32 {
        let grid = self.grids.entry(key.level).or_default();
        *grid.entry(key.row_column).or_insert_with(|| match self.free_cells.pop() {
            Some(cell) => {
                self.cells[cell as usize].key = key;
                cell
            }
            None => {
                self.cells.push(Cell { key, entries: Vec::new() });
                self.cells.len() as u32 - 1
            }
        })
    }

    pub fn remove(&mut self, slot: u32) {
        let Some(&Some(location)) = self.locations.get(slot as usize) else { return };
        self.locations[slot as usize] = None;
        let entries = &mut self.cells[location.cell as usize].entries;
        entries.swap_remove(location.position as usize);
        if let Some(moved) = entries.get(location.position as usize) {
            self.locations[moved.slot as usize] = Some(location);
        } else if entries.is_empty() {
            self.free_cell(location.key, location.cell);
        }
    }

    fn free_cell(&mut self, key: CellKey, cell: u32) {
        self.free_cells.push(cell);
        let grid = self.grids.entry(key.level).or_default();
        grid.remove(&key.row_column);
        if grid.is_empty() {
            self.grids.remove(&key.level);
        }
    }

    /// Whether a slot has an entry whose bounds touch the area.
    pub fn touches(&self, slot: u32, area: Rect) -> bool {
        let Some(&Some(location)) = self.locations.get(slot as usize) else { return false };
        touch(self.cells[location.cell as usize].entries[location.position as usize].bounds, area)
    }

    /// Visits each entry whose bounds touch the area.
    pub fn visit(&self, area: Rect, mut visit: impl FnMut(&Entry)) {
        for (&level, grid) in &self.grids {
            // An entry whose corner is above or left of the area can still reach into it.
            let first = cell_coordinates(level, area.min - power_of_two(level));
            let last = cell_coordinates(level, area.max);
            let cell_count = (last.as_dvec2() - first.as_dvec2() + 1.0).max(DVec2::ZERO).element_product();
            if cell_count > grid.len() as f64 || level == MAX_LEVEL {
                for &cell in grid.values() {
                    self.visit_cell(cell, area, &mut visit);
                }
            } else if cell_count > 0.0 {
                // An area with no columns is left out, since it may have billions of rows.
                for row in first.y..=last.y {
                    for column in first.x..=last.x {
                        if let Some(&cell) = grid.get(&[row, column]) {
                            self.visit_cell(cell, area, &mut visit);
                        }
                    }
                }
            }
        }
    }

    #[inline]
    fn visit_cell(&self, cell: u32, area: Rect, visit: &mut impl FnMut(&Entry)) {
        for entry in &self.cells[cell as usize].entries {
            if touch(entry.bounds, area) {
                visit(entry);
            }
        }
    }

    /// All the entries of each cell that has a wanted one. Neighbouring cells come close together.
    pub fn cells_with(&self, is_wanted: impl Fn(&Entry) -> bool) -> impl Iterator<Item = &[Entry]> {
        let wanted = self.cells.iter().filter(|cell| cell.entries.iter().any(&is_wanted));
        let mut cells: Vec<(CellKey, &[Entry])> = wanted.map(|cell| (cell.key, &cell.entries[..])).collect();
        cells.sort_unstable_by_key(|(key, _)| *key);
        cells.into_iter().map(|(_, entries)| entries)
    }
}

impl CellKey {
    fn for_bounds(bounds: Rect) -> Self {
        let exponent = exponent_above(bounds.size().max_element());
        // Only even levels are used, so that a query has few grids to look in.
        let even_exponent = (exponent + 1) & !1;
        let level = even_exponent.clamp(MIN_LEVEL, MAX_LEVEL);
        let cell = if level == MAX_LEVEL { IVec2::ZERO } else { cell_coordinates(level, bounds.min) };
        Self { level, row_column: [cell.y, cell.x] }
    }
}

/// Whether a box holds at least one point, which an empty box and one with a NaN do not.
#[inline]
pub(super) fn holds_a_point(bounds: Rect) -> bool {
    bounds.min.cmple(bounds.max).all()
}

/// The cell of a level's grid that holds a point.
fn cell_coordinates(level: i32, point: Vec2) -> IVec2 {
    let cells_per_unit = power_of_two(-level - 1);
    (point * cells_per_unit).floor().as_ivec2()
}

fn power_of_two(exponent: i32) -> f32 {
    f32::from_bits(((exponent + EXPONENT_BIAS) as u32) << MANTISSA_BITS)
}

/// The exponent of the first power of two that is above a length.
fn exponent_above(length: f32) -> i32 {
    (length.to_bits() >> MANTISSA_BITS) as i32 - EXPONENT_BIAS + 1
}
