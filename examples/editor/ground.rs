//! The island that the pieces stand on. It is one drawing, which is baked anew for each zoom.

use std::f32::consts::TAU;

use spritekiln::prelude::*;

pub const SEA: Color = Color::hex(0x17558c);
const SHALLOWS: Color = Color::hex(0x5fd6e0);
const SAND: Color = Color::hex(0xf3dfa6);
const GRASS: Color = Color::hex(0x7cbd58);
const MEADOW: Color = Color::hex(0x9fd067);
const ROAD: Color = Color::hex(0xdcc48a);

const ISLAND_RADII: Vec2 = vec2(300.0, 245.0);
const OUTLINE_POINTS: u16 = 48;

pub fn drawing() -> spritekiln::Result<Drawing> {
    let coast = |margin: f32| blob(Vec2::ZERO, ISLAND_RADII + margin, 0.0);
    let pond = |margin: f32| blob(vec2(-130.0, 110.0), vec2(54.0, 32.0) + margin, 2.0);
    let road = Path::new().move_to([-40.0, -30.0]).cubic_to([-40.0, 70.0], [70.0, 20.0], [100.0, 110.0]);
    Drawing::new(
        Group::new()
            .fill(coast(75.0), SHALLOWS.with_alpha(0.12))
            .fill(coast(45.0), SHALLOWS.with_alpha(0.22))
            .fill(coast(20.0), SHALLOWS.with_alpha(0.5))
            .fill(coast(4.0), Color::WHITE.with_alpha(0.8))
            .fill(coast(0.0), SAND)
            .fill(coast(-20.0), GRASS)
            .fill(blob(vec2(20.0, 20.0), vec2(200.0, 130.0), 4.0), MEADOW.with_alpha(0.6))
            .stroke(road, Stroke::new(18.0).cap(Cap::Round), ROAD)
            .fill(pond(6.0), SAND)
            .fill(pond(0.0), SHALLOWS.mix(SEA, 0.25)),
    )
}

/// A smooth outline that strays a little from an ellipse. Each `phase` gives another.
fn blob(center: Vec2, radii: Vec2, phase: f32) -> Path {
    let point = |index: u16| {
        let angle = TAU * f32::from(index) / f32::from(OUTLINE_POINTS);
        let swell = 1.0 + 0.07 * (3.0 * angle + phase).sin() + 0.045 * (5.0 * angle + 1.0 + phase).sin();
        center + Vec2::from_angle(angle) * radii * swell
    };
    let middle = |index: u16| point(index).midpoint(point(index + 1));
    let mut path = Path::new().move_to(middle(0));
    for index in 1..=OUTLINE_POINTS {
        path = path.quad_to(point(index), middle(index));
    }
    path.close()
}
