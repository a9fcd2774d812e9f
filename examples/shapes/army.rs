//! The red column, and the dashed route that it marches along.

use spritekiln::Cap;
use spritekiln::prelude::*;

use super::art::Art;
use super::{curve, gauges, scenery};

#[rustfmt::skip]
const ROUTE: [[f32; 2]; 9] = [
    [990.0, 215.0], [930.0, 200.0], [840.0, 200.0], [800.0, 350.0], [690.0, 312.0],
    [520.0, 312.0], [430.0, 355.0], [340.0, 325.0], [220.0, 365.0],
];
const ROAD: Color = Color::hex(0xe9cf94).with_alpha(0.75);
const ROAD_WIDTH: f32 = 20.0;
const BRIDGE: Vec2 = vec2(600.0, 313.0);
const DASH: Color = Color::hex(0xd0303a);
const DASH_WIDTH: f32 = 4.0;
const DASHES: [f32; 2] = [9.0, 11.0];
const DASH_SPEED: f32 = 45.0;
const GOAL_RADIUS: f32 = 8.0;

const COUNT: u8 = 7;
const SPEED: f32 = 22.0;
/// Soldiers grow and shrink over this distance at the ends of the route.
const ENTRY_LENGTH: f32 = 16.0;
const STRIDE_LENGTH: f32 = 3.0;
const SWAY: f32 = 0.07;
const SHADOW_RADIUS: f32 = 12.0;
const BAR_HEIGHT: f32 = 46.0;

pub struct Soldier {
    pub place: Vec2,
    marched: f32,
}

pub struct Army {
    route: Vec<Vec2>,
    length: f32,
    road: DrawnPath,
    soldier: SpriteId,
    bridge: SpriteId,
}

impl Army {
    pub fn new(art: &Art) -> Self {
        let route = curve::points_along(&ROUTE);
        let road = DrawnPath::polyline(route.iter().copied(), Stroke::new(ROAD_WIDTH).cap(Cap::Round));
        Self { length: curve::length(&route), route, road, soldier: art.soldier, bridge: art.bridge }
    }

    pub fn soldiers(&self, seconds: f32) -> Vec<Soldier> {
        let gap = self.length / f32::from(COUNT);
        let soldier = |index: u8| {
            let marched = (f32::from(index) * gap + seconds * SPEED) % self.length;
            Soldier { place: curve::place_at(&self.route, marched), marched }
        };
        (0..COUNT).map(soldier).collect()
    }

    pub fn draw_route(&self, frame: &mut Frame) {
        let pen = Stroke::new(DASH_WIDTH).cap(Cap::Round).dashed(&DASHES, -DASH_SPEED * frame.seconds());
        let dashes = DrawnPath::polyline(self.route.iter().copied(), pen);
        let goal = curve::place_at(&self.route, self.length);
        frame.draw(Sprite::new(&self.road).tinted(ROAD));
        frame.draw(Sprite::new(self.bridge).at(BRIDGE));
        frame.draw(Sprite::new(&dashes).tinted(DASH));
        frame.draw(Sprite::new(Shape::ring(GOAL_RADIUS, DASH_WIDTH)).at(goal).tinted(DASH));
    }

    pub fn draw(&self, frame: &mut Frame, soldiers: &[Soldier]) {
        for &Soldier { place, marched } in soldiers {
            let to_end = marched.min(self.length - marched);
            let scale = (to_end / ENTRY_LENGTH).min(1.0);
            let sway = SWAY * (marched / STRIDE_LENGTH).sin();
            frame.draw(scenery::shadow(place, SHADOW_RADIUS * scale));
            frame.draw(Sprite::new(self.soldier).at(place).scaled(scale).rotated(sway));
            if to_end > ENTRY_LENGTH {
                let health = 1.0 - (marched / self.length).powi(2);
                gauges::draw_health(frame, place - Vec2::Y * BAR_HEIGHT, health);
            }
        }
    }
}
