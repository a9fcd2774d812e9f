//! What one cell holds: a tile's number and its flips, packed into 32 bits as Tiled packs them.

use std::num::NonZeroU32;

use glam::{Mat2, Vec2};

use super::TileId;

// The four highest bits are those of a global tile id in the TMX format.
const FLIP_X: u32 = 1 << 31;
const FLIP_Y: u32 = 1 << 30;
const FLIP_DIAGONALLY: u32 = 1 << 29;
const TURN_120: u32 = 1 << 28;
/// The other bits hold the tile's number plus 1, so that an empty cell can be 0.
const TILE_MASK: u32 = TURN_120 - 1;

/// A cell's flips and turns.
pub(super) struct Orientation {
    pub matrix: Mat2,
    /// Whether the matrix swaps the tile's width and height.
    pub swaps_sides: bool,
}

/// What a cell holds: a tile, and how it is flipped. It is 4 bytes.
///
/// As in Tiled, the diagonal flip comes first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Cell(NonZeroU32);

impl Cell {
    pub(super) const MAX_TILES: usize = TILE_MASK as usize;

    /// The cell with these bits, unless they name no tile.
    pub(super) fn from_bits(bits: u32) -> Option<Self> {
        NonZeroU32::new(bits).filter(|_| bits & TILE_MASK != 0).map(Self)
    }

    pub(super) fn bits(self) -> u32 {
        self.0.get()
    }

    /// The tile with no flips.
    pub fn new(tile: TileId) -> Self {
        Self(NonZeroU32::MIN.saturating_add(tile.0))
    }

    /// The tile.
    pub fn tile(self) -> TileId {
        TileId((self.0.get() & TILE_MASK) - 1)
    }

    /// Mirrors it left to right if `flip` is true.
    pub fn flipped_x(self, flip: bool) -> Self {
        if flip { self.toggled(FLIP_X) } else { self }
    }

    /// Mirrors it top to bottom if `flip` is true.
    pub fn flipped_y(self, flip: bool) -> Self {
        if flip { self.toggled(FLIP_Y) } else { self }
    }

    /// Swaps its x and y if `flip` is true. On a hexagonal map, this turns it by 60 degrees.
    pub fn flipped_diagonally(self, flip: bool) -> Self {
        if flip { self.toggled(FLIP_DIAGONALLY) } else { self }
    }

    /// Turns it by 120 degrees if `turn` is true. Only a hexagonal map heeds it.
    pub fn turned_120(self, turn: bool) -> Self {
        if turn { self.toggled(TURN_120) } else { self }
    }

    fn toggled(self, flag: u32) -> Self {
        NonZeroU32::new(self.0.get() ^ flag).map_or(self, Self)
    }

    fn has(self, flag: u32) -> bool {
        self.0.get() & flag != 0
    }

    /// The orientation on any map but a hexagonal one, and that of a tile object.
    pub(super) fn orientation(self) -> Orientation {
        if self.has(FLIP_DIAGONALLY) {
            let transpose = Mat2::from_cols(Vec2::Y, Vec2::X);
            Orientation { matrix: self.mirror() * transpose, swaps_sides: true }
        } else {
            Orientation { matrix: self.mirror(), swaps_sides: false }
        }
    }

    /// The orientation on a hexagonal map, where the diagonal flag is a turn.
    pub(super) fn hexagonal_orientation(self) -> Orientation {
        let degrees: f32 = match (self.has(FLIP_DIAGONALLY), self.has(TURN_120)) {
            (false, false) => return Orientation { matrix: self.mirror(), swaps_sides: false },
            (true, false) => 60.0,
            (false, true) => 120.0,
            (true, true) => 180.0,
        };
        Orientation { matrix: Mat2::from_angle(degrees.to_radians()) * self.mirror(), swaps_sides: false }
    }

    /// The flips along x and y.
    fn mirror(self) -> Mat2 {
        let x = if self.has(FLIP_X) { -1.0 } else { 1.0 };
        let y = if self.has(FLIP_Y) { -1.0 } else { 1.0 };
        Mat2::from_diagonal(Vec2::new(x, y))
    }
}

impl From<TileId> for Cell {
    fn from(tile: TileId) -> Self {
        Self::new(tile)
    }
}

impl From<TileId> for Option<Cell> {
    fn from(tile: TileId) -> Self {
        Some(Cell::new(tile))
    }
}
