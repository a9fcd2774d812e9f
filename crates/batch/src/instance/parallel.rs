//! Converts a long list on all cores. Each task must know where its quads go, so each sprite must make just one.

use rayon::prelude::*;
use spritekiln_atlas::internal::SpriteRows;
use spritekiln_core::internal::{Placement, SPRITES_PER_TASK};
use wgpu::WriteOnly;

use super::layout::{INSTANCE_BYTES, Instance, TintOnlyCheck};

/// What was learnt of the quads while they were written.
#[derive(Clone, Copy)]
pub(super) struct Converted {
    pub is_only_tinted: bool,
}

/// Some sprites, and the memory for their quads.
struct Task<'a> {
    sprites: &'a [Placement],
    memory: WriteOnly<'a, [u8]>,
}

/// Writes a quad for each sprite. If some sprite is not plain or is out of order, this returns `None` and leaves
/// `memory` partly written.
pub(super) fn convert<'a>(
    sprites: &'a [Placement],
    rows: SpriteRows<'_>,
    memory: WriteOnly<'a, [u8]>,
) -> Option<Converted> {
    let tasks = rayon::iter::split(Task { sprites, memory }, Task::split);
    tasks.map(|task| task.run(rows)).try_reduce(
        || Converted { is_only_tinted: true },
        |first, second| Some(Converted { is_only_tinted: first.is_only_tinted && second.is_only_tinted }),
    )
}

impl Task<'_> {
    /// Halves a task that is long enough. It never cuts between two sprites that are out of order, because then
    /// neither half would notice them.
    fn split(self) -> (Self, Option<Self>) {
        let middle = self.sprites.len() / 2;
        if middle < SPRITES_PER_TASK || self.sprites[middle - 1].layer > self.sprites[middle].layer {
            return (self, None);
        }
        let (first_sprites, second_sprites) = self.sprites.split_at(middle);
        let (first_memory, second_memory) = self.memory.split_at(middle * INSTANCE_BYTES);
        let first = Self { sprites: first_sprites, memory: first_memory };
        let second = Self { sprites: second_sprites, memory: second_memory };
        (first, Some(second))
    }

    fn run(self, rows: SpriteRows<'_>) -> Option<Converted> {
        let (slots, _) = self.memory.into_chunks::<INSTANCE_BYTES>();
        let mut last_layer = i32::MIN;
        let mut check = TintOnlyCheck::default();
        for (sprite, slot) in self.sprites.iter().zip(slots) {
            if sprite.layer < last_layer {
                return None;
            }
            last_layer = sprite.layer;
            let quad = Instance::plain(sprite, rows)?;
            check.add(&quad);
            slot.write(bytemuck::cast(quad));
        }
        Some(Converted { is_only_tinted: check.is_only_tinted() })
    }
}
