//! Sends a batch its quads: only those that changed or, where all of them move, straight to the GPU.

use std::ops::Range;

use bytemuck::{Pod, Zeroable, bytes_of, cast_slice};
use glam::Vec2;
use spritekiln_core::internal::{GenerationalId, Placement};

use super::quads::QuadBuffer;
use crate::instance::layout::{INSTANCE_BYTES, Instance};

/// A shorter list fits in the processor's cache, where a copy to compare with costs little.
const MIN_STREAMED_SPRITES: usize = 4096;
/// To probe a list, it is cut into this many parts, and the first sprite of some of them is looked at.
const PROBE_PARTS: usize = 64;
/// This many parts at each end of the list are probed.
const PROBES_PER_END: usize = 8;
/// What was sent is compared with what is staged in blocks of this many items.
const COMPARED_ITEMS: usize = 256;

/// The same as `Queue::write_buffer`, which panics on a buffer that a lost device has failed to make.
pub(super) fn write_bytes(queue: &wgpu::Queue, buffer: &wgpu::Buffer, offset: usize, bytes: &[u8]) {
    let Some(size) = wgpu::BufferSize::new(bytes.len() as u64) else { return };
    if let Some(mut memory) = queue.write_buffer_with(buffer, offset as u64, size) {
        memory.slice(..).copy_from_slice(bytes);
    }
}

/// Where a sprite is and how it is turned.
#[derive(Clone, Copy, Debug, Pod, Zeroable)]
#[repr(C)]
struct Pose {
    axes: [Vec2; 2],
    position: Vec2,
}

/// The poses of a few sprites near each end of a list.
#[derive(Clone, Copy, Debug)]
struct Probes {
    head: [Pose; PROBES_PER_END],
    tail: [Pose; PROBES_PER_END],
}

impl Probes {
    fn of(sprites: &[Placement]) -> Self {
        let part_length = sprites.len() / PROBE_PARTS;
        let pose_of_part = |part: usize| {
            let sprite = &sprites[part * part_length];
            Pose { axes: sprite.axes, position: sprite.position }
        };
        Self {
            head: std::array::from_fn(pose_of_part),
            tail: std::array::from_fn(|probe| pose_of_part(PROBE_PARTS - PROBES_PER_END + probe)),
        }
    }

    fn differ_at_both_ends(&self, other: &Self) -> bool {
        bytes_of(&self.head) != bytes_of(&other.head) && bytes_of(&self.tail) != bytes_of(&other.tail)
    }
}

#[derive(Debug, Default)]
pub(crate) struct QuadUpload {
    /// This frame's quads, for [`send_changes`](Self::send_changes).
    staged: Vec<Instance>,
    /// What the buffer is known to hold.
    sent: Vec<Instance>,
    /// The buffer that `sent` went to.
    buffer_id: Option<GenerationalId>,
    /// The probes of the last long list.
    last_probes: Option<Probes>,
}

impl QuadUpload {
    /// Returns whether a list is long and has changed near both ends, so that nearly all of it must be sent.
    /// It keeps the list's probes for the next call.
    pub fn probe_for_changes(&mut self, sprites: &[Placement]) -> bool {
        if sprites.len() < MIN_STREAMED_SPRITES {
            return false;
        }
        let probes = Probes::of(sprites);
        let has_changed = self.last_probes.as_ref().is_some_and(|last| last.differ_at_both_ends(&probes));
        self.last_probes = Some(probes);
        has_changed
    }

    /// The queue's own memory for the first `quad_count` quads of a buffer. No copy of them is kept.
    pub fn queue_memory(
        &mut self,
        queue: &wgpu::Queue,
        buffer: &QuadBuffer,
        quad_count: usize,
    ) -> Option<wgpu::QueueWriteBufferView> {
        self.sent.clear();
        let size = wgpu::BufferSize::new((quad_count * INSTANCE_BYTES) as u64)?;
        queue.write_buffer_with(&buffer.instances, 0, size)
    }

    /// Holds the quads that did not fit in the queue's memory.
    pub fn rest(&mut self) -> &mut Vec<Instance> {
        &mut self.staged
    }

    /// Sends those quads, to follow the ones that did fit, and returns their bytes.
    pub fn send_rest(&mut self, queue: &wgpu::Queue, buffer: &QuadBuffer, first_quad: usize) -> usize {
        let bytes: &[u8] = cast_slice(&self.staged);
        write_bytes(queue, &buffer.instances, first_quad * INSTANCE_BYTES, bytes);
        bytes.len()
    }

    /// Stages some quads, in place of all that were staged from `first_quad` on.
    pub fn stage(&mut self, first_quad: usize, quads: &[Instance]) {
        self.staged.truncate(first_quad);
        self.staged.extend_from_slice(quads);
    }

    /// Keeps no more than this many staged quads.
    pub fn truncate(&mut self, quad_count: usize) {
        self.staged.truncate(quad_count);
    }

    /// Sends the staged quads from the first that changed to the last, and returns their bytes.
    pub fn send_changes(&mut self, queue: &wgpu::Queue, buffer: &QuadBuffer) -> usize {
        if self.buffer_id != Some(buffer.id) {
            self.buffer_id = Some(buffer.id);
            self.sent.clear();
        }
        let changed = changed_range(&self.sent, &self.staged);
        write_bytes(
            queue,
            &buffer.instances,
            changed.start * INSTANCE_BYTES,
            cast_slice(&self.staged[changed.clone()]),
        );
        std::mem::swap(&mut self.sent, &mut self.staged);
        changed.len() * INSTANCE_BYTES
    }
}

/// The items from the first that differs from what was sent to the last that does.
pub(super) fn changed_range<T: Pod>(sent: &[T], staged: &[T]) -> Range<usize> {
    let has_changed = |&index: &usize| sent.get(index).map(bytes_of) != Some(bytes_of(&staged[index]));
    // Whole blocks are compared first, which is several times quicker.
    let blocks = sent.chunks_exact(COMPARED_ITEMS).zip(staged.chunks_exact(COMPARED_ITEMS));
    let same_blocks =
        blocks.take_while(|(old, new)| cast_slice::<T, u8>(old) == cast_slice::<T, u8>(new)).count();
    let Some(first) = (same_blocks * COMPARED_ITEMS..staged.len()).find(has_changed) else { return 0..0 };
    let last = (first..staged.len()).rfind(has_changed).unwrap_or(first);
    first..last + 1
}
