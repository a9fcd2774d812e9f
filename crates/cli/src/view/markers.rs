use spritekiln::prelude::*;
use spritekiln::{Borders, HitShape};

use crate::Outcome;

const HIT_SHAPE: Color = Color::hex(0x4dff88);
const POINT: Color = Color::hex(0xffd83d);
const PIVOT: Color = Color::hex(0xff4d6d);
const BORDER: Color = Color::hex(0x5fc8ff);

/// The pivot, points, hit shapes and borders of a sprite. `unit` is the size of a cross.
pub fn markers(asset: &Asset, unit: f32) -> Outcome<Drawing> {
    let cross = |at: Vec2| {
        let [across, down] = Vec2::AXES.map(|axis| axis * unit * 0.5);
        Path::new().move_to(at - across).line_to(at + across).move_to(at - down).line_to(at + down)
    };
    let outlines = asset.hit_shapes().map(|(_, shape)| match shape {
        HitShape::Circle { center, radius } => (Path::circle(*center, *radius), HIT_SHAPE),
        HitShape::Polygon(corners) => (Path::polygon(corners.iter().copied()), HIT_SHAPE),
        _ => (Path::rect(shape.bounds()), HIT_SHAPE),
    });
    let (Borders { left, top, right, bottom }, bounds) = (asset.borders(), asset.bounds());
    let middle = Rect { min: bounds.min + vec2(left, top), max: bounds.max - vec2(right, bottom) };
    let lines = outlines
        .chain((middle != bounds).then(|| (Path::rect(middle), BORDER)))
        .chain(asset.points().map(|(_, point)| (cross(point), POINT)))
        .chain([(cross(Vec2::ZERO), PIVOT)]);
    let draw = |group: Group, (path, color): (Path, Color)| {
        group.stroke(path.clone(), unit * 0.3, Color::BLACK).stroke(path, unit * 0.17, color)
    };
    Ok(Drawing::new(lines.fold(Group::new(), draw))?)
}
