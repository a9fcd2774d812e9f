use glam::{Affine2, IVec2, Vec2, vec2};
use spritekiln_core::{HitShape, Rect};

use crate::backdrop::on_lattice;

/// How a map's cells lie on the plane. Cell sizes are in design units, and are rounded to 1/256.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Layout {
    size: Vec2,
    shape: Shape,
    /// From a cell's coordinates to the top left of its box, before any stagger.
    lattice: Affine2,
    order: IVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Shape {
    Box,
    Diamond,
    /// With sides of this length along the staggered axis. At 0 it is a diamond.
    Hexagon(Stagger, f32),
}

/// Which rows or columns of a staggered or hexagonal map are moved by half a cell, right or down.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[expect(missing_docs, reason = "the names say it all")]
pub enum Stagger {
    OddRows,
    EvenRows,
    OddColumns,
    EvenColumns,
}

impl Stagger {
    fn is_of_rows(self) -> bool {
        matches!(self, Self::OddRows | Self::EvenRows)
    }

    fn moves(self, cell: IVec2) -> bool {
        let number = if self.is_of_rows() { cell.y } else { cell.x };
        (number & 1 == 1) == matches!(self, Self::OddRows | Self::OddColumns)
    }
}

impl Layout {
    /// Rows and columns of boxes. Cell (0, 0) has its top left at the origin.
    pub fn orthogonal(cell_size: impl Into<Vec2>) -> Self {
        let size = on_lattice(cell_size.into().max(Vec2::splat(1.0 / 256.0)).min(Vec2::splat(1e7)));
        Self { size, shape: Shape::Box, lattice: Affine2::from_scale(size), order: IVec2::ONE }
    }

    /// Diamonds, with x running down to the right and y down to the left. Cell (0, 0) has its top corner
    /// at the origin.
    pub fn isometric(cell_size: impl Into<Vec2>) -> Self {
        let plain = Self::orthogonal(cell_size);
        let half = plain.size / 2.0;
        let lattice = Affine2::from_cols(half, vec2(-half.x, half.y), vec2(-half.x, 0.0));
        Self { shape: Shape::Diamond, lattice, ..plain }
    }

    /// Diamonds in zigzag rows or columns, which fill a rectangle.
    pub fn staggered(cell_size: impl Into<Vec2>, stagger: Stagger) -> Self {
        Self::hexagonal(cell_size, 0.0, stagger)
    }

    /// Hexagons. `side` is the length of the two sides that are upright in rows, or level in columns.
    pub fn hexagonal(cell_size: impl Into<Vec2>, side: f32, stagger: Stagger) -> Self {
        let plain = Self::orthogonal(cell_size);
        let (axis, mut step) = (usize::from(stagger.is_of_rows()), plain.size);
        let side = side.max(0.0).min(plain.size[axis]);
        step[axis] = (step[axis] + side) / 2.0;
        Self { shape: Shape::Hexagon(stagger, side), lattice: Affine2::from_scale(on_lattice(step)), ..plain }
    }

    /// Moves all the cells.
    #[must_use]
    pub fn moved(mut self, offset: impl Into<Vec2>) -> Self {
        self.lattice.translation += on_lattice(offset.into());
        self
    }

    /// Moves each row right of the one above by `skew.x`, and each column below the one before by `skew.y`.
    #[must_use]
    pub fn skewed(mut self, skew: impl Into<Vec2>) -> Self {
        let skew = on_lattice(skew.into());
        (self.lattice.y_axis.x, self.lattice.x_axis.y) =
            (self.lattice.y_axis.x + skew.x, self.lattice.x_axis.y + skew.y);
        self
    }

    /// Turns round the order that an orthogonal map's tiles cover each other in, which is rightwards and downwards.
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
            Shape::Hexagon(stagger, _) if stagger.moves(cell) => {
                self.size * Vec2::AXES[usize::from(!stagger.is_of_rows())] / 2.0
            }
            _ => Vec2::ZERO,
        };
        Rect::new(self.lattice.transform_point2(cell.as_vec2()) + stagger, self.size)
    }

    /// The outline of a cell.
    pub fn cell_shape(&self, cell: impl Into<IVec2>) -> HitShape {
        let area = self.cell_area(cell);
        let (is_of_rows, side) = match self.shape {
            Shape::Box if self.is_upright() => return HitShape::Rect(area),
            Shape::Box => {
                let (across, down) = (self.lattice.x_axis, self.lattice.y_axis);
                return HitShape::Polygon(
                    [Vec2::ZERO, across, across + down, down].map(|corner| area.min + corner).into(),
                );
            }
            Shape::Diamond => (true, 0.0),
            Shape::Hexagon(stagger, side) => (stagger.is_of_rows(), side),
        };
        let turned = |point: Vec2| if is_of_rows { point } else { vec2(point.y, point.x) };
        let (half, side) = (turned(self.size) / 2.0, side / 2.0);
        let right = [vec2(0.0, -half.y), vec2(half.x, -side), vec2(half.x, side)];
        HitShape::Polygon(
            right
                .into_iter()
                .chain(right.map(|corner| -corner))
                .map(|corner| area.center() + turned(corner))
                .collect(),
        )
    }

    /// The cell that holds a point.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> IVec2 {
        let point = point.into();
        let Shape::Hexagon(..) = self.shape else {
            let corner = if self.shape == Shape::Diamond { Vec2::X * self.size / 2.0 } else { Vec2::ZERO };
            return self.lattice.inverse().transform_point2(point - corner).floor().as_ivec2();
        };
        let [first, last] = self.cells_around(Rect { min: point, max: point });
        let near = (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        let near = near.take(64).map(|cell| (cell, self.cell_shape(cell)));
        // Rounding can leave a point on an edge outside both cells.
        let dot = HitShape::Circle { center: point, radius: self.size.min_element() * 1e-4 };
        let holding = near.clone().find(|(_, shape)| shape.contains(point));
        holding
            .or_else(|| near.clone().find(|(_, shape)| shape.overlaps(&dot)))
            .map_or(last, |(cell, _)| cell)
    }

    /// The first and the last of a block of cells that holds all whose boxes touch an area.
    pub(super) fn cells_around(&self, area: Rect) -> [IVec2; 2] {
        let reach = self.size + self.lattice.y_axis.abs() * Vec2::X + self.lattice.x_axis.abs() * Vec2::Y;
        let (before, after) = match self.shape {
            Shape::Box => (reach, reach - self.size),
            Shape::Diamond => (self.size, Vec2::ZERO),
            Shape::Hexagon(..) => (self.size * 1.5, Vec2::ZERO),
        };
        let block =
            Rect { min: area.min - before, max: area.max + after }.transformed(self.lattice.inverse());
        [block.min.floor().as_ivec2(), block.max.floor().as_ivec2()]
    }

    /// Whether the cells are plain boxes, side by side.
    pub(super) fn is_upright(&self) -> bool {
        self.shape == Shape::Box && self.lattice.x_axis.y == 0.0 && self.lattice.y_axis.x == 0.0
    }

    pub(super) fn is_hexagonal(&self) -> bool {
        matches!(self.shape, Shape::Hexagon(_, side) if side > 0.0)
    }

    /// Tiles of a higher rank cover the others.
    pub(super) fn rank(&self, cell: IVec2) -> [i64; 2] {
        let [x, y] = [cell.x, cell.y].map(i64::from);
        match self.shape {
            Shape::Box => [y * i64::from(self.order.y), x * i64::from(self.order.x)],
            Shape::Diamond => [x + y, x],
            Shape::Hexagon(stagger, _) => {
                [2 * y + i64::from(!stagger.is_of_rows() && stagger.moves(cell)), x]
            }
        }
    }
}
