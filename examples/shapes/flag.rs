//! A flag that waves: a grid whose vertices are moved and shaded in each frame.

use spritekiln::prelude::*;

const POLE_HEIGHT: f32 = 66.0;
const POLE_WIDTH: f32 = 3.0;
const POLE: Color = Color::hex(0x573220);
const CLOTH_SIZE: Vec2 = vec2(66.0, 38.0);
const CELLS: [u32; 2] = [48, 4];
const WAVE_HEIGHT: f32 = 6.0;
/// These two are in radians, across the cloth and in a second.
const WAVE_PHASES: Vec2 = vec2(9.0, 1.5);
const WAVE_SPEED: f32 = 5.0;
const FOLD: Color = Color::hex(0x9aa4c8);

pub fn draw(frame: &mut Frame, banner: SpriteId, foot: Vec2) {
    let top = foot - Vec2::Y * POLE_HEIGHT;
    let mut cloth = Mesh::grid(Rect::new(Vec2::ZERO, CLOTH_SIZE), CELLS).with_art(banner);
    for vertex in cloth.vertices_mut() {
        let phase = vertex.uv.dot(WAVE_PHASES) - frame.seconds() * WAVE_SPEED;
        vertex.position.y += WAVE_HEIGHT * vertex.uv.x * phase.sin();
        vertex.color = Color::WHITE.mix(FOLD, 0.5 + 0.5 * phase.cos());
    }
    frame.draw(Sprite::new(&cloth).at(top));
    frame.draw(Sprite::capsule(foot, top, POLE_WIDTH).tinted(POLE));
}
