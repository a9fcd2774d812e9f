//! A row of switches. It is drawn after the chain, so it stays sharp and keeps its colours.

use spritekiln::prelude::*;

use super::SIZE;
use super::settings::{SWITCHES, Settings};

const EM: f32 = 14.0;
const CHIP_SIZE: Vec2 = vec2(112.0, 26.0);
const CHIP_STEP: f32 = 120.0;
const ROW_Y: f32 = SIZE.y - 20.0;
const TO_DOT: Vec2 = vec2(-42.0, 0.0);
const TO_LABEL: Vec2 = vec2(-31.0, 0.0);
const DOT_RADIUS: f32 = 4.0;
const CHIP: Color = Color::hex(0x0b0d1a).with_alpha(0.85);
const ON: Color = Color::hex(0xffdf9e);
const OFF: Color = Color::hex(0x666c88);

pub struct Hud {
    labels: Vec<Text>,
}

impl Hud {
    pub fn new() -> spritekiln::Result<Self> {
        let style = TextStyle::new(&Font::parse(notosans::BOLD_TTF)?, EM).anchor([0.0, 0.5]);
        let mut labels = Vec::new();
        for (number, (feature, _)) in (1..).zip(SWITCHES) {
            labels.push(style.layout(&format!("{number} {feature:?}")));
        }
        Ok(Self { labels })
    }

    pub fn draw(&self, frame: &mut Frame, settings: &Settings) {
        let chip = Shape::rounded_rect(CHIP_SIZE, CHIP_SIZE.y / 2.0);
        let row_width = CHIP_STEP * (SWITCHES.len() - 1) as f32;
        let mut place = vec2((SIZE.x - row_width) / 2.0, ROW_Y);
        for ((feature, _), label) in SWITCHES.into_iter().zip(&self.labels) {
            let color = if settings.is_on(feature) { ON } else { OFF };
            frame.draw(Sprite::new(chip).at(place).tinted(CHIP));
            frame.draw(Sprite::new(chip.outlined_in_pixels(1.0)).at(place).tinted(OFF));
            frame.draw(Sprite::new(Shape::circle(DOT_RADIUS)).at(place + TO_DOT).tinted(color));
            frame.draw(Sprite::new(label).at(place + TO_LABEL).tinted(color));
            place.x += CHIP_STEP;
        }
        if settings.shows_statistics {
            frame.draw_statistics();
        }
    }
}
