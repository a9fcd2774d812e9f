//! The explorer, whose torch is a cone light. It sweeps the hall until the pointer moves, and then follows that.

use spritekiln::prelude::*;

use super::dungeon::Dungeon;

const START: Vec2 = vec2(385.0, 250.0);
const BODY: Vec2 = vec2(26.0, 26.0);
const SPEED: f32 = 130.0;
/// The explorer stops this far from the pointer.
const STOP_DISTANCE: f32 = 110.0;
/// The sweep goes this far to each side, in radians.
const SWEEP_ANGLE: f32 = 0.5;
const SWEEP_SPEED: f32 = 0.8;

const TORCH: Color = Color::hex(0xffe49c);
const TORCH_REACH: f32 = 560.0;
const TORCH_ANGLE: f32 = 0.9;
const TORCH_RADIUS: f32 = 3.0;
/// A small light shows the explorer, who stands behind the cone.
const HALO_REACH: f32 = 80.0;
const HALO: Color = TORCH.with_alpha(0.65);

pub struct Explorer {
    art: SpriteId,
    place: Vec2,
    facing: f32,
    /// A window that opens under the pointer reports it at once, which is not yet a move.
    first_pointer: Option<Vec2>,
    follows_pointer: bool,
}

impl Explorer {
    pub fn new(library: &Library) -> spritekiln::Result<Self> {
        let art = library.sprite("explorer")?;
        Ok(Self { art, place: START, facing: 0.0, first_pointer: None, follows_pointer: false })
    }

    pub fn update(&mut self, frame: &Frame, dungeon: &Dungeon) {
        let pointer = frame.input().pointer();
        self.first_pointer = self.first_pointer.or(pointer);
        self.follows_pointer |= pointer != self.first_pointer;
        if !self.follows_pointer {
            self.facing = SWEEP_ANGLE * (frame.seconds() * SWEEP_SPEED).sin();
        } else if let Some(pointer) = pointer {
            self.walk_towards(pointer, frame.delta(), dungeon);
        }
    }

    fn walk_towards(&mut self, goal: Vec2, seconds: f32, dungeon: &Dungeon) {
        let way = goal - self.place;
        let stride = (way.length() - STOP_DISTANCE).clamp(0.0, SPEED * seconds);
        self.facing = way.to_angle();
        self.place += dungeon.slide(Rect::centered(self.place, BODY), way.normalize_or_zero() * stride);
    }

    pub fn draw(&self, frame: &mut Frame) {
        frame.draw(Sprite::new(self.art).at(self.place).rotated(self.facing));
    }

    pub fn shine(&self, frame: &mut Frame, occluders: &Occluders) {
        let torch = Light::cone(TORCH_REACH, TORCH_ANGLE).shadowed_by(occluders).source_radius(TORCH_RADIUS);
        let halo = Light::point(HALO_REACH).shadowed_by(occluders);
        frame.draw(Sprite::new(torch).at(self.place).rotated(self.facing).tinted(TORCH));
        frame.draw(Sprite::new(halo).at(self.place).tinted(HALO));
    }
}
