//! The puppet that an actor plays, with those that it is still fading from.

use spritekiln_animate::internal::{Edits, PoseExt};
use spritekiln_animate::{Pose, Puppet};
use spritekiln_core::ClipPlayer;

/// An actor that changes its animation faster than the fades end keeps only this many.
const MAX_FADES: usize = 4;

#[derive(Clone, Debug)]
pub(crate) struct PuppetPlay {
    pub puppet: Puppet,
    pub edits: Edits,
    /// The oldest first. Each fades into the next, and the last into `puppet`.
    fades: Vec<Fade>,
}

/// An animation that plays on while it fades out.
#[derive(Clone, Debug)]
struct Fade {
    puppet: Puppet,
    player: ClipPlayer,
    elapsed: f32,
    seconds: f32,
}

impl PuppetPlay {
    pub fn new(puppet: &Puppet) -> Self {
        Self { puppet: puppet.clone(), edits: Edits::default(), fades: Vec::new() }
    }

    /// `player` is where the present puppet has got to.
    pub fn change_to(&mut self, puppet: &Puppet, player: ClipPlayer, fade_seconds: f32) {
        let old = std::mem::replace(&mut self.puppet, puppet.clone());
        if !(fade_seconds.is_finite() && fade_seconds > 0.0) {
            self.fades.clear();
            return;
        }
        if self.fades.len() == MAX_FADES {
            self.fades.remove(0);
        }
        self.fades.push(Fade { puppet: old, player, elapsed: 0.0, seconds: fade_seconds });
    }

    pub fn is_fading(&self) -> bool {
        !self.fades.is_empty()
    }

    pub fn advance_fades(&mut self, seconds: f32) {
        for fade in &mut self.fades {
            _ = fade.player.advance(fade.puppet.clip(), seconds);
            fade.elapsed += seconds;
        }
        if let Some(finished) = self.fades.iter().rposition(|fade| fade.elapsed >= fade.seconds) {
            self.fades.drain(..=finished);
        }
    }

    /// The pose before the edits.
    pub fn blended_pose(&self, player: &ClipPlayer) -> Pose {
        let Some(oldest) = self.fades.first() else { return self.puppet.pose(player) };
        let mut pose = oldest.puppet.pose(&oldest.player);
        for (index, fade) in self.fades.iter().enumerate() {
            let next = match self.fades.get(index + 1) {
                Some(next) => next.puppet.pose(&next.player),
                None => self.puppet.pose(player),
            };
            pose = pose.blended(next, fade.elapsed / fade.seconds);
        }
        pose
    }

    pub fn pose(&self, player: &ClipPlayer) -> Pose {
        self.blended_pose(player).with_edits(&self.edits)
    }
}
