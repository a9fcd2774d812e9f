//! The red that closes in from the edges of the view when the ship is hit.

use spritekiln::prelude::*;

const SECONDS: f32 = 0.7;
/// How far the red reaches into the view.
const DEPTH: f32 = 130.0;
const CORNER_RADIUS: f32 = 260.0;
const RED: Color = Color::hex(0xff2440);
const FIRST_ALPHA: f32 = 0.5;

#[derive(Default)]
pub struct Alarm {
    seconds_left: f32,
}

impl Alarm {
    pub fn raise(&mut self) {
        self.seconds_left = SECONDS;
    }

    pub fn update(&mut self, seconds: f32) {
        self.seconds_left -= seconds;
    }

    /// A soft outline is one quad, where a `Vignette` would send the whole battle through another pass.
    pub fn draw(&self, list: &mut DrawList, view: Rect) {
        if self.seconds_left <= 0.0 {
            return;
        }
        // The outline lies around the view, so that only its inner fade shows.
        let border =
            Shape::rounded_rect(view.size() + DEPTH, CORNER_RADIUS).outlined(2.0 * DEPTH).softened(DEPTH);
        let color = RED.with_alpha(FIRST_ALPHA * self.seconds_left / SECONDS);
        // The bullets stay above it, since they must still be dodged.
        list.push(Sprite::new(border).at(view.center()).tinted(color).layer(-1));
    }
}
