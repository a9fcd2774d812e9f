//! Where the editor puts a map's cells and objects.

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
    let is_upwards = matches!(map.render_order, RenderOrder::RightUp | RenderOrder::LeftUp);
    let boxes = Layout::orthogonal(cell_size(map))
        .ordered(matches!(map.render_order, RenderOrder::LeftDown | RenderOrder::LeftUp), is_upwards);
    // The editor keeps staggered cells on whole pixels.
    let (even_size, side) = ((cell_size(map) / 2.0).floor() * 2.0, map.hex_side_length.unwrap_or(0) as f32);
    match map.orientation {
        Orientation::Orthogonal => boxes,
        Orientation::Oblique => boxes.skewed(IVec2::new(map.skew_x, map.skew_y).as_vec2()),
        Orientation::Isometric => Layout::isometric(cell_size(map)).moved(isometric_origin(map)),
        Orientation::Staggered => Layout::staggered(even_size, stagger),
        Orientation::Hexagonal => {
            let (axis, mut size) = (usize::from(map.stagger_axis == StaggerAxis::Y), even_size);
            size[axis] = ((cell_size(map)[axis] - side) / 2.0).floor() * 2.0 + side;
            Layout::hexagonal(size, side, stagger)
        }
    }
}

/// The editor counts both axes of a diamond in its heights.
pub(super) fn isometric(cell: Vec2, top_corner: Vec2) -> Affine2 {
    Affine2::from_cols(cell / cell.y / 2.0, vec2(-cell.x, cell.y) / cell.y / 2.0, top_corner)
}

/// From the positions of objects in the file to the plane.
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
    let (first, last) = (block.min, (block.max - 1).max(block.min));
    // In a staggered map, the second row or column reaches further than the first.
    let ends = |axis: usize| {
        [
            first[axis],
            last[axis].min(first[axis].saturating_add(1)),
            first[axis].max(last[axis] - 1),
            last[axis],
        ]
    };
    let cells = ends(0).into_iter().flat_map(|x| ends(1).map(|y| layout.cell_area([x, y])));
    cells.fold(Rect::EMPTY, Rect::union)
}
