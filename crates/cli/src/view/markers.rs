//! Draws what a sprite has besides its art: its pivot, points, hit shapes and borders.

use std::f32::consts::TAU;

use spritekiln::prelude::*;

use crate::CommandResult;

pub const MARKER_LAYER: i32 = 1;
const HIT_SHAPE_COLOR: Color = Color::hex(0x4dff88);
const POINT_COLOR: Color = Color::hex(0xffd83d);
const PIVOT_COLOR: Color = Color::hex(0xff4d6d);
const BORDER_COLOR: Color = Color::hex(0x5fc8ff);
/// The width of a line, as a fraction of the size of a cross.
const LINE_WIDTH: f32 = 0.17;
/// A black line of this width lies under each line, so that it shows on art of any colour.
const HALO_WIDTH: f32 = 0.3;
const CIRCLE_SEGMENTS: u8 = 32;
/// More crosses than this would hide a puppet.
const MAX_MARKED_PARTS: usize = 64;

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

/// Draws the markers of a puppet whose pivot is at `position`. They change in each frame, so they are not baked.
pub fn draw_pose_markers(pose: &Pose, parts: &[PartId], position: Vec2, size: f32, list: &mut DrawList) {
    let mut line = |from: Vec2, to: Vec2, color: Color| {
        list.push(
            Sprite::line(position + from, position + to, size * LINE_WIDTH / 2.0)
                .tinted(color)
                .layer(MARKER_LAYER),
        );
    };
    for (_, shape) in pose.hit_shapes() {
        let corners = corners_of(&shape);
        for (from, to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
            line(*from, *to, HIT_SHAPE_COLOR);
        }
    }
    let joints = parts.iter().take(MAX_MARKED_PARTS).filter_map(|part| pose.point(*part));
    for (center, reach, color) in
        joints.map(|joint| (joint, size / 4.0, POINT_COLOR)).chain([(Vec2::ZERO, size / 2.0, PIVOT_COLOR)])
    {
        line(center - Vec2::X * reach, center + Vec2::X * reach, color);
        line(center - Vec2::Y * reach, center + Vec2::Y * reach, color);
    }
}

/// The corners of a shape's outline. A circle is given as a polygon.
pub fn corners_of(shape: &HitShape) -> Vec<Vec2> {
    match shape {
        HitShape::Polygon(corners) => corners.to_vec(),
        HitShape::Circle { center, radius } => {
            let angles = (0..CIRCLE_SEGMENTS).map(|step| f32::from(step) / f32::from(CIRCLE_SEGMENTS) * TAU);
            angles.map(|angle| center + Vec2::from_angle(angle) * radius).collect()
        }
        _ => shape.bounds().corners().into(),
    }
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
