//! Converts a long list on all cores. That takes knowing where each quad goes, so each sprite must make just one.

use rayon::prelude::*;
use spritekiln_atlas::internal::Rows;
use spritekiln_core::internal::{Placement, SPRITES_PER_TASK};
use wgpu::WriteOnly;

use crate::instances::Instance;

/// Writes a quad for each sprite, and tells whether all are only tinted. It is `None`, with `memory` partly
/// written, if some sprite is not plain or is out of order.
pub(crate) fn convert(sprites: &[Placement], rows: Rows<'_>, memory: WriteOnly<'_, [u8]>) -> Option<bool> {
    let parts = rayon::iter::split((sprites, memory), |(sprites, memory)| {
        let middle = sprites.len() / 2;
        if middle < SPRITES_PER_TASK || sprites[middle - 1].layer > sprites[middle].layer {
            return ((sprites, memory), None);
        }
        let (first, second) = memory.split_at(middle * size_of::<Instance>());
        ((&sprites[..middle], first), Some((&sprites[middle..], second)))
    });
    parts
        .map(|(sprites, memory)| convert_part(sprites, rows, memory))
        .try_reduce(|| true, |first, second| Some(first && second))
}

fn convert_part(sprites: &[Placement], rows: Rows<'_>, memory: WriteOnly<'_, [u8]>) -> Option<bool> {
    let (mut layer, mut extras) = (i32::MIN, 0);
    for (sprite, slot) in sprites.iter().zip(memory.into_chunks::<{ size_of::<Instance>() }>().0) {
        (std::mem::replace(&mut layer, sprite.layer) <= sprite.layer).then_some(())?;
        let quad = Instance::plain(sprite, rows)?;
        extras |= quad.extras();
        slot.write(bytemuck::cast(quad));
    }
    Some(extras == 0)
}
