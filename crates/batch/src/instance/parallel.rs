//! Converts a long list on all cores. Each task must know where its quads go, so each sprite must make just one.

use rayon::prelude::*;
use spritekiln_atlas::internal::{Feedback, Lookup};
use spritekiln_core::internal::{Placement, SPRITES_PER_TASK};
use wgpu::WriteOnly;

use super::layout::{INSTANCE_BYTES, Instance, TintOnlyCheck};

/// Each task has feedback of its own to clear and to merge, so there are just enough to even out the threads' work.
const TASKS_PER_THREAD: usize = 2;

/// What was learnt of the quads while they were written.
#[derive(Clone, Copy)]
pub(super) struct Converted {
    pub is_only_tinted: bool,
}

/// Keeps the feedback of each task, with its memory.
#[derive(Debug, Default)]
pub(super) struct ParallelConverter {
    shares: Vec<Feedback>,
}

/// Some sprites, the memory for their quads, and feedback for each task that they are to be cut into.
struct Task<'a> {
    sprites: &'a [Placement],
    memory: WriteOnly<'a, [u8]>,
    shares: &'a mut [Feedback],
}

impl ParallelConverter {
    /// Writes a quad for each sprite, and notes them in `feedback`. If some sprite is not plain or is out of order,
    /// this returns `None` and leaves `memory` partly written.
    pub fn convert<'a>(
        &'a mut self,
        sprites: &'a [Placement],
        lookup: &Lookup,
        feedback: &mut Feedback,
        mut memory: WriteOnly<'_, [u8]>,
    ) -> Option<Converted> {
        let count =
            (sprites.len() / SPRITES_PER_TASK).clamp(1, rayon::current_num_threads() * TASKS_PER_THREAD);
        self.shares.resize_with(count, Feedback::default);
        for share in &mut self.shares {
            share.begin_share_of(feedback);
        }
        let tasks = rayon::iter::split(
            Task { sprites, memory: memory.slice(..), shares: &mut self.shares },
            Task::split,
        );
        let converted = tasks.map(|task| task.run(lookup)).try_reduce(
            || Converted { is_only_tinted: true },
            |first, second| Some(Converted { is_only_tinted: first.is_only_tinted && second.is_only_tinted }),
        )?;
        for share in &self.shares {
            feedback.merge(share);
        }
        Some(converted)
    }
}

impl Task<'_> {
    /// Cuts a task in two, if it has feedback for both. It never cuts between two sprites that are out of order,
    /// because then neither part would notice them.
    fn split(self) -> (Self, Option<Self>) {
        let first_share_count = self.shares.len() / 2;
        let middle = self.sprites.len() / self.shares.len() * first_share_count;
        if middle == 0 || self.sprites[middle - 1].layer > self.sprites[middle].layer {
            return (self, None);
        }
        let (first_sprites, second_sprites) = self.sprites.split_at(middle);
        let (first_memory, second_memory) = self.memory.split_at(middle * INSTANCE_BYTES);
        let (first_shares, second_shares) = self.shares.split_at_mut(first_share_count);
        let first = Self { sprites: first_sprites, memory: first_memory, shares: first_shares };
        let second = Self { sprites: second_sprites, memory: second_memory, shares: second_shares };
        (first, Some(second))
    }

    fn run(self, lookup: &Lookup) -> Option<Converted> {
        let (slots, _) = self.memory.into_chunks::<INSTANCE_BYTES>();
        let feedback = &mut self.shares[0];
        let mut last_layer = i32::MIN;
        let mut check = TintOnlyCheck::default();
        let mut shortcuts = feedback.shortcuts(lookup);
        for (sprite, slot) in self.sprites.iter().zip(slots) {
            if sprite.layer < last_layer {
                return None;
            }
            last_layer = sprite.layer;
            let write = |quad: Instance| {
                check.add(&quad);
                slot.write(bytemuck::cast(quad));
            };
            if let Some(quad) = Instance::by_shortcut(sprite, shortcuts) {
                write(quad);
            } else {
                std::hint::cold_path();
                write(Instance::plain(sprite, lookup, feedback)?);
                shortcuts = feedback.shortcuts(lookup);
            }
        }
        Some(Converted { is_only_tinted: check.is_only_tinted() })
    }
}
