//! Advances a world by one step, and reports what its clips reached.

use spritekiln_core::{Clip, ClipEvent, ClipPlayer};

use super::{ActorId, World};

/// A clip that had events in the last step. Events borrow from their clip, so they are not stored: the step
/// is played again from this copy of the player.
#[derive(Clone, Debug)]
pub(super) struct EventSource {
    actor: ActorId,
    clip: Clip,
    player_before_step: ClipPlayer,
}

impl World {
    /// Begins a step: moves actors by their velocities and advances their clips. A time that is not a
    /// number above 0 counts as 0.
    pub fn update(&mut self, seconds: f32) {
        let seconds = if seconds.is_finite() { seconds.max(0.0) } else { 0.0 };
        self.step = self.step.wrapping_add(1);
        self.step_seconds = seconds;
        self.event_sources.clear();

        // The list is packed in place as actors that have come to rest drop out of it.
        let mut slots = std::mem::take(&mut self.active_slots);
        let mut kept = 0;
        for index in 0..slots.len() {
            let slot = slots[index];
            if self.node(slot).actor.is_active() {
                self.advance_actor(slot, seconds);
                self.visit_subtree(slot, Self::refresh);
                slots[kept] = slot;
                kept += 1;
            } else {
                self.node_mut(slot).is_in_active_list = false;
            }
        }
        slots.truncate(kept);
        // Refreshing a node may have added its slot to the world's list in the meantime.
        slots.append(&mut self.active_slots);
        self.active_slots = slots;
    }

    /// What the clips reached in the last [`update`](Self::update).
    pub fn events(&self) -> impl Iterator<Item = (ActorId, ClipEvent<'_>)> {
        self.event_sources.iter().flat_map(|source| {
            let mut player = source.player_before_step;
            player.advance(&source.clip, self.step_seconds).map(|event| (source.actor, event))
        })
    }

    #[inline]
    fn advance_actor(&mut self, slot: u32, seconds: f32) {
        let node = &mut self.nodes[slot as usize];
        let actor = &mut node.actor;
        actor.position += actor.velocity * seconds;
        actor.rotation += actor.spin * seconds;

        if let Some(play) = actor.puppet_play_mut() {
            play.advance_fades(seconds);
        }
        let Some(clip) = &actor.clip else { return };
        let player_before_step = actor.player;
        let first_event = actor.player.advance(clip, seconds).next();
        if first_event.is_some() {
            let id = ActorId { slot, serial: node.serial };
            self.event_sources.push(EventSource { actor: id, clip: clip.clone(), player_before_step });
        }
    }
}
