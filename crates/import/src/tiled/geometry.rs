//! Works out where the editor puts a map's cells and objects.

use glam::{Affine2, IVec2, UVec2, Vec2, vec2};
use spritekiln_core::Rect;
use spritekiln_core::internal::PixelRect;
use spritekiln_world::map::{Layout, Stagger};
use tiled::{Orientation, RenderOrder, StaggerAxis, StaggerIndex};

fn cell_size(map: &tiled::Map) -> Vec2 {
    UVec2::new(map.tile_width, map.tile_height).as_vec2()
}

/// The editor moves an isometric map right, so that all of it is at x of 0 or more.
fn isometric_origin(map: &tiled::Map) -> Vec2 {
    Vec2::X * (map.height as f32 * map.tile_width as f32 / 2.0).floor()
}

pub(super) fn layout(map: &tiled::Map) -> Layout {
    let stagger = match (map.stagger_axis, map.stagger_index) {
        (StaggerAxis::Y, StaggerIndex::Odd) => Stagger::OddRows,
        (StaggerAxis::Y, StaggerIndex::Even) => Stagger::EvenRows,
        (StaggerAxis::X, StaggerIndex::Odd) => Stagger::OddColumns,
        (StaggerAxis::X, StaggerIndex::Even) => Stagger::EvenColumns,
    };
    match map.orientation {
        Orientation::Orthogonal => orthogonal_layout(map),
        Orientation::Oblique => orthogonal_layout(map).skewed(IVec2::new(map.skew_x, map.skew_y).as_vec2()),
        Orientation::Isometric => Layout::isometric(cell_size(map)).moved(isometric_origin(map)),
        Orientation::Staggered => Layout::staggered(even_cell_size(map), stagger),
        Orientation::Hexagonal => hexagonal_layout(map, stagger),
    }
}

fn orthogonal_layout(map: &tiled::Map) -> Layout {
    let is_leftwards = matches!(map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp);
    let is_upwards = matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp);
    Layout::orthogonal(cell_size(map)).ordered(is_leftwards, is_upwards)
}

/// Staggered cells are offset by half their size. The editor keeps them on whole pixels by making that size even.
fn even_cell_size(map: &tiled::Map) -> Vec2 {
    (cell_size(map) / 2.0).floor() * 2.0
}

fn hexagonal_layout(map: &tiled::Map, stagger: Stagger) -> Layout {
    let side = map.hex_side_length.unwrap_or(0) as f32;
    let axis = match map.stagger_axis {
        StaggerAxis::X => 0,
        StaggerAxis::Y => 1,
    };
    // Along the stagger axis, a hexagon is its side and two tips, and the editor keeps the tips whole.
    let mut size = even_cell_size(map);
    size[axis] = ((cell_size(map)[axis] - side) / 2.0).floor() * 2.0 + side;
    Layout::hexagonal(size, side, stagger)
}

/// The transform from isometric coordinates to the plane. The editor measures both of a diamond's axes in
/// units of the cell's height.
pub(super) fn isometric(cell: Vec2, top_corner: Vec2) -> Affine2 {
    Affine2::from_cols(cell / cell.y / 2.0, vec2(-cell.x, cell.y) / cell.y / 2.0, top_corner)
}

/// The transform from the coordinates of objects in the file to the plane.
pub(super) fn projection(map: &tiled::Map) -> Affine2 {
    let size = cell_size(map);
    match map.orientation {
        Orientation::Isometric => isometric(size, isometric_origin(map)),
        Orientation::Oblique => Affine2::from_cols(
            vec2(1.0, map.skew_y as f32 / size.x),
            vec2(map.skew_x as f32 / size.y, 1.0),
            Vec2::ZERO,
        ),
        _ => Affine2::IDENTITY,
    }
}

/// The box around a block of cells.
pub(super) fn bounds(layout: &Layout, block: PixelRect) -> Rect {
    let first = block.min;
    let last = (block.max - 1).max(block.min);
    let mut bounds = Rect::EMPTY;
    for x in outermost(first.x, last.x) {
        for y in outermost(first.y, last.y) {
            bounds = bounds.union(layout.cell_area([x, y]));
        }
    }
    bounds
}

/// The two rows or columns at each end. In a staggered map, the second can reach further than the first.
fn outermost(first: i32, last: i32) -> [i32; 4] {
    [first, last.min(first.saturating_add(1)), first.max(last - 1), last]
}
