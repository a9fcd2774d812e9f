//! Reads the fox's run and jump from the keys and the fingers.

use spritekiln::prelude::*;

use super::SIZE;
use super::shared::controls::Controls;

/// A finger that is nearer to the fox than this does not make it run.
const DEAD_ZONE: f32 = 40.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Steering {
    /// From -1 for left to 1 for right.
    pub heading: f32,
    pub jumps: bool,
}

impl Steering {
    pub const IDLE: Self = Self { heading: 0.0, jumps: false };

    /// `fox` is in the design area, as the fingers are.
    pub fn read(controls: &Controls, fox: Vec2) -> Self {
        let fingers = &controls.held_points;
        // With two fingers down, the high one is there to jump.
        let leading_finger = fingers.iter().find(|point| !is_high(**point)).or(fingers.first());
        let heading = match leading_finger {
            Some(point) => ((point.x - fox.x) / DEAD_ZONE).trunc().clamp(-1.0, 1.0),
            None => controls.direction().x,
        };
        let key_jumps = controls.keys().any(|key| key == Key::Space) || controls.direction().y < 0.0;
        let finger_jumps = fingers.iter().copied().chain(controls.lifted_points()).any(is_high);
        Self { heading, jumps: key_jumps || finger_jumps }
    }
}

fn is_high(point: Vec2) -> bool {
    point.y < SIZE.y / 2.0
}
