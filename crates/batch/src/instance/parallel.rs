//! Converts a long list on all cores.
//!
//! Each task must know where its quads go, so each sprite's quad has the sprite's own index. A sprite that is not
//! [simple](Instance::simple) leaves a hole, and the builder puts its quads after all the others. The draw calls then
//! jump from span to span in layer order, so a list of a few long spans needs no sort of its sprites.

use std::ops::Range;

use spritekiln_atlas::internal::{Feedback, Lookup, Shortcuts};
use spritekiln_core::internal::{Placement, SPRITES_PER_TASK, run_tasks};
use wgpu::WriteOnly;

use super::layout::{INSTANCE_BYTES, Instance, LevelCheck};
use super::level::ShaderLevel;
use super::writer::QUADS_PER_BLOCK;

/// Each task has feedback of its own to clear and to merge, so there are just enough to even out the threads' work.
const TASKS_PER_THREAD: usize = 4;
/// Each jump is a draw call. A list that would need more is converted on one thread, where it needs none.
const MAX_JUMPS: usize = 32;
/// Fewer simple sprites than this between two with details are left to the builder too. A HUD of many labels and
/// rectangles is then one jump.
const MIN_GAP: usize = 64;
/// After a list that had to be given up, the next ones are not tried. The pause doubles up to this many lists.
const MAX_PAUSE: u32 = 64;

/// Neighbouring sprites that are in layer order, and whose quads are written. Or else one sprite, whose quads are not.
#[derive(Clone, Debug)]
pub(super) struct Span {
    pub sprites: Range<usize>,
    /// The shader that the quads need, if they are written.
    pub level: Option<ShaderLevel>,
    first_layer: i32,
    last_layer: i32,
}

impl Span {
    fn new(all: &[Placement], sprites: Range<usize>, level: Option<ShaderLevel>) -> Self {
        Self { first_layer: all[sprites.start].layer, last_layer: all[sprites.end - 1].layer, sprites, level }
    }

    /// Whether the quads of another span will not lie straight after this one's.
    fn jumps_to(&self, next: &Self) -> bool {
        match (self.level, next.level) {
            (Some(_), Some(_)) => self.sprites.end != next.sprites.start,
            (None, None) => false,
            _ => true,
        }
    }
}

/// All the spans of a list.
pub(super) struct Spans<'a> {
    pub in_layer_order: &'a [Span],
    pub needed_sorting: bool,
}

/// What one task has found. It keeps its memory from list to list.
#[derive(Debug, Default)]
struct Share {
    feedback: Feedback,
    spans: Vec<Span>,
    is_given_up: bool,
}

#[derive(Debug, Default)]
pub(super) struct ParallelConverter {
    shares: Vec<Share>,
    spans: Vec<Span>,
    /// The length of the last pause, and how many lists of it are left.
    pause: u32,
    lists_to_skip: u32,
}

/// Some sprites of a list, and the memory for their quads.
struct Task<'a> {
    sprites: Range<usize>,
    memory: WriteOnly<'a, [u8]>,
}

impl ParallelConverter {
    /// Writes a quad for each simple sprite, and notes those in `feedback`. If the list is short, or mixes kinds or
    /// layers finely, this returns `None` and may leave `memory` partly written.
    pub fn convert(
        &mut self,
        sprites: &[Placement],
        lookup: &Lookup,
        feedback: &mut Feedback,
        mut memory: WriteOnly<'_, [u8]>,
    ) -> Option<Spans<'_>> {
        if sprites.len() < 2 * SPRITES_PER_TASK {
            return None;
        }
        if self.lists_to_skip > 0 {
            self.lists_to_skip -= 1;
            return None;
        }
        let count = (sprites.len() / SPRITES_PER_TASK).min(rayon::current_num_threads() * TASKS_PER_THREAD);
        self.shares.resize_with(count, Share::default);
        let mut rest = Task { sprites: 0..sprites.len(), memory: memory.slice(..) };
        let tasks =
            self.shares.iter_mut().map(|share| (rest.take_first(sprites.len().div_ceil(count)), share));
        run_tasks(tasks, |(task, share)| {
            share.feedback.begin_share_of(feedback);
            share.spans.clear();
            share.is_given_up = !task.run(sprites, lookup, share);
        });
        let is_converted = self.shares.iter().all(|share| !share.is_given_up);
        let Some(needed_sorting) = is_converted.then(|| self.order_spans(sprites)).flatten() else {
            self.lists_to_skip = self.pause;
            self.pause = (2 * self.pause).clamp(1, MAX_PAUSE);
            return None;
        };
        self.pause = 0;
        for share in &self.shares {
            feedback.merge(&share.feedback);
        }
        Some(Spans { in_layer_order: &self.spans, needed_sorting })
    }

    /// Gathers the tasks' spans in layer order, and returns whether that took a sort. With too many jumps it is `None`.
    fn order_spans(&mut self, sprites: &[Placement]) -> Option<bool> {
        let spans = self.shares.iter().flat_map(|share| &share.spans);
        let needs_sorting = !spans.clone().is_sorted_by(|span, next| span.last_layer <= next.first_layer);
        self.spans.clear();
        for span in spans {
            if !needs_sorting || span.first_layer == span.last_layer {
                self.spans.push(span.clone());
                continue;
            }
            let mut start = span.sprites.start;
            for of_one_layer in
                sprites[span.sprites.clone()].chunk_by(|sprite, next| sprite.layer == next.layer)
            {
                self.spans.push(Span::new(sprites, start..start + of_one_layer.len(), span.level));
                start += of_one_layer.len();
            }
        }
        if needs_sorting {
            self.spans.sort_unstable_by_key(|span| (span.first_layer, span.sprites.start));
        }
        let jumps = self.spans.windows(2).filter(|pair| pair[0].jumps_to(&pair[1])).count();
        (jumps <= MAX_JUMPS).then_some(needs_sorting)
    }
}

impl Task<'_> {
    /// Cuts off the first sprites, up to this many.
    fn take_first(&mut self, count: usize) -> Self {
        let count = count.min(self.sprites.len());
        let start = self.sprites.start;
        self.sprites.start += count;
        let (first, rest) = std::mem::take(&mut self.memory).split_at(count * INSTANCE_BYTES);
        self.memory = rest;
        Self { sprites: start..start + count, memory: first }
    }

    /// Gives up and returns `false` as soon as its sprites alone look like too many jumps.
    fn run(mut self, all: &[Placement], lookup: &Lookup, share: &mut Share) -> bool {
        let Share { feedback, spans, .. } = share;
        let mut breaks = 0;
        let mut start = self.sprites.start;
        while start < self.sprites.end {
            let end = self.sprites.end.min(start + QUADS_PER_BLOCK);
            let [first_byte, end_byte] =
                [start, end].map(|index| (index - self.sprites.start) * INSTANCE_BYTES);
            let (count, level) =
                convert_span(&all[start..end], self.memory.slice(first_byte..end_byte), lookup, feedback);
            if count > 0 {
                spans.push(Span::new(all, start..start + count, Some(level)));
                start += count;
                breaks += usize::from(start < end);
            } else {
                // The last sprite with a detail is left to the next turn, so that the search goes on from there.
                let gap = &all[start..self.sprites.end.min(start + MIN_GAP)];
                let left = gap.iter().rposition(|sprite| sprite.style.detail().is_some()).unwrap_or(0).max(1);
                spans.extend((start..start + left).map(|index| Span::new(all, index..index + 1, None)));
                start += left;
            }
            if breaks > MAX_JUMPS || spans.len() > self.sprites.len() / 2 {
                return false;
            }
        }
        true
    }
}

/// Writes quads up to the first sprite that is not simple or is out of order. Returns how many, and their level.
fn convert_span(
    sprites: &[Placement],
    mut memory: WriteOnly<'_, [u8]>,
    lookup: &Lookup,
    feedback: &mut Feedback,
) -> (usize, ShaderLevel) {
    let mut check = LevelCheck::default();
    let mut count = 0;
    while let Some(sprite) = sprites.get(count) {
        if count > 0 && sprite.layer < sprites[count - 1].layer {
            break;
        }
        let Some(quad) = Instance::simple(sprite, lookup, feedback) else { break };
        check.add(&quad);
        memory
            .slice(count * INSTANCE_BYTES..(count + 1) * INSTANCE_BYTES)
            .copy_from_slice(bytemuck::bytes_of(&quad));
        count += 1;

        let rest = memory.slice(count * INSTANCE_BYTES..);
        count +=
            take_shortcuts(&sprites[count..], sprite.layer, rest, feedback.shortcuts(lookup), &mut check);
    }
    (count, check.level())
}

/// Writes quads for as long as the sprites are in layer order and have shortcuts, and returns how many. Nearly all of a
/// long list goes through this loop. It calls nothing, so that all that it needs stays in registers.
#[inline(never)]
fn take_shortcuts(
    sprites: &[Placement],
    layer: i32,
    mut memory: WriteOnly<'_, [u8]>,
    shortcuts: Shortcuts<'_>,
    check: &mut LevelCheck,
) -> usize {
    let mut own_check = *check;
    let mut count = 0;
    let mut last_layer = layer;
    while count < sprites.len() {
        let sprite = &sprites[count];
        if sprite.layer < last_layer {
            break;
        }
        last_layer = sprite.layer;
        let Some(quad) = Instance::by_shortcut(sprite, shortcuts) else { break };
        own_check.add(&quad);
        memory
            .slice(count * INSTANCE_BYTES..(count + 1) * INSTANCE_BYTES)
            .copy_from_slice(bytemuck::bytes_of(&quad));
        count += 1;
    }
    *check = own_check;
    count
}
