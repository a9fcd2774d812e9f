//! The round map in the corner. It draws the island's own art, small.

use spritekiln::glam::Affine2;
use spritekiln::prelude::*;

use super::super::battle::Battle;
use super::super::island::AREA;
use super::super::scene::{Land, SEA};
use super::{CREAM, GOLD, INK, MARGIN};

/// One dot stands for this many gloams.
const GLOAMS_PER_DOT: usize = 10;

#[derive(Default)]
pub struct Minimap {
    center: Vec2,
    radius: f32,
}

impl Minimap {
    pub fn fit(&mut self, screen: Rect) {
        self.radius = (screen.size().min_element() * 0.125).min(90.0);
        self.center = vec2(screen.max.x - MARGIN - self.radius, MARGIN + self.radius);
    }

    fn island_to_hud(&self) -> Affine2 {
        let scale = 2.0 * self.radius / AREA.size().x;
        Affine2::from_scale_angle_translation(Vec2::splat(scale), 0.0, self.center - AREA.center() * scale)
    }

    /// The place of the island that a point of the HUD shows, if it is on the map.
    pub fn place_at(&self, point: Vec2) -> Option<Vec2> {
        (point.distance(self.center) < self.radius)
            .then(|| self.island_to_hud().inverse().transform_point2(point))
    }

    pub fn draw(&self, frame: &mut Frame, battle: &Battle, view: &Camera, land: &Land) {
        let to_hud = self.island_to_hud();
        let disc = Sprite::new(Shape::circle(self.radius)).at(self.center);
        let dot =
            |place: Vec2, radius: f32| Sprite::new(Shape::circle(radius)).at(to_hud.transform_point2(place));
        frame.draw(disc.tinted(SEA));
        frame.masked(disc, |frame| {
            frame.draw(Sprite::new(land.ground).transformed(to_hud));
            frame.draw(Sprite::new(land.roads).transformed(to_hud));
            for gloam in battle.horde.gloams.iter().step_by(GLOAMS_PER_DOT) {
                frame.draw(dot(gloam.position, 1.4).tinted(Color::hex(0x6a30d0)));
            }
            for soldier in battle.posts.iter().flatten() {
                frame.draw(dot(soldier.post, 2.4).tinted(Color::hex(0xe8404e)));
            }
            frame.draw(dot(land.lantern + Vec2::Y * 150.0, 4.0).tinted(GOLD));
            let seen = view.visible_area().transformed(to_hud);
            let outline = Shape::rounded_rect(seen.size().max(Vec2::splat(5.0)), 2.0).outlined(1.5);
            frame.draw(Sprite::new(outline).at(seen.center()));
        });
        for (width, color) in [(6.0, INK), (2.0, CREAM)] {
            frame.draw(Sprite::new(Shape::circle(self.radius).outlined(width)).at(self.center).tinted(color));
        }
    }
}
