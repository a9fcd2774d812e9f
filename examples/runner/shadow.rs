//! The fox's shadow, which stays on the ground and shows where a jump will land.

use spritekiln::prelude::*;

const RADIUS: f32 = 22.0;
const SOFTNESS: f32 = 12.0;
/// Squashes the disc into an ellipse.
const FLATNESS: f32 = 0.25;
/// How far the shadow's middle is below the ground's edge.
const SINK: f32 = 3.0;
/// The height from which the fox casts no shadow.
const REACH: f32 = 420.0;
const INK: Color = Color::hex(0x10301c);
const DARKEST: f32 = 0.5;

/// Each column of tiles takes its own slice of the shadow, masked by the tile, so that none hangs over a ledge.
pub fn draw(list: &mut DrawList, map: &TileMap, ground: usize, feet: Vec2) {
    let layout = map.layout();
    let half_width = Vec2::X * (RADIUS + SOFTNESS / 2.0);
    let first_column = layout.cell_at(feet - half_width).x;
    let last_column = layout.cell_at(feet + half_width).x;
    for column in first_column..=last_column {
        let x = layout.cell_area([column, 0]).center().x;
        let Some(height) = height_over(map, ground, vec2(x, feet.y)) else { continue };
        let y = feet.y + height + SINK;
        let cell = layout.cell_at([x, y]);
        let Some(tile) = map.get(ground, cell).and_then(|content| map.tile(content.tile())) else { continue };
        let mask = Sprite::panel(tile.sprite(), layout.cell_area(cell));
        list.masked(mask, |list| list.push(cast_from(height).at([feet.x, y])));
    }
}

/// The shadow grows smaller and paler as the fox rises.
fn cast_from(height: f32) -> Sprite<Shape> {
    let nearness = 1.0 - height / REACH;
    let disc = Shape::circle(RADIUS * nearness.sqrt()).softened(SOFTNESS);
    Sprite::new(disc).stretched([1.0, FLATNESS]).tinted(INK.with_alpha(DARKEST * nearness))
}

/// How far a point is above the ground, unless it is in a wall or the ground is out of reach.
fn height_over(map: &TileMap, ground: usize, point: Vec2) -> Option<f32> {
    let probe = Rect::new(point - Vec2::ONE, Vec2::ONE);
    if map.blocks(ground, probe) {
        return None;
    }
    let height = map.slide(ground, probe, [0.0, REACH]).y;
    (height < REACH).then_some(height)
}
