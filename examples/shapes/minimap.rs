//! A round minimap: the ground through an inset camera, inside a mask.

use spritekiln::prelude::*;

use super::army::Soldier;
use super::{SIZE, hud, island, territory};

const MIDDLE: Vec2 = vec2(1016.0, 526.0);
const RADIUS: f32 = 84.0;
const RIM_WIDTH: f32 = 3.0;
/// The radius of the part of the world that it shows.
const REACH: f32 = 660.0;
const DOT_RADIUS: f32 = 20.0;
const VIEW_PIXELS: f32 = 1.5;

/// `in_view` is the part of the world that the main camera shows.
pub fn draw(frame: &mut Frame, in_view: Rect, soldiers: &[Soldier], draw_ground: impl FnOnce(&mut Frame)) {
    let screen = frame.screen();
    frame.set_camera(screen);
    hud::draw_plate(frame, Shape::circle(RADIUS + 2.0 * RIM_WIDTH), MIDDLE);

    let inset = screen.inset(Rect::centered(MIDDLE, Vec2::splat(2.0 * RADIUS)));
    frame.set_camera(inset.zoomed(RADIUS / REACH).looking_at(SIZE / 2.0));
    // A mask is seen through the present camera, so its radius is in the world's units.
    let disc = Sprite::new(Shape::circle(REACH)).at(SIZE / 2.0);
    frame.masked(disc, |frame| {
        frame.draw(Sprite::rect(Rect::centered(SIZE / 2.0, Vec2::splat(2.0 * REACH))).tinted(island::SEA));
        draw_ground(frame);
        for soldier in soldiers {
            frame.draw(Sprite::new(Shape::circle(DOT_RADIUS)).at(soldier.place).tinted(territory::RED));
        }
        let outline = Shape::rounded_rect(in_view.size(), 0.0).outlined_in_pixels(VIEW_PIXELS);
        frame.draw(Sprite::new(outline).at(in_view.center()));
    });

    frame.set_camera(screen);
    frame.draw(Sprite::new(Shape::ring(RADIUS, RIM_WIDTH)).at(MIDDLE).tinted(hud::GOLD));
}
