//! The map, as the text of an SVG file. Seeded code lays out the land and stamps the symbols in `symbols.svg`.
//!
//! A unit is a metre. The flower is at the origin, where 32-bit floats are finest.

mod canvas;
mod coast;
mod country;
mod flower;
mod garden;
mod outline;
mod town;

use spritekiln::prelude::*;

use self::canvas::Canvas;

pub const PAGE: Rect = Rect { min: vec2(-800.0, -440.0), max: vec2(480.0, 280.0) };
/// The colour at the page's edge, which a window of another shape carries on.
pub const OPEN_SEA: Color = Color::hex(0x2a6f97);
const SEED: u64 = 15;

pub fn svg_text() -> String {
    let mut canvas = Canvas::new(SEED);
    canvas.fill(&outline::polygon(&PAGE.corners()), &css_color(OPEN_SEA));
    let shore = coast::draw(&mut canvas);
    country::draw(&mut canvas, &shore);
    town::draw(&mut canvas);
    garden::draw(&mut canvas);
    flower::draw(&mut canvas);
    canvas.finish(PAGE)
}

fn css_color(color: Color) -> String {
    let [red, green, blue, _] = color.to_array();
    format!("#{red:02x}{green:02x}{blue:02x}")
}
