//! The geometry of a map's grid: orthogonal, isometric, staggered or hexagonal.

use glam::{Affine2, IVec2, Vec2, Vec2Swizzles, vec2};
use spritekiln_core::{HitShape, Rect};

use super::cells::CellRange;
use crate::quantize::{STEPS_PER_UNIT, quantized};

/// A smaller cell would be rounded to nothing.
const MIN_CELL_SIDE: f32 = 1.0 / STEPS_PER_UNIT;
/// This limit keeps a cell's size finite, and below the lengths at which a float skips whole units.
const MAX_CELL_SIDE: f32 = 1e7;
/// A point has only a few cells near it. This bounds the search where a float is too coarse to tell.
const MAX_CELLS_SEARCHED: usize = 64;
/// A point this near a cell, as a fraction of the cell's size, is on its edge.
const EDGE_TOLERANCE: f32 = 1e-4;
const X_AXIS: usize = 0;
const Y_AXIS: usize = 1;

/// How a map's cells lie on the plane. Cell sizes are in design units, and are rounded to 1/256.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    pub(super) size: Vec2,
    pub(super) shape: LayoutShape,
    /// The transform from a cell's coordinates to the top left of its box, before any stagger.
    pub(super) grid_transform: Affine2,
    /// The direction along each axis in which tiles cover each other, as 1 or -1.
    pub(super) order: IVec2,
}

/// The outline of a [`Layout`]'s cells.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum LayoutShape {
    /// A rectangle, or a parallelogram if it is skewed.
    Box,
    /// That of an isometric map.
    Diamond,
    /// That of a staggered or a hexagonal map.
    Hexagon {
        /// Which cells are moved.
        stagger: Stagger,
        /// The length of the two sides along the staggered axis. At 0 the hexagon is a diamond.
        side: f32,
    },
}

/// Which rows or columns of a staggered or hexagonal map are moved by half a cell, right or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Stagger {
    /// The odd rows are moved right.
    OddRows,
    /// The even rows are moved right.
    EvenRows,
    /// The odd columns are moved down.
    OddColumns,
    /// The even columns are moved down.
    EvenColumns,
}

impl Stagger {
    fn is_of_rows(self) -> bool {
        matches!(self, Self::OddRows | Self::EvenRows)
    }

    fn moves(self, cell: IVec2) -> bool {
        let number = if self.is_of_rows() { cell.y } else { cell.x };
        let is_odd = number & 1 == 1;
        is_odd == matches!(self, Self::OddRows | Self::OddColumns)
    }
}

impl Layout {
    /// Rows and columns of boxes. Cell (0, 0) has its top left at the origin.
    pub fn orthogonal(cell_size: impl Into<Vec2>) -> Self {
        let size =
            quantized(cell_size.into().max(Vec2::splat(MIN_CELL_SIDE)).min(Vec2::splat(MAX_CELL_SIDE)));
        Self { size, shape: LayoutShape::Box, grid_transform: Affine2::from_scale(size), order: IVec2::ONE }
    }

    /// Diamonds, with x running down to the right and y down to the left. Cell (0, 0) has its top corner
    /// at the origin.
    pub fn isometric(cell_size: impl Into<Vec2>) -> Self {
        let plain = Self::orthogonal(cell_size);
        let half = plain.size / 2.0;
        let grid_transform = Affine2::from_cols(half, vec2(-half.x, half.y), vec2(-half.x, 0.0));
        Self { shape: LayoutShape::Diamond, grid_transform, ..plain }
    }

    /// Diamonds in zigzag rows or columns, which fill a rectangle.
    pub fn staggered(cell_size: impl Into<Vec2>, stagger: Stagger) -> Self {
        Self::hexagonal(cell_size, 0.0, stagger)
    }

    /// Hexagons. `side` is the length of the two sides that are upright in rows, or level in columns.
    pub fn hexagonal(cell_size: impl Into<Vec2>, side: f32, stagger: Stagger) -> Self {
        let plain = Self::orthogonal(cell_size);
        let axis = if stagger.is_of_rows() { Y_AXIS } else { X_AXIS };
        let side = side.max(0.0).min(plain.size[axis]);
        // Staggered rows or columns interlock, so they are less than a cell apart.
        let mut step = plain.size;
        step[axis] = (step[axis] + side) / 2.0;
        let grid_transform = Affine2::from_scale(quantized(step));
        Self { shape: LayoutShape::Hexagon { stagger, side }, grid_transform, ..plain }
    }

    /// Moves all the cells.
    #[must_use]
    pub fn moved(mut self, offset: impl Into<Vec2>) -> Self {
        self.grid_transform.translation += quantized(offset.into());
        self
    }

    /// Moves each row right of the one above by `skew.x`, and each column below the one before by `skew.y`.
    #[must_use]
    pub fn skewed(mut self, skew: impl Into<Vec2>) -> Self {
        let skew = quantized(skew.into());
        self.grid_transform.y_axis.x += skew.x;
        self.grid_transform.x_axis.y += skew.y;
        self
    }

    /// Reverses the order in which an orthogonal map's tiles cover each other. By default it is rightwards
    /// and downwards.
    #[must_use]
    pub fn ordered(mut self, leftwards: bool, upwards: bool) -> Self {
        self.order = IVec2::select([leftwards, upwards].into(), IVec2::NEG_ONE, IVec2::ONE);
        self
    }

    /// The size of the box around a cell.
    pub fn cell_size(&self) -> Vec2 {
        self.size
    }

    /// The box around a cell.
    pub fn cell_area(&self, cell: impl Into<IVec2>) -> Rect {
        let cell = cell.into();
        let stagger = match self.shape {
            LayoutShape::Hexagon { stagger, .. } if stagger.moves(cell) => {
                let direction = if stagger.is_of_rows() { Vec2::X } else { Vec2::Y };
                self.size * direction / 2.0
            }
            _ => Vec2::ZERO,
        };
        Rect::new(self.grid_transform.transform_point2(cell.as_vec2()) + stagger, self.size)
    }

    /// The outline of a cell.
    pub fn cell_shape(&self, cell: impl Into<IVec2>) -> HitShape {
        let area = self.cell_area(cell);
        match self.shape {
            LayoutShape::Box if self.is_axis_aligned() => HitShape::Rect(area),
            LayoutShape::Box => {
                let across = self.grid_transform.x_axis;
                let down = self.grid_transform.y_axis;
                let corners = [Vec2::ZERO, across, across + down, down];
                HitShape::Polygon(corners.map(|corner| area.min + corner).into())
            }
            LayoutShape::Diamond => polygon_around(area.center(), pointy_hexagon(self.size, 0.0)),
            LayoutShape::Hexagon { stagger, side } if stagger.is_of_rows() => {
                polygon_around(area.center(), pointy_hexagon(self.size, side))
            }
            LayoutShape::Hexagon { side, .. } => {
                let flat_hexagon = pointy_hexagon(self.size.yx(), side).map(|corner| corner.yx());
                polygon_around(area.center(), flat_hexagon)
            }
        }
    }

    /// The cell that holds a point.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        let point = point.into();
        let first_corner = match self.shape {
            LayoutShape::Box => Vec2::ZERO,
            // A diamond's top corner is in the middle of the top of its box.
            LayoutShape::Diamond => Vec2::X * self.size / 2.0,
            LayoutShape::Hexagon { .. } => return self.hexagon_at(point),
        };
        self.grid_transform.inverse().transform_point2(point - first_corner).floor().as_ivec2()
    }

    /// No transform undoes a stagger, so this tries each cell that is near the point.
    fn hexagon_at(&self, point: Vec2) -> IVec2 {
        let range = self.cells_around(Rect { min: point, max: point });
        let candidates = range.iter().take(MAX_CELLS_SEARCHED);
        for cell in candidates.clone() {
            if self.cell_shape(cell).contains(point) {
                return cell;
            }
        }
        // Rounding can leave a point on an edge outside both cells.
        let dot = HitShape::Circle { center: point, radius: self.size.min_element() * EDGE_TOLERANCE };
        for cell in candidates {
            if self.cell_shape(cell).overlaps(&dot) {
                return cell;
            }
        }
        range.last
    }

    /// A block of cells that includes every cell whose box touches an area.
    pub(super) fn cells_around(&self, area: Rect) -> CellRange {
        // The transform knows only the top left of each box, so the area grows by how far a cell reaches.
        let mut corners = area;
        match self.shape {
            LayoutShape::Box => {
                let transform = &self.grid_transform;
                let skewed_size =
                    self.size + transform.y_axis.abs() * Vec2::X + transform.x_axis.abs() * Vec2::Y;
                corners.min -= skewed_size;
                corners.max += skewed_size - self.size;
            }
            LayoutShape::Diamond => corners.min -= self.size,
            // A stagger moves a cell by half its size more.
            LayoutShape::Hexagon { .. } => corners.min -= self.size * 1.5,
        }
        let block = corners.transformed(self.grid_transform.inverse());
        CellRange { first: block.min.floor().as_ivec2(), last: block.max.floor().as_ivec2() }
    }

    /// Whether the cells are plain boxes, side by side.
    pub(super) fn is_axis_aligned(&self) -> bool {
        self.shape == LayoutShape::Box
            && self.grid_transform.x_axis.y == 0.0
            && self.grid_transform.y_axis.x == 0.0
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        matches!(self.shape, LayoutShape::Hexagon { side, .. } if side > 0.0)
    }

    /// A sort key for a cell. Tiles with a greater key cover the others.
    pub(super) fn draw_order(&self, cell: IVec2) -> [i64; 2] {
        let x = i64::from(cell.x);
        let y = i64::from(cell.y);
        match self.shape {
            LayoutShape::Box => [y * i64::from(self.order.y), x * i64::from(self.order.x)],
            LayoutShape::Diamond => [x + y, x],
            // The key counts half rows, since a column that is moved down covers its neighbours.
            LayoutShape::Hexagon { stagger, .. } if !stagger.is_of_rows() && stagger.moves(cell) => {
                [2 * y + 1, x]
            }
            LayoutShape::Hexagon { .. } => [2 * y, x],
        }
    }
}

/// The corners of a hexagon around the origin, clockwise from its top point. `side` is the length of its
/// two upright sides.
fn pointy_hexagon(size: Vec2, side: f32) -> [Vec2; 6] {
    let half = size / 2.0;
    let top = vec2(0.0, -half.y);
    let upper_right = vec2(half.x, -side / 2.0);
    let lower_right = vec2(half.x, side / 2.0);
    [top, upper_right, lower_right, -top, -upper_right, -lower_right]
}

fn polygon_around(center: Vec2, corners: [Vec2; 6]) -> HitShape {
    HitShape::Polygon(corners.map(|corner| center + corner).into())
}
