//! The fox's looks. It is a puppet, so that the shadow in its art can be left out.

use spritekiln::prelude::*;

use super::trail::{Gait, Trail};

const STANDING_FRAME: usize = 6;
const LEAPING_FRAME: usize = 2;
/// How much faster than its art's walk the fox runs.
const PACE: f32 = 1.8;
/// In radians a second.
const PULSE_SPEED: f32 = 30.0;
const HURT_OPACITY: f32 = 0.55;
const PULSE_DEPTH: f32 = 0.25;

pub struct Fox {
    walk: Puppet,
    painted_shadow: PartId,
}

impl Fox {
    pub fn new(library: &Library) -> spritekiln::Result<Self> {
        let walk = library.puppet("fox.walk")?;
        let painted_shadow = walk.part("shadow")?;
        Ok(Self { walk, painted_shadow })
    }

    pub fn draw(&self, list: &mut DrawList, trail: &Trail, feet: Vec2) {
        let pose = match trail.gait {
            Gait::Standing => self.walk.at_frame(STANDING_FRAME),
            Gait::Leaping => self.walk.at_frame(LEAPING_FRAME),
            Gait::Running { seconds } => self.walk.at(seconds * PACE),
        };
        let pose = pose.hidden(self.painted_shadow);
        let fox = Sprite::new(&pose).at(feet).stretched(trail.world[trail.fox].scale);
        if trail.grace > 0.0 {
            let opacity = HURT_OPACITY + PULSE_DEPTH * (trail.grace * PULSE_SPEED).sin();
            // A group fades as one picture, so the limbs do not show through the body.
            list.grouped(&GroupStyle::new().opacity(opacity), |list| list.push(fox));
        } else {
            list.push(fox);
        }
    }
}
