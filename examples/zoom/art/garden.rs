//! The walled garden around the origin, which fills the screen at 100x.

use spritekiln::prelude::*;

use super::canvas::{Canvas, Stamp};
use super::outline;

const GARDEN: Rect = Rect { min: vec2(-6.7, -4.2), max: vec2(6.7, 4.2) };
const MOWN_STRIPES: usize = 11;
const TUFTS: usize = 150;
const LAWN_DAISIES: usize = 50;

const GRAVEL: &str = "#ead9b0";
const PEBBLES: [&str; 4] = ["#b9b2a4", "#cfc8b8", "#a39f98", "#d8c7a4"];
const WALK_RADIUS: f32 = 1.42;
const WALK_WIDTH: f32 = 0.6;
const WALKS: [[Vec2; 4]; 2] = [
    [vec2(0.0, -1.4), vec2(0.0, -2.2), vec2(-0.7, -3.0), vec2(-0.7, -4.2)],
    [vec2(-1.25, 0.7), vec2(-2.0, 1.0), vec2(-2.4, 1.6), vec2(-3.2, 1.7)],
];
const WALK_PEBBLES: usize = 110;
const STEPPING_STONES: [Vec2; 5] =
    [vec2(1.75, 1.15), vec2(2.3, 1.4), vec2(2.85, 1.5), vec2(3.4, 1.5), vec2(3.95, 1.4)];

const POND_CENTER: Vec2 = vec2(3.8, -1.55);
const POND_RADII: Vec2 = vec2(1.85, 1.2);
const POND_STONES: usize = 36;

const KITCHEN_BEDS: Rect = Rect { min: vec2(-6.0, -3.2), max: vec2(-2.5, -0.7) };
/// The symbol and the colour of each row.
const VEGETABLES: [(&str, &str); 4] =
    [("cabbage", "#7fbf8e"), ("carrot", "#4c9c45"), ("cabbage", "#9a6bb0"), ("pumpkin", "#ef8f2e")];
const VEGETABLES_IN_ROW: usize = 6;
const VEGETABLE_RADIUS: f32 = 0.26;

/// Each flower border with the number of its clumps.
const BORDERS: [(Rect, usize); 4] = [
    (Rect { min: vec2(-2.0, 2.9), max: vec2(6.3, 3.8) }, 26),
    (Rect { min: vec2(0.3, -3.9), max: vec2(6.3, -3.25) }, 16),
    (Rect { min: vec2(5.9, -0.2), max: vec2(6.3, 2.8) }, 7),
    (Rect { min: vec2(-6.3, 0.2), max: vec2(-5.9, 3.8) }, 8),
];
const BLOOMS: [&str; 6] = ["#f0567a", "#ffd23f", "#b58cf0", "#ff8c42", "#fff4f0", "#6fa8ff"];
const BLOOMS_IN_CLUMP: usize = 4;
const CLUMP_RADIUS: f32 = 0.42;

const FURNISHINGS: [Stamp; 12] = [
    Stamp::new("terrace", vec2(-3.9, 1.7), 1.15),
    Stamp::new("tea-table", vec2(-3.9, 1.7), 0.95).rotated(-0.4),
    Stamp::new("bench", vec2(4.9, 1.3), 0.8).rotated(-1.2),
    Stamp::new("cat", vec2(1.0, 2.15), 0.36).rotated(0.3),
    Stamp::new("watering-can", vec2(-1.9, -2.2), 0.36).rotated(2.3),
    Stamp::new("carp", vec2(3.4, -1.4), 0.34).rotated(-0.5).colored("#ff7a33"),
    Stamp::new("carp", vec2(4.2, -1.2), 0.28).rotated(2.4).colored("#fff4e6"),
    Stamp::new("carp", vec2(3.8, -2.1), 0.26).rotated(3.4).colored("#ffc233"),
    Stamp::new("lily-pad", vec2(4.8, -1.8), 0.3),
    Stamp::new("lily-pad", vec2(4.95, -1.3), 0.2).rotated(2.0),
    Stamp::new("lily-pad", vec2(2.7, -1.8), 0.26).rotated(4.0),
    Stamp::new("bloom", vec2(4.75, -1.85), 0.17).colored("#ffc4d8"),
];

pub fn draw(canvas: &mut Canvas) {
    draw_lawn(canvas);
    draw_walks(canvas);
    draw_pond(canvas);
    draw_kitchen_beds(canvas);
    for furnishing in FURNISHINGS {
        canvas.stamp(furnishing);
    }
    let wall = outline::polygon(&GARDEN.corners());
    canvas.stroke(&wall, "#8f4f3c", 0.4);
    canvas.dashes(&wall, "#c9795a", 0.26, 0.3);
    for (border, clumps) in BORDERS {
        draw_border(canvas, border, clumps);
    }
}

fn draw_lawn(canvas: &mut Canvas) {
    canvas.fill(&outline::polygon(&GARDEN.corners()), "#86bd57");
    let pitch = GARDEN.size().x / MOWN_STRIPES as f32;
    for number in 0..MOWN_STRIPES {
        let stripe = Rect::new(GARDEN.min + Vec2::X * pitch * number as f32, [pitch / 2.0, GARDEN.size().y]);
        canvas.fill(&outline::polygon(&stripe.corners()), "#91c660");
    }
    for _ in 0..TUFTS {
        let spot = canvas.point_in(GARDEN);
        canvas.stamp(Stamp::new("tuft", spot, 0.09));
    }
    for _ in 0..LAWN_DAISIES {
        let spot = canvas.point_in(GARDEN);
        canvas.strew(Stamp::new("floret", spot, 0.05));
    }
}

fn draw_stone(canvas: &mut Canvas, position: Vec2, radius: f32) {
    let color = canvas.pick(&PEBBLES);
    let angle = canvas.between(-0.7..0.7);
    canvas.stamp(Stamp::new("stone", position, radius).rotated(angle).colored(color));
}

fn draw_walks(canvas: &mut Canvas) {
    let ring: Vec<Vec2> = outline::directions(24).map(|direction| direction * WALK_RADIUS).collect();
    let paths = [outline::rounded(&ring), outline::curve(&WALKS[0]), outline::curve(&WALKS[1])].concat();
    canvas.stroke(&paths, "#b9a273", WALK_WIDTH * 1.12);
    canvas.stroke(&paths, GRAVEL, WALK_WIDTH);
    for direction in outline::directions(WALK_PEBBLES) {
        let distance = WALK_RADIUS + WALK_WIDTH * canvas.between(-0.42..0.42);
        let radius = canvas.between(0.015..0.04);
        draw_stone(canvas, direction * distance, radius);
    }
    for position in STEPPING_STONES {
        draw_stone(canvas, position, 0.22);
    }
}

fn draw_pond(canvas: &mut Canvas) {
    // The third harmonic gives the pond a dent on each side.
    let reach = |direction: Vec2| 1.0 + 0.07 * (3.0 * direction.to_angle()).sin();
    let rim: Vec<Vec2> = outline::directions(POND_STONES)
        .map(|direction| POND_CENTER + direction * POND_RADII * reach(direction))
        .collect();
    canvas.fill(&outline::rounded(&rim), "url(#pond)");
    canvas.stamp(Stamp::new("rings", POND_CENTER + vec2(-0.1, 0.0), 0.6));
    for position in rim {
        let radius = canvas.between(0.14..0.22);
        draw_stone(canvas, position, radius);
    }
}

fn draw_kitchen_beds(canvas: &mut Canvas) {
    let frame = outline::polygon(&KITCHEN_BEDS.corners());
    canvas.fill(&frame, "#6b4a32");
    canvas.stroke(&frame, "#c0915a", 0.12);
    let pitch = KITCHEN_BEDS.size() / vec2(VEGETABLES_IN_ROW as f32, VEGETABLES.len() as f32);
    for (row, (symbol, color)) in VEGETABLES.into_iter().enumerate() {
        let spot = |column: usize| KITCHEN_BEDS.min + (vec2(column as f32, row as f32) + 0.5) * pitch;
        canvas.stroke(&outline::line(&[spot(0), spot(VEGETABLES_IN_ROW - 1)]), "#805b3e", pitch.y * 0.7);
        for column in 0..VEGETABLES_IN_ROW {
            let radius = VEGETABLE_RADIUS * canvas.between(0.8..1.1);
            canvas.strew(Stamp::new(symbol, spot(column), radius).colored(color));
        }
    }
}

/// The clumps are spread evenly along the border's longer side.
fn draw_border(canvas: &mut Canvas, border: Rect, clumps: usize) {
    for number in 0..clumps {
        let along = (number as f32 + 0.5) / clumps as f32;
        let across = canvas.between(0.0..1.0);
        let share = if border.size().x > border.size().y { vec2(along, across) } else { vec2(across, along) };
        let center = border.min + border.size() * share;
        let foliage = canvas.pick(&super::town::FOLIAGE);
        canvas.strew(Stamp::new("clump", center, CLUMP_RADIUS).colored(foliage));
        let color = canvas.pick(&BLOOMS);
        for direction in outline::directions(BLOOMS_IN_CLUMP) {
            let spot = canvas.point_in_ellipse(center + direction * CLUMP_RADIUS * 0.4, Vec2::splat(0.1));
            let radius = canvas.between(0.07..0.13);
            canvas.strew(Stamp::new("bloom", spot, radius).colored(color));
        }
    }
}
