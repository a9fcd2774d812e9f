//! Fog: an effect that reads a sprite of noise, and that a uniform moves. It lies under the lights, which colour it.

use spritekiln::prelude::*;

use super::SIZE;

/// `parameters.x` is the width of the noise in the world, and `parameters.y` the opacity of the thickest fog.
const SOURCE: &str = "
var<uniform> drift: vec2f;

fn effect(pixel: Pixel) -> vec4f {
    let place = pixel.world / pixel.parameters.x;
    // Two layers that move apart keep the noise from looking like a sliding picture.
    let noise = second_at(place - drift).a + second_at(place.yx * 0.6 + drift).a;
    return pixel.color * smoothstep(0.85, 1.45, noise) * pixel.parameters.y;
}";
const NOISE_WIDTH: f32 = 460.0;
const OPACITY: f32 = 0.6;
/// In widths of the noise a second.
const WIND: Vec2 = vec2(0.03, 0.012);
const COLOR: Color = Color::hex(0xf0f4ff);

pub struct Fog {
    effect: Effect,
}

impl Fog {
    pub fn new(library: &Library) -> spritekiln::Result<Self> {
        Ok(Self { effect: Effect::new("fog", SOURCE)?.with_second(library.sprite("noise")?) })
    }

    pub fn draw(&mut self, frame: &mut Frame) {
        let drift = WIND * frame.seconds();
        if let Err(error) = self.effect.set_uniform("drift", &drift.to_array()) {
            frame.fail(error);
        }
        let sheet = Sprite::rect(Rect::new(Vec2::ZERO, SIZE)).tinted(COLOR);
        frame.draw(self.effect.on(sheet, [NOISE_WIDTH, OPACITY, 0.0, 0.0]));
    }
}
