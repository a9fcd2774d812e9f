//! The harbour town, whose streets curve round the bay.

use std::f32::consts::{FRAC_PI_2, PI};
use std::ops::Range;

use spritekiln::prelude::*;

use super::canvas::{Canvas, Stamp};
use super::outline;

pub const FOLIAGE: [&str; 5] = ["#3f8f4a", "#4c9c45", "#2f7d4f", "#65a844", "#3a8457"];
const ROOFS: [&str; 6] = ["#d9603b", "#c94f3a", "#e58248", "#d9603b", "#b5473c", "#66789c"];
const PAINTS: [&str; 5] = ["#e5533d", "#f2b134", "#2f6bb0", "#2e9e83", "#8e5bb5"];
const BLOSSOM: &str = "#ee9fb8";
const PAVING: &str = "#e6d7b8";

/// The streets are arcs around this point.
const BAY_CENTER: Vec2 = vec2(0.0, 150.0);
const QUAY_RADIUS: f32 = 124.0;
const QUAY_WIDTH: f32 = 10.0;
const QUAY_HALF_LENGTH: f32 = 74.0;
const ARC_STEPS: usize = 24;

/// How many blocks each row has, from the quay to the north.
const BLOCKS_IN_ROW: [usize; 4] = [5, 6, 5, 2];
const FIRST_ROW_RADIUS: f32 = 147.0;
const BLOCK_PITCH: Vec2 = vec2(34.0, 28.0);
const BLOCK_HALF_SIZE: Vec2 = vec2(15.0, 12.0);
const STREET_WIDTH: f32 = 4.0;
/// Blocks of the first row.
const GARDEN_BLOCK: usize = 2;
const MARKET_BLOCK: usize = 3;

const HOUSE_RADIUS: Range<f32> = 3.1..3.6;
const HOUSE_COLUMNS: [f32; 4] = [-11.0, -3.7, 3.7, 11.0];
const HOUSE_ROW: f32 = 8.4;
const SHADOW_OFFSET: Vec2 = vec2(0.7, 0.9);
const YARD_TREES: usize = 4;
const STALLS: usize = 9;
const STALL_RING: Vec2 = vec2(11.0, 8.0);
const MARKET_GOERS: usize = 26;
const PERSON_RADIUS: f32 = 0.5;

const PIERS: [f32; 5] = [-50.0, -24.0, 2.0, 28.0, 54.0];
const PIER_HALF_LENGTH: f32 = 9.5;
const BERTHS: [f32; 4] = [3.5, 7.5, 11.5, 15.5];
const BERTH_OFFSET: f32 = 4.8;
const QUAY_THINGS: usize = 64;
const RIPPLES: usize = 60;
const GULLS: usize = 9;

/// A place in the town, with axes that follow the streets there: x runs along the quay, and y to the sea.
#[derive(Clone, Copy)]
struct Site {
    radius: f32,
    angle: f32,
}

impl Site {
    /// `along` is the length of the arc from the middle of the town.
    fn new(radius: f32, along: f32) -> Self {
        Self { radius, angle: along / radius }
    }

    fn moved(self, offset: Vec2) -> Self {
        Self { radius: self.radius - offset.y, angle: self.angle + offset.x / self.radius }
    }

    fn position(self) -> Vec2 {
        BAY_CENTER + Vec2::from_angle(self.angle - FRAC_PI_2) * self.radius
    }

    fn stamp(self, symbol: &'static str, radius: f32) -> Stamp {
        Stamp::new(symbol, self.position(), radius).rotated(self.angle)
    }

    /// The points of the arc that lies `y` nearer to the sea, from `-half_length` to `half_length`.
    fn arc(self, half_length: f32, y: f32) -> Vec<Vec2> {
        let x = |step: usize| half_length * (2.0 * step as f32 / ARC_STEPS as f32 - 1.0);
        (0..=ARC_STEPS).map(|step| self.moved(vec2(x(step), y)).position()).collect()
    }

    /// The path of a rectangle around this site that bends with the streets.
    fn plot(self, half_size: Vec2) -> String {
        let north = self.arc(half_size.x, -half_size.y);
        let south = self.arc(-half_size.x, half_size.y);
        outline::polygon(&[north, south].concat())
    }
}

pub fn draw(canvas: &mut Canvas) {
    for (_, _, block) in blocks() {
        canvas.fill(&block.plot(BLOCK_HALF_SIZE + STREET_WIDTH * 1.1), PAVING);
    }
    draw_harbour(canvas);
    for (row, number, block) in blocks() {
        match (row, number) {
            (0, GARDEN_BLOCK) => draw_garden_block(canvas, block),
            (0, MARKET_BLOCK) => draw_market(canvas, block),
            _ => draw_block(canvas, block),
        }
    }
}

/// Each block with its row and its number in the row.
fn blocks() -> impl Iterator<Item = (usize, usize, Site)> {
    BLOCKS_IN_ROW.into_iter().enumerate().flat_map(|(row, count)| {
        let radius = FIRST_ROW_RADIUS + row as f32 * BLOCK_PITCH.y;
        let middle = (count - 1) as f32 / 2.0;
        (0..count)
            .map(move |number| (row, number, Site::new(radius, (number as f32 - middle) * BLOCK_PITCH.x)))
    })
}

pub fn draw_house(canvas: &mut Canvas, position: Vec2, angle: f32) {
    let radius = canvas.between(HOUSE_RADIUS);
    let symbol = canvas.pick(&["gabled-house", "hipped-house", "winged-house"]);
    let roof = canvas.pick(&ROOFS);
    canvas.stamp(Stamp::new("house-shadow", position + SHADOW_OFFSET, radius).rotated(angle));
    canvas.stamp(Stamp::new(symbol, position, radius).rotated(angle).colored(roof));
}

fn draw_lawn(canvas: &mut Canvas, block: Site) {
    let plot = block.plot(BLOCK_HALF_SIZE);
    canvas.fill(&plot, "#a3c96e");
    canvas.stroke(&plot, "#c2b08c", 0.4);
}

fn draw_terrace(canvas: &mut Canvas, block: Site, y: f32) {
    for x in HOUSE_COLUMNS {
        let setback = canvas.between(-0.6..0.6);
        let site = block.moved(vec2(x, y + setback));
        let skew = canvas.between(-0.06..0.06);
        draw_house(canvas, site.position(), site.angle + skew);
    }
}

fn draw_tree(canvas: &mut Canvas, site: Site) {
    let radius = canvas.between(1.7..2.9);
    let color = if canvas.chance(0.25) { BLOSSOM } else { canvas.pick(&FOLIAGE) };
    canvas.stamp(Stamp::new("fruit-tree", site.position(), radius).colored(color));
}

fn draw_block(canvas: &mut Canvas, block: Site) {
    draw_lawn(canvas, block);
    let allotment = block.moved(vec2(canvas.between(-10.0..10.0), 0.0));
    let crop = canvas.pick(&["#b98d5e", "#ecc95c", "#ae9bd6"]);
    canvas.stamp(allotment.stamp("field-across", 3.4).colored(crop));
    draw_terrace(canvas, block, -HOUSE_ROW);
    draw_terrace(canvas, block, HOUSE_ROW);
    for _ in 0..YARD_TREES {
        let offset = canvas.point_in(Rect::centered(Vec2::ZERO, [26.0, 5.0]));
        draw_tree(canvas, block.moved(offset));
    }
}

/// The middle of this block is left for the garden.
fn draw_garden_block(canvas: &mut Canvas, block: Site) {
    draw_lawn(canvas, block);
    draw_terrace(canvas, block, HOUSE_ROW);
    draw_house(canvas, block.moved(vec2(-11.0, -3.0)).position(), -FRAC_PI_2);
    for offset in [vec2(11.0, -8.0), vec2(11.5, -2.5), vec2(10.5, 2.0), vec2(-11.5, -9.5), vec2(-11.0, 3.0)] {
        draw_tree(canvas, block.moved(offset));
    }
}

fn draw_person(canvas: &mut Canvas, site: Site) {
    let coat = canvas.pick(&PAINTS);
    canvas.strew(site.stamp("person", PERSON_RADIUS).colored(coat));
}

fn draw_market(canvas: &mut Canvas, block: Site) {
    canvas.fill(&block.plot(BLOCK_HALF_SIZE), "#d8c39c");
    canvas.stamp(block.stamp("fountain", 6.0));
    for _ in 0..MARKET_GOERS {
        let direction = Vec2::from_angle(canvas.between(-PI..PI));
        let distance = canvas.between(3.8..9.0);
        draw_person(canvas, block.moved(direction * distance));
    }
    for direction in outline::directions(STALLS) {
        let stall = block.moved(direction * STALL_RING).stamp("stall", 2.0);
        let awning = canvas.pick(&PAINTS);
        canvas.stamp(stall.rotated(block.angle + direction.to_angle() + FRAC_PI_2).colored(awning));
    }
}

fn draw_harbour(canvas: &mut Canvas) {
    let edge = Site::new(QUAY_RADIUS, 0.0);
    let water = Rect::new([-QUAY_HALF_LENGTH, 3.0], [2.0 * QUAY_HALF_LENGTH, 36.0]);
    for _ in 0..RIPPLES {
        let spot = edge.moved(canvas.point_in(water)).position();
        canvas.stamp(Stamp::new("wave", spot, 1.3));
    }
    canvas.stroke(&outline::curve(&edge.arc(QUAY_HALF_LENGTH, 0.4)), "#14506e55", 1.6);
    for along in PIERS {
        draw_pier(canvas, Site::new(QUAY_RADIUS, along));
    }
    let middle = edge.moved(vec2(0.0, -QUAY_WIDTH / 2.0));
    canvas.fill(&middle.plot(vec2(QUAY_HALF_LENGTH * middle.radius / QUAY_RADIUS, QUAY_WIDTH / 2.0)), PAVING);
    let kerb = outline::curve(&edge.arc(QUAY_HALF_LENGTH, -0.3));
    canvas.stroke(&kerb, "#9a917f", 0.9);
    canvas.dashes(&kerb, "#c4bba6", 0.6, 1.0);

    let quay = Rect::new([-QUAY_HALF_LENGTH + 2.0, -7.0], [2.0 * QUAY_HALF_LENGTH - 4.0, 5.4]);
    for _ in 0..QUAY_THINGS {
        let site = edge.moved(canvas.point_in(quay));
        if canvas.chance(0.3) {
            canvas.strew(site.stamp("cargo", 1.1));
        } else {
            draw_person(canvas, site);
        }
    }
    for _ in 0..GULLS {
        let site = edge.moved(canvas.point_in(water));
        canvas.strew(site.stamp("gull", 1.1));
    }
}

fn draw_pier(canvas: &mut Canvas, root: Site) {
    canvas.stamp(root.moved(Vec2::Y * PIER_HALF_LENGTH).stamp("pier", PIER_HALF_LENGTH));
    for y in BERTHS {
        for (side, heading) in [(-1.0, 0.0), (1.0, PI)] {
            if canvas.chance(0.65) {
                let berth = root.moved(Vec2::Y * y).moved(Vec2::X * side * BERTH_OFFSET);
                let symbol = canvas.pick(&["dinghy", "trawler", "trawler"]);
                let length = canvas.between(2.6..3.5);
                let angle = root.angle + heading + canvas.between(-0.1..0.1);
                let hull = canvas.pick(&PAINTS);
                canvas.stamp(berth.stamp(symbol, length).rotated(angle).colored(hull));
            }
        }
    }
}
