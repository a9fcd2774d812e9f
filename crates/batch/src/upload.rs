//! Sends a batch its quads: only those that changed or, where all of them move, straight to the GPU.

use bytemuck::{bytes_of, cast_slice};
use glam::Vec2;
use spritekiln_core::internal::Placement;

use crate::instances::Instance;

const STRIDE: usize = size_of::<Instance>();
/// A shorter list fits in the processor's cache, where a copy to compare with costs little.
const FEWEST_STREAMED: usize = 4096;

#[derive(Debug, Default)]
pub(crate) struct Upload {
    /// For [`send_changes`](Self::send_changes).
    pub quads: Vec<Instance>,
    /// What this buffer is known to hold.
    sent: Vec<Instance>,
    buffer: Option<wgpu::Buffer>,
    /// The poses of a few sprites near each end of the last list.
    ends: Option<[[[Vec2; 3]; 8]; 2]>,
}

impl Upload {
    /// Whether a list is long and has changed near both ends, so that nearly all of it must be sent.
    pub fn is_all_new(&mut self, sprites: &[Placement]) -> bool {
        if sprites.len() < FEWEST_STREAMED {
            return false;
        }
        let pose = |position: usize| {
            [sprites[position].axes[0], sprites[position].axes[1], sprites[position].position]
        };
        let step = sprites.len() / 64;
        let ends = [0, 56].map(|first| std::array::from_fn(|number| pose((first + number) * step)));
        self.ends
            .replace(ends)
            .is_some_and(|before| (0..2).all(|end| bytes_of(&before[end]) != bytes_of(&ends[end])))
    }

    /// The queue's own memory for the first `count` quads. No copy of them is kept.
    pub fn memory(
        &mut self,
        queue: &wgpu::Queue,
        buffer: &wgpu::Buffer,
        count: usize,
    ) -> Option<wgpu::QueueWriteBufferView> {
        self.sent.clear();
        queue.write_buffer_with(buffer, 0, wgpu::BufferSize::new((count * STRIDE) as u64)?)
    }

    /// Sends the quads from the first that changed to the last, and returns their bytes.
    pub fn send_changes(&mut self, queue: &wgpu::Queue, buffer: &wgpu::Buffer) -> usize {
        if self.buffer.replace(buffer.clone()) != self.buffer {
            self.sent.clear();
        }
        let Self { quads, sent, .. } = self;
        let is_new =
            |position: &usize| sent.get(*position).map(bytes_of) != Some(bytes_of(&quads[*position]));
        let first = (0..quads.len()).find(is_new).unwrap_or(quads.len());
        let changed = &quads[first..(first..quads.len()).rfind(is_new).map_or(first, |last| last + 1)];
        if !changed.is_empty() {
            queue.write_buffer(buffer, (first * STRIDE) as u64, cast_slice(changed));
        }
        let bytes = size_of_val(changed);
        std::mem::swap(sent, quads);
        bytes
    }
}
