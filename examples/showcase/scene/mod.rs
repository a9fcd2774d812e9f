//! Draws the island and the battle on it.

pub mod figures;
mod land;
mod night;
mod particles;

use spritekiln::Result;
use spritekiln::prelude::*;

use self::figures::Figures;
pub use self::land::{Land, SEA};
use self::night::Night;
use self::particles::Particles;
use super::battle::soldier::Weapon;
use super::battle::{Battle, Phase};
use super::game::State;
use super::island::Island;

/// The ground and all that stands on it are on layer 0, and the soldiers and their shots are above it.
const AIR_LAYER: i32 = 1;
const LIGHT_LAYER: i32 = 2;
/// What shines by itself is above the night.
const GLOW_LAYER: i32 = 3;

pub struct Scene {
    pub land: Land,
    pub figures: Figures,
    night: Night,
    particles: Particles,
}

impl Scene {
    pub fn new(library: &mut Library, island: &Island) -> Result<Self> {
        let land = Land::new(library, island)?;
        Ok(Self {
            figures: Figures::new(library)?,
            night: Night::new(library, &land),
            particles: Particles::new(library, land.lantern)?,
            land,
        })
    }

    pub fn update(&mut self, battle: &mut Battle, seconds: f32) {
        self.night.update(battle, seconds);
        self.particles.update(battle, self.night.darkness, seconds);
        battle.happenings.clear();
    }

    /// The battle is shown as it will be `lead` seconds after its last step.
    pub fn draw(&self, frame: &mut Frame, camera: &Camera, state: &State, island: &Island, lead: f32) {
        let battle = &state.battle;
        let seconds = battle.seconds + lead;
        self.land.draw_ground(frame, camera);
        if battle.phase == Phase::Calm {
            draw_routes(frame, island, seconds);
        }
        frame.list().y_sorted(|list| {
            self.land.push_standing_things(list, battle, island);
            self.figures.push_gloams(list, battle, island, lead);
        });
        self.land.draw_sails(frame, seconds);
        self.figures.draw_watch(frame, battle, lead);
        self.night.draw(frame, battle, island, seconds);
        self.particles.draw(frame);
        if let Some(plot) = state.plot {
            let range = battle.posts[plot].as_ref().map_or(Weapon::Bow.range(), |soldier| soldier.range());
            draw_range(frame, island.plots[plot], range);
        }
    }
}

/// Dashes that march the way that the gloams will.
fn draw_routes(frame: &mut Frame, island: &Island, seconds: f32) {
    let pen = Stroke::new(9.0).cap(Cap::Round).dashed(&[22.0, 30.0], -50.0 * seconds);
    for route in &island.routes {
        let dashes = DrawnPath::polyline(route.points().iter().copied(), pen.clone());
        frame.draw(Sprite::new(&dashes).tinted(Color::hex(0x9a6be0)));
    }
}

fn draw_range(frame: &mut Frame, center: Vec2, range: f32) {
    let ring = Shape::circle(range);
    frame.draw(Sprite::new(ring).at(center).tinted(Color::WHITE.with_alpha(0.06)).layer(GLOW_LAYER));
    frame.draw(Sprite::new(ring.outlined_in_pixels(2.5)).at(center).layer(GLOW_LAYER));
}
