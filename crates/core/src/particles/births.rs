//! The births of the particles that may be alive. Nothing else is kept of a particle.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Arc, Weak};

use glam::Vec2;

use super::style::ParticleStyle;
use crate::Rect;
use crate::internal::GenerationalId;

/// The births in a block, which is a row of a texture on the GPU.
pub const BLOCK_BIRTHS: usize = 1024;
/// The most particles of one emitter. Past that, the oldest go early.
pub(super) const MAX_PARTICLES: usize = 1 << 20;
/// Times are counted in ticks of 15 µs, in 32 bits that wrap round after 18 hours. Only ages are ever used.
pub(super) const TICKS_PER_SECOND: f64 = 65_536.0;

pub(super) fn wrapped_ticks(seconds: f64) -> u32 {
    (seconds * TICKS_PER_SECOND).round().rem_euclid((1u64 << u32::BITS) as f64) as u32
}

/// Where and when a particle was born.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Birth {
    /// The position of the emitter.
    pub position: Vec2,
    /// The rotation of the emitter.
    pub rotation: f32,
    /// In ticks.
    pub time: u32,
}

impl Birth {
    /// In seconds, at a time in ticks.
    pub(super) fn age(&self, now: u32) -> f32 {
        now.wrapping_sub(self.time) as f32 / TICKS_PER_SECOND as f32
    }
}

#[derive(Clone, Debug)]
struct BirthBlock {
    births: Arc<Vec<Birth>>,
    /// The box around their positions.
    bounds: Rect,
}

/// Births by their serials, which count all that there have been.
///
/// A list shares the blocks with the emitter, so the next birth copies only the last one.
#[derive(Clone, Debug, Default)]
pub struct Births {
    serials: Range<u64>,
    /// The first holds the first serial, and each starts at a multiple of [`BLOCK_BIRTHS`].
    blocks: VecDeque<BirthBlock>,
}

impl Births {
    /// The serials of the births that are kept, from the oldest.
    pub fn serials(&self) -> Range<u64> {
        self.serials.clone()
    }

    /// The births from a serial that is kept to the end of its block.
    pub fn block_from(&self, serial: u64) -> &[Birth] {
        let block = serial / BLOCK_BIRTHS as u64 - self.serials.start / BLOCK_BIRTHS as u64;
        &self.blocks[block as usize].births[(serial % BLOCK_BIRTHS as u64) as usize..]
    }

    /// A box around the positions of the births.
    pub fn bounds(&self) -> Rect {
        self.blocks.iter().fold(Rect::EMPTY, |all, block| all.union(block.bounds))
    }

    pub(super) fn len(&self) -> usize {
        (self.serials.end - self.serials.start) as usize
    }

    pub(super) fn extend(&mut self, mut births: impl ExactSizeIterator<Item = Birth>) {
        while births.len() > 0 {
            if self.serials.end.is_multiple_of(BLOCK_BIRTHS as u64) {
                self.blocks.push_back(BirthBlock { births: Arc::default(), bounds: Rect::EMPTY });
            }
            let Some(block) = self.blocks.back_mut() else { return };
            let kept = Arc::make_mut(&mut block.births);
            let count = births.len().min(BLOCK_BIRTHS - kept.len());
            let start = kept.len();
            kept.resize_with(start + count, || births.next().unwrap_or_default());
            block.bounds = block.bounds.union(Rect::around(kept[start..].iter().map(|birth| birth.position)));
            self.serials.end += count as u64;
        }
        self.drop_oldest(self.len().saturating_sub(MAX_PARTICLES));
    }

    /// Drops the births that are at least this many seconds old.
    pub(super) fn drop_older_than(&mut self, seconds: f32, now: u32) {
        while !self.serials.is_empty() {
            let oldest = self.block_from(self.serials.start);
            let dead = oldest.partition_point(|birth| birth.age(now) >= seconds);
            if dead == 0 {
                return;
            }
            self.drop_oldest(dead);
        }
    }

    pub(super) fn drop_oldest(&mut self, count: usize) {
        let first_block = self.serials.start / BLOCK_BIRTHS as u64;
        self.serials.start += count as u64;
        let empty_blocks = self.serials.start / BLOCK_BIRTHS as u64 - first_block;
        self.blocks.drain(..empty_blocks as usize);
    }
}

/// All that decides an emitter's particles at one time.
#[derive(Clone, Debug)]
pub struct EmitterState {
    /// While this stays the same, so does the birth of each serial.
    pub lineage: GenerationalId,
    /// It is dead once the emitter is dropped.
    pub owner: Weak<()>,
    /// The settings.
    pub style: Arc<ParticleStyle>,
    /// The particles that may be alive.
    pub births: Births,
    /// The time, in ticks.
    pub now: u32,
}

/// An emitter as it was when it was put in a list.
#[derive(Clone, Debug)]
pub struct EmitterSnapshot(pub Arc<EmitterState>);

impl PartialEq for EmitterSnapshot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}
