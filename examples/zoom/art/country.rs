//! The inland: hills, rivers, fields, roads, woods and mountains.

use std::ops::Range;

use spritekiln::prelude::*;

use super::canvas::{Canvas, Stamp};
use super::{outline, town};

#[derive(Clone, Copy)]
struct Ellipse {
    center: Vec2,
    radii: Vec2,
}

impl Ellipse {
    const fn new(center: Vec2, radii: Vec2) -> Self {
        Self { center, radii }
    }

    fn contains(self, point: Vec2) -> bool {
        ((point - self.center) / self.radii).length() < 1.0
    }
}

const MOUNTAINS: Ellipse = Ellipse::new(vec2(-300.0, -258.0), vec2(165.0, 52.0));
const LAKE: Ellipse = Ellipse::new(vec2(-315.0, -105.0), vec2(72.0, 40.0));
const TOWN: Ellipse = Ellipse::new(vec2(0.0, -8.0), vec2(122.0, 88.0));
const VILLAGE: Ellipse = Ellipse::new(vec2(-505.0, 70.0), vec2(38.0, 27.0));
const CASTLE: Ellipse = Ellipse::new(vec2(70.0, -218.0), vec2(34.0, 30.0));
const PASTURE: Ellipse = Ellipse::new(vec2(-215.0, 135.0), vec2(55.0, 30.0));
const HILLS: [Ellipse; 3] = [
    Ellipse::new(vec2(-295.0, -250.0), vec2(235.0, 105.0)),
    Ellipse::new(vec2(75.0, -208.0), vec2(95.0, 62.0)),
    Ellipse::new(vec2(-215.0, 130.0), vec2(85.0, 48.0)),
];
const HILL_TERRACES: [f32; 3] = [1.0, 0.8, 0.6];

#[rustfmt::skip]
const RIVERS: [&[Vec2]; 3] = [
    &[vec2(-250.0, -225.0), vec2(-235.0, -180.0), vec2(-280.0, -165.0), vec2(-295.0, -115.0)],
    &[vec2(-325.0, -95.0), vec2(-360.0, -45.0), vec2(-310.0, -10.0), vec2(-330.0, 35.0), vec2(-385.0, 50.0),
      vec2(-365.0, 95.0), vec2(-380.0, 128.0)],
    &[vec2(-190.0, -262.0), vec2(-100.0, -215.0), vec2(-70.0, -155.0), vec2(0.0, -165.0), vec2(60.0, -130.0),
      vec2(130.0, -160.0), vec2(185.0, -125.0), vec2(262.0, -140.0)],
];
#[rustfmt::skip]
const ROADS: [&[Vec2]; 4] = [
    &[vec2(-80.0, 8.0), vec2(-150.0, 15.0), vec2(-230.0, 45.0), vec2(-285.0, 12.0), vec2(-360.0, 12.0),
      vec2(-430.0, 15.0), vec2(-470.0, 68.0), vec2(-545.0, 72.0)],
    &[vec2(0.0, -70.0), vec2(5.0, -110.0), vec2(28.0, -125.0), vec2(35.0, -172.0), vec2(70.0, -178.0),
      vec2(70.0, -205.0)],
    &[vec2(80.0, 10.0), vec2(135.0, 25.0), vec2(150.0, 55.0), vec2(142.0, 86.0)],
    &[vec2(-70.0, -40.0), vec2(-130.0, -85.0), vec2(-190.0, -75.0), vec2(-242.0, -100.0)],
];
/// The colour and the width of each stroke, from the lowest.
const ROAD_STROKES: [(&str, f32); 2] = [("#a98b5b", 4.6), ("#efdcae", 3.4)];
/// A river has the colour of the shallowest sea, so that its mouth has no edge.
const RIVER_STROKES: [(&str, f32); 1] = [("#6cc5cd", 6.5)];

/// Each farm with the angle of its fields.
const FARMS: [(Ellipse, f32); 3] = [
    (Ellipse::new(vec2(-200.0, -15.0), vec2(105.0, 115.0)), 0.3),
    (Ellipse::new(vec2(205.0, -40.0), vec2(105.0, 80.0)), -0.35),
    (Ellipse::new(vec2(-480.0, 25.0), vec2(110.0, 95.0)), -0.2),
];
const FIELD_PITCH: Vec2 = vec2(27.0, 21.0);
const FIELD_RADIUS: f32 = 13.0;
const FIELDS_EACH_WAY: i32 = 6;
const CROPS: [&str; 6] = ["#ecc95c", "#e0b04a", "#c4d465", "#8fbd55", "#b98d5e", "#ae9bd6"];

struct Wood {
    area: Ellipse,
    symbol: &'static str,
    tries: usize,
}

const WOODS: [Wood; 6] = [
    Wood { area: Ellipse::new(vec2(-535.0, -190.0), vec2(105.0, 88.0)), symbol: "fir", tries: 420 },
    Wood { area: Ellipse::new(vec2(-60.0, -285.0), vec2(85.0, 60.0)), symbol: "fir", tries: 200 },
    Wood { area: Ellipse::new(vec2(175.0, -205.0), vec2(65.0, 55.0)), symbol: "tree", tries: 150 },
    Wood { area: Ellipse::new(vec2(-420.0, -90.0), vec2(65.0, 55.0)), symbol: "tree", tries: 130 },
    Wood { area: Ellipse::new(vec2(-150.0, -150.0), vec2(75.0, 45.0)), symbol: "tree", tries: 130 },
    Wood { area: Ellipse::new(vec2(-160.0, -80.0), vec2(520.0, 300.0)), symbol: "tree", tries: 420 },
];
const TREE_RADIUS: Range<f32> = 4.5..7.5;
const TREE_SPACING: f32 = 8.0;
const PEAK_TRIES: usize = 90;
const PEAK_SPACING: f32 = 30.0;
/// From the rim of the range to its middle.
const PEAK_RADIUS: Range<f32> = 22.0..62.0;
const SHEEP: usize = 22;
const SHEEP_RADIUS: f32 = 2.0;
const VILLAGE_HOUSES: usize = 12;
const LANDMARKS: [Stamp; 4] = [
    Stamp::new("castle", CASTLE.center, 24.0),
    Stamp::new("lighthouse", vec2(142.0, 76.0), 17.0),
    Stamp::new("windmill", vec2(-150.0, -8.0), 13.0),
    Stamp::new("sailboat", vec2(-290.0, -88.0), 5.0).rotated(-0.4).colored("#e5533d"),
];

pub fn draw(canvas: &mut Canvas, shore: &[Vec2]) {
    draw_hills(canvas);
    draw_water(canvas);
    let fields = draw_fields(canvas, shore);
    draw_lines(canvas, &ROADS, &ROAD_STROKES);
    draw_village(canvas);
    for _ in 0..SHEEP {
        let spot = canvas.point_in_ellipse(PASTURE.center, PASTURE.radii);
        canvas.strew(Stamp::new("sheep", spot, SHEEP_RADIUS));
    }
    draw_woods(canvas, shore, &fields);
    draw_mountains(canvas);
    for landmark in LANDMARKS {
        canvas.stamp(landmark);
    }
}

/// Whether a circle lies on land that nothing else has taken.
fn is_free(shore: &[Vec2], center: Vec2, radius: f32) -> bool {
    let is_in_a_place = [MOUNTAINS, LAKE, TOWN, VILLAGE, CASTLE, PASTURE]
        .iter()
        .any(|place| Ellipse::new(place.center, place.radii + radius / 2.0).contains(center));
    let is_on_a_line = RIVERS.iter().chain(&ROADS).any(|line| outline::distance(line, center) < radius);
    let is_inland = outline::contains(shore, center) && outline::distance(shore, center) > radius * 1.5;
    is_inland && !is_in_a_place && !is_on_a_line
}

fn draw_hills(canvas: &mut Canvas) {
    for hill in HILLS {
        for share in HILL_TERRACES {
            let rim = outline::blob(canvas, hill.center, hill.radii * share);
            let path = outline::rounded(&outline::roughened(canvas, &rim, 0.25));
            canvas.fill(&path, "#e6e2a04d");
            canvas.stroke(&path, "#6f8f4540", 0.7);
        }
    }
}

fn draw_lines(canvas: &mut Canvas, lines: &[&[Vec2]], strokes: &[(&str, f32)]) {
    for (color, width) in strokes {
        for line in lines {
            canvas.stroke(&outline::curve(line), color, *width);
        }
    }
}

fn draw_water(canvas: &mut Canvas) {
    let rim = outline::blob(canvas, LAKE.center, LAKE.radii);
    let lake = outline::rounded(&outline::roughened(canvas, &rim, 0.25));
    canvas.stroke(&lake, "#d9e6b0", 9.0);
    draw_lines(canvas, &RIVERS, &RIVER_STROKES);
    canvas.fill(&lake, "url(#lake)");
}

/// Returns the centres of the fields.
fn draw_fields(canvas: &mut Canvas, shore: &[Vec2]) -> Vec<Vec2> {
    let mut fields = Vec::new();
    for (farm, angle) in FARMS {
        for row in -FIELDS_EACH_WAY..=FIELDS_EACH_WAY {
            let stagger = canvas.between(0.0..1.0);
            for column in -FIELDS_EACH_WAY..=FIELDS_EACH_WAY {
                let offset = vec2(column as f32 + stagger, row as f32) * FIELD_PITCH;
                let center = farm.center + Vec2::from_angle(angle).rotate(offset);
                if farm.contains(center) && is_free(shore, center, FIELD_RADIUS) {
                    let symbol = canvas.pick(&["field-along", "field-across"]);
                    let crop = canvas.pick(&CROPS);
                    canvas.stamp(Stamp::new(symbol, center, FIELD_RADIUS).rotated(angle).colored(crop));
                    fields.push(center);
                }
            }
        }
    }
    fields
}

/// The houses stand on both sides of the road, which runs through the village from east to west.
fn draw_village(canvas: &mut Canvas) {
    for number in 0..VILLAGE_HOUSES {
        let along = number as f32 / VILLAGE_HOUSES as f32 * 2.0 - 1.0;
        let side = if number % 2 == 0 { 1.0 } else { -1.0 };
        let offset = vec2(along * VILLAGE.radii.x, side * canvas.between(9.0..15.0));
        let angle = canvas.between(-0.3..0.3);
        town::draw_house(canvas, VILLAGE.center + offset, angle);
    }
}

/// Random spots in an area that keep their distance from each other.
fn scatter(canvas: &mut Canvas, area: Ellipse, tries: usize, spacing: f32) -> Vec<Vec2> {
    let mut spots: Vec<Vec2> = Vec::new();
    for _ in 0..tries {
        let spot = canvas.point_in_ellipse(area.center, area.radii);
        if spots.iter().all(|other| other.distance(spot) > spacing) {
            spots.push(spot);
        }
    }
    // The southern things are nearer to the eye, so they are drawn last.
    spots.sort_by(|one, other| one.y.total_cmp(&other.y));
    spots
}

fn draw_woods(canvas: &mut Canvas, shore: &[Vec2], fields: &[Vec2]) {
    for wood in &WOODS {
        for spot in scatter(canvas, wood.area, wood.tries, TREE_SPACING) {
            let is_in_a_field =
                fields.iter().any(|field| field.distance(spot) < FIELD_RADIUS + TREE_RADIUS.start);
            if !is_in_a_field && is_free(shore, spot, TREE_RADIUS.end) {
                let radius = canvas.between(TREE_RADIUS);
                let color = canvas.pick(&town::FOLIAGE);
                canvas.stamp(Stamp::new(wood.symbol, spot, radius).colored(color));
            }
        }
    }
}

fn draw_mountains(canvas: &mut Canvas) {
    for spot in scatter(canvas, MOUNTAINS, PEAK_TRIES, PEAK_SPACING) {
        let depth = 1.0 - ((spot - MOUNTAINS.center) / MOUNTAINS.radii).length();
        let radius = PEAK_RADIUS.start + depth * (PEAK_RADIUS.end - PEAK_RADIUS.start);
        let symbol = if depth > 0.25 { "snowy-peak" } else { "peak" };
        canvas.stamp(Stamp::new(symbol, spot, radius));
    }
}
