//! Draws what a sprite has besides its art: its pivot, points, hit shapes and borders.

use spritekiln::prelude::*;

use crate::CommandResult;

const HIT_SHAPE_COLOR: Color = Color::hex(0x4dff88);
const POINT_COLOR: Color = Color::hex(0xffd83d);
const PIVOT_COLOR: Color = Color::hex(0xff4d6d);
const BORDER_COLOR: Color = Color::hex(0x5fc8ff);
/// The width of a line, as a fraction of the size of a cross.
const LINE_WIDTH: f32 = 0.17;
/// A black line of this width lies under each line, so that it shows on art of any colour.
const HALO_WIDTH: f32 = 0.3;

/// The markers of a sprite, around its pivot. `size` is the size of a cross.
pub fn markers(asset: &Asset, size: f32) -> CommandResult<Drawing> {
    let mut group = Group::new();
    for (_, shape) in asset.hit_shapes() {
        group = with_marker(group, outline(shape), size, HIT_SHAPE_COLOR);
    }
    let Borders { left, top, right, bottom } = asset.borders();
    let bounds = asset.bounds();
    let middle = Rect { min: bounds.min + vec2(left, top), max: bounds.max - vec2(right, bottom) };
    if middle != bounds {
        group = with_marker(group, Path::rect(middle), size, BORDER_COLOR);
    }
    for (_, point) in asset.points() {
        group = with_marker(group, cross(point, size), size, POINT_COLOR);
    }
    group = with_marker(group, cross(Vec2::ZERO, size), size, PIVOT_COLOR);
    Ok(Drawing::new(group)?)
}

fn with_marker(group: Group, path: Path, size: f32, color: Color) -> Group {
    group.stroke(path.clone(), size * HALO_WIDTH, Color::BLACK).stroke(path, size * LINE_WIDTH, color)
}

fn outline(shape: &HitShape) -> Path {
    match shape {
        HitShape::Circle { center, radius } => Path::circle(*center, *radius),
        HitShape::Polygon(corners) => Path::polygon(corners.iter().copied()),
        _ => Path::rect(shape.bounds()),
    }
}

fn cross(center: Vec2, size: f32) -> Path {
    let across = Vec2::X * size * 0.5;
    let down = Vec2::Y * size * 0.5;
    Path::new()
        .move_to(center - across)
        .line_to(center + across)
        .move_to(center - down)
        .line_to(center + down)
}
