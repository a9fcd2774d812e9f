//! Finds what lies in an area.
//!
//! Each size of thing has a grid of its own, where a thing is kept in the one cell that holds its top left
//! corner. So a move touches at most two cells, however large the thing or the world is.

use std::collections::BTreeMap;

use glam::IVec2;
use rustc_hash::FxHashMap;
use spritekiln_core::Rect;

/// Small things share the grid of this level, and endless ones the grid of that.
const LEVELS: [i32; 2] = [-6, 100];

#[derive(Clone, Copy, Debug)]
pub(super) struct Entry {
    /// Holds all that it draws in this step, and `hit`.
    pub reach: Rect,
    /// The bounds of its collider.
    pub hit: Rect,
    pub slot: u32,
    pub flags: u32,
    /// Whether the collider is exactly `hit`.
    pub is_box: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    /// Its things are at most 2 to this power on a side, and its cells are twice that.
    level: i32,
    /// The row comes first, for sorting.
    place: [i32; 2],
}

#[derive(Clone, Debug)]
struct Cell {
    key: Key,
    entries: Vec<Entry>,
}

/// Which cell a thing is in, and where in it.
#[derive(Clone, Copy, Debug)]
struct Seat {
    key: Key,
    cell: u32,
    position: u32,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Index {
    levels: BTreeMap<i32, FxHashMap<[i32; 2], u32>>,
    cells: Vec<Cell>,
    free_cells: Vec<u32>,
    seats: Vec<Option<Seat>>,
}

fn longest_side(level: i32) -> f32 {
    f32::from_bits(((level + 127) as u32) << 23)
}

fn place(level: i32, point: glam::Vec2) -> IVec2 {
    (point * longest_side(-level - 1)).floor().as_ivec2()
}

impl Key {
    fn of(reach: Rect) -> Self {
        // Every other power of two, so that a query has few grids to look in.
        let exponent = (reach.size().max_element().to_bits() >> 23) as i32 - 126;
        let level = ((exponent + 1) & !1).clamp(LEVELS[0], LEVELS[1]);
        let place = if level == LEVELS[1] { IVec2::ZERO } else { place(level, reach.min) };
        Self { level, place: [place.y, place.x] }
    }
}

impl Index {
    pub fn put(&mut self, entry: Entry) {
        let (key, slot) = (Key::of(entry.reach), entry.slot as usize);
        self.seats.resize(self.seats.len().max(slot + 1), None);
        if let Some(seat) = self.seats[slot].filter(|seat| seat.key == key) {
            return self.cells[seat.cell as usize].entries[seat.position as usize] = entry;
        }
        self.remove(entry.slot);
        let cell = *self.levels.entry(key.level).or_default().entry(key.place).or_insert_with(|| {
            self.free_cells.pop().unwrap_or_else(|| {
                self.cells.push(Cell { key, entries: Vec::new() });
                self.cells.len() as u32 - 1
            })
        });
        let Cell { key: cell_key, entries } = &mut self.cells[cell as usize];
        (*cell_key, self.seats[slot]) = (key, Some(Seat { key, cell, position: entries.len() as u32 }));
        entries.push(entry);
    }

    pub fn remove(&mut self, slot: u32) {
        let Some(seat) = self.seats.get_mut(slot as usize).and_then(Option::take) else { return };
        let entries = &mut self.cells[seat.cell as usize].entries;
        entries.swap_remove(seat.position as usize);
        if let Some(moved) = entries.get(seat.position as usize) {
            self.seats[moved.slot as usize] = Some(seat);
        } else if entries.is_empty() {
            self.free_cells.push(seat.cell);
            let grid = self.levels.entry(seat.key.level).or_default();
            grid.remove(&seat.key.place);
            if grid.is_empty() {
                self.levels.remove(&seat.key.level);
            }
        }
    }

    /// Visits each entry whose reach touches the area.
    pub fn visit(&self, area: Rect, mut visit: impl FnMut(&Entry)) {
        let mut search = |cell: &u32| {
            let touches = |entry: &&Entry| {
                entry.reach.min.cmple(area.max).all() && area.min.cmple(entry.reach.max).all()
            };
            self.cells[*cell as usize].entries.iter().filter(touches).for_each(&mut visit);
        };
        for (&level, grid) in &self.levels {
            let (first, last) = (place(level, area.min - longest_side(level)), place(level, area.max));
            let count = (last.as_dvec2() - first.as_dvec2() + 1.0).max(glam::DVec2::ZERO).element_product();
            if count > grid.len() as f64 || level == LEVELS[1] {
                grid.values().for_each(&mut search);
            } else if count > 0.0 {
                // An area with no columns is left out, since it may have billions of rows.
                for y in first.y..=last.y {
                    (first.x..=last.x).filter_map(|x| grid.get(&[y, x])).for_each(&mut search);
                }
            }
        }
    }

    /// The entries of each cell that has any that are wanted, with neighbours close together.
    pub fn cells(&self, is_wanted: impl Fn(&Entry) -> bool) -> impl Iterator<Item = &[Entry]> {
        let wanted = self.cells.iter().filter(|cell| cell.entries.iter().any(&is_wanted));
        let mut cells: Vec<(Key, &[Entry])> = wanted.map(|cell| (cell.key, &cell.entries[..])).collect();
        cells.sort_unstable_by_key(|(key, _)| *key);
        cells.into_iter().map(|(_, entries)| entries)
    }
}
