//! The ground: a coast of kept paths, and a river that is a rope with repeating art.

use spritekiln::prelude::*;

use super::art::Art;
use super::curve;

pub const SEA: Color = Color::hex(0x17558c);
const SHALLOWS: Color = Color::hex(0x5fd6e0);
const SAND: Color = Color::hex(0xf3dfa6);
const GRASS: Color = Color::hex(0x82c25a);
const SUNNY_GRASS: Color = Color::hex(0xb9d96b);
const SHADY_GRASS: Color = Color::hex(0x4f9c58);

#[rustfmt::skip]
const COAST: [[f32; 2]; 18] = [
    [20.0, 340.0], [70.0, 165.0], [250.0, 150.0], [390.0, 140.0], [450.0, 30.0], [640.0, 45.0],
    [760.0, 15.0], [880.0, 60.0], [1040.0, 30.0], [1105.0, 180.0], [1050.0, 340.0], [910.0, 385.0],
    [890.0, 520.0], [740.0, 585.0], [590.0, 550.0], [430.0, 580.0], [290.0, 515.0], [80.0, 505.0],
];
/// The width of each band of water around the coast, and its opacity.
const SHALLOW_BANDS: [(f32, f32); 3] = [(130.0, 0.12), (80.0, 0.22), (44.0, 0.5)];
const BEACH_WIDTH: f32 = 20.0;
const SURF_WIDTH: f32 = 26.0;
const SURF_SWELL: f32 = 3.0;

/// The place, the radius and the colour of each patch of grass.
const PATCHES: [(Vec2, f32, Color); 6] = [
    (vec2(330.0, 310.0), 130.0, SUNNY_GRASS),
    (vec2(800.0, 290.0), 120.0, SUNNY_GRASS),
    (vec2(760.0, 90.0), 100.0, SHADY_GRASS),
    (vec2(790.0, 490.0), 100.0, SHADY_GRASS),
    (vec2(100.0, 430.0), 90.0, SHADY_GRASS),
    (vec2(500.0, 100.0), 70.0, SHADY_GRASS),
];

#[rustfmt::skip]
const RIVER: [[f32; 2]; 8] = [
    [620.0, -20.0], [630.0, 40.0], [660.0, 130.0], [585.0, 220.0],
    [600.0, 350.0], [680.0, 440.0], [600.0, 530.0], [590.0, 660.0],
];
const RIVER_WIDTH: f32 = 46.0;
const BANK_WIDTH: f32 = 6.0;
const RIPPLE_PERIOD: f32 = 120.0;
const RIVER_SPEED: f32 = 26.0;
const MOUTH_LENGTH: f32 = 22.0;

pub struct Island {
    outline: Path,
    land: DrawnPath,
    beach: DrawnPath,
    shallows: [(DrawnPath, f32); 3],
    river: Vec<Vec2>,
    banks: DrawnPath,
    water: SpriteId,
}

impl Island {
    pub fn new(art: &Art) -> Self {
        let outline = curve::with_loop(Path::new(), &COAST);
        let band = |width: f32| DrawnPath::stroke(outline.clone(), width);
        let river = curve::points_along(&RIVER);
        Self {
            land: DrawnPath::fill(outline.clone()),
            beach: band(BEACH_WIDTH),
            shallows: SHALLOW_BANDS.map(|(width, opacity)| (band(width), opacity)),
            banks: DrawnPath::polyline(river.iter().copied(), RIVER_WIDTH + 2.0 * BANK_WIDTH),
            outline,
            river,
            water: art.water,
        }
    }

    pub fn draw(&self, frame: &mut Frame) {
        self.draw_shallows(frame);
        frame.draw(Sprite::new(&self.land).tinted(GRASS));
        frame.masked(Sprite::new(&self.land), |frame| {
            for (place, radius, color) in PATCHES {
                frame.draw(Sprite::new(Shape::circle(radius).softened(radius * 1.5)).at(place).tinted(color));
            }
            frame.draw(Sprite::new(&self.banks).tinted(SAND));
        });
        frame.draw(Sprite::new(&self.beach).tinted(SAND));
        self.draw_river(frame);
    }

    fn draw_shallows(&self, frame: &mut Frame) {
        for (band, opacity) in &self.shallows {
            frame.draw(Sprite::new(band).tinted(SHALLOWS.with_alpha(*opacity)));
        }
        let surf = DrawnPath::stroke(self.outline.clone(), SURF_WIDTH + SURF_SWELL * frame.seconds().sin());
        frame.draw(Sprite::new(&surf).tinted(Color::WHITE.with_alpha(0.8)));
    }

    fn draw_river(&self, frame: &mut Frame) {
        let flow = Rope::new(RIVER_WIDTH).repeated(RIPPLE_PERIOD).scrolled(RIVER_SPEED * frame.seconds());
        let mut river = Mesh::rope(self.river.iter().copied(), flow).with_art(self.water);
        // The river fades into the sea at both ends.
        let course = Rect::around(self.river.iter().copied());
        for vertex in river.vertices_mut() {
            let to_end = (vertex.position.y - course.min.y).min(course.max.y - vertex.position.y);
            vertex.color = Color::WHITE.with_alpha(to_end / MOUTH_LENGTH);
        }
        frame.draw(Sprite::new(&river));
    }
}
