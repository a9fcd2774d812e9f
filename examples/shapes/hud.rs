//! What keeps its size over the map: a title that is a mask, buttons that recharge and a line of help.

use std::f32::consts::TAU;

use spritekiln::prelude::*;

use super::art::Art;
use super::{fireballs, gauges, towers};

pub const GOLD: Color = Color::hex(0xffd45e);
const PLATE: Color = Color::hex(0x16284a);
const SHADOW: Color = Color::BLACK.with_alpha(0.4);
const SHADOW_OFFSET: Vec2 = vec2(0.0, 4.0);
const SHADOW_SOFTNESS: f32 = 14.0;

const TITLE: &str = "CROWN ISLE";
const TITLE_EM: f32 = 50.0;
const TITLE_PLACE: Vec2 = vec2(26.0, 8.0);
const TITLE_COLORS: [Color; 2] = [Color::hex(0xffffb0), Color::hex(0xff9400)];
const GLINT_SIZE: Vec2 = vec2(26.0, 120.0);
const GLINT_SLANT: f32 = 0.5;
const GLINT_SPEED: f32 = 150.0;

const HELP: &str = "Wheel: zoom    Space: whole island    Tab: counters";
const HELP_EM: f32 = 13.0;
const HELP_OUTLINE_WIDTH: f32 = 1.5;
const HELP_PLACE: Vec2 = vec2(28.0, 72.0);

const BAR_MIDDLE: Vec2 = vec2(134.0, 576.0);
const BAR_SIZE: Vec2 = vec2(232.0, 80.0);
const BAR_CORNER_RADIUS: f32 = 22.0;
const BUTTON: Color = Color::hex(0x35548f);
const BUTTON_RADIUS: f32 = 28.0;
const BUTTON_STEP: Vec2 = vec2(72.0, 0.0);
/// The colour of each button, and the seconds that it takes to recharge.
const ABILITIES: [(Color, f32); 3] =
    [(towers::ICE, 1.15), (fireballs::FIRE, 1.5), (Color::hex(0xa5e887), 3.0)];

pub struct Hud {
    title: Text,
    help: Text,
    icons: [SpriteId; 3],
}

impl Hud {
    pub fn new(art: &Art) -> spritekiln::Result<Self> {
        let font = Font::parse(notosans::BOLD_TTF)?;
        Ok(Self {
            title: TextStyle::new(&font, TITLE_EM).layout(TITLE),
            help: TextStyle::new(&font, HELP_EM).outline(HELP_OUTLINE_WIDTH, PLATE).layout(HELP),
            icons: art.icons,
        })
    }

    pub fn draw(&self, frame: &mut Frame) {
        self.draw_title(frame);
        frame.draw(Sprite::new(&self.help).at(HELP_PLACE));
        self.draw_buttons(frame);
    }

    fn draw_title(&self, frame: &mut Frame) {
        let area = self.title.bounds().translated(TITLE_PLACE);
        let mut gradient = Mesh::grid(area, [1, 1]);
        for vertex in gradient.vertices_mut() {
            vertex.color = TITLE_COLORS[0].mix(TITLE_COLORS[1], vertex.uv.y);
        }
        let glint = Shape::rounded_rect(GLINT_SIZE, 0.0).softened(GLINT_SIZE.x);
        let travelled = (frame.seconds() * GLINT_SPEED) % (2.0 * area.size().x);
        let glint_place = vec2(travelled - GLINT_SIZE.x, area.center().y);

        frame.draw(Sprite::new(&self.title).at(TITLE_PLACE + SHADOW_OFFSET).tinted(SHADOW));
        frame.masked(Sprite::new(&self.title).at(TITLE_PLACE), |frame| {
            frame.draw(Sprite::new(&gradient));
            frame.draw(Sprite::new(glint).at(glint_place).rotated(GLINT_SLANT));
        });
    }

    fn draw_buttons(&self, frame: &mut Frame) {
        draw_plate(frame, Shape::rounded_rect(BAR_SIZE, BAR_CORNER_RADIUS), BAR_MIDDLE);
        let mut place = BAR_MIDDLE - BUTTON_STEP;
        for (icon, (color, recharge_seconds)) in self.icons.into_iter().zip(ABILITIES) {
            let charge = (frame.seconds() / recharge_seconds).fract();
            let wait = Shape::pie(BUTTON_RADIUS, gauges::TOP, (charge - 1.0) * TAU);
            frame.draw(Sprite::new(Shape::circle(BUTTON_RADIUS)).at(place).tinted(BUTTON));
            frame.draw(Sprite::new(icon).at(place));
            frame.draw(Sprite::new(wait).at(place).tinted(SHADOW));
            gauges::draw_cooldown(frame, place, BUTTON_RADIUS, charge, color);
            place += BUTTON_STEP;
        }
    }
}

/// A dark plate with a soft shadow.
pub fn draw_plate(frame: &mut Frame, shape: Shape, middle: Vec2) {
    frame.draw(Sprite::new(shape.softened(SHADOW_SOFTNESS)).at(middle + SHADOW_OFFSET).tinted(SHADOW));
    frame.draw(Sprite::new(shape).at(middle).tinted(PLATE));
}
