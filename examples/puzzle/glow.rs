//! The light that shows how the game is going. All of it comes to rest soon after a move.

use std::f32::consts::{FRAC_PI_2, TAU};

use spritekiln::prelude::*;

/// As in the art.
const TILE_SIZE: Vec2 = vec2(116.0, 118.0);
const TILE_CORNER: f32 = 20.0;
const HALO_SPREAD: f32 = 5.0;
const HALO_SOFTNESS: f32 = 26.0;
const HALO_ALPHA: f32 = 0.8;
const RIPPLE_SPREAD: f32 = 26.0;
const RIPPLE_WIDTH: f32 = 5.0;
const GAUGE_RADIUS: f32 = 43.0;
const GAUGE_WIDTH: f32 = 6.0;
const GAUGE_TRACK: Color = Color::hex(0x393066);
const GAUGE_FILL: Color = Color::hex(0xffd45c);

/// A tile's shape, grown by `spread` on each side.
fn around_tile(spread: f32) -> Shape {
    Shape::rounded_rect(TILE_SIZE + 2.0 * spread, TILE_CORNER + spread)
}

/// A soft light to go under a tile.
pub fn halo(glaze: Color) -> Sprite<Shape> {
    Sprite::new(around_tile(HALO_SPREAD).softened(HALO_SOFTNESS)).tinted(glaze.with_alpha(HALO_ALPHA))
}

/// An outline that leaves a tile and fades, as `progress` runs from 0 to 1.
pub fn ripple(glaze: Color, progress: f32) -> Sprite<Shape> {
    let outline = around_tile(RIPPLE_SPREAD * progress.sqrt()).outlined(RIPPLE_WIDTH);
    Sprite::new(outline).tinted(glaze.with_alpha(1.0 - progress))
}

/// A ring that fills clockwise, as `progress` runs from 0 to 1.
pub fn draw_gauge(frame: &mut Frame, center: Vec2, progress: f32) {
    let track = Shape::ring(GAUGE_RADIUS, GAUGE_WIDTH);
    let fill = Shape::arc(GAUGE_RADIUS, GAUGE_WIDTH, -FRAC_PI_2, progress * TAU).with_round_ends();
    frame.draw(Sprite::new(track).at(center).tinted(GAUGE_TRACK));
    frame.draw(Sprite::new(fill).at(center).tinted(GAUGE_FILL));
}
