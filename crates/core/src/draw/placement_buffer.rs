//! A list of placements that can grow by many at once, for threads to fill.

use std::ops::{Deref, DerefMut};

use super::placement::Placement;
use crate::{Sprite, SpriteId};

/// Threads cannot share out uninitialised memory in safe code. So this keeps old placements past its end, to be
/// written over.
#[derive(Debug, Default)]
pub(crate) struct PlacementBuffer {
    slots: Vec<Placement>,
    len: usize,
}

impl PlacementBuffer {
    #[inline(always)]
    pub fn push(&mut self, placement: Placement) {
        match self.slots.get_mut(self.len) {
            Some(slot) => *slot = placement,
            None => self.grow(1)[0] = placement,
        }
        self.len += 1;
    }

    /// Adds some placements that the caller must write over, and returns them.
    pub fn extend_by(&mut self, count: usize) -> &mut [Placement] {
        let start = self.len;
        if self.slots.len() < start + count {
            self.grow(count);
        }
        self.len += count;
        &mut self.slots[start..self.len]
    }

    /// Makes room for this many more, and returns all the room that there is.
    #[cold]
    fn grow(&mut self, count: usize) -> &mut [Placement] {
        let length = (self.len + count).max(2 * self.slots.len());
        self.slots.resize(length, Sprite::new(SpriteId::NONE).placement());
        &mut self.slots[self.len..]
    }

    pub fn truncate(&mut self, length: usize) {
        self.len = self.len.min(length);
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}

impl Clone for PlacementBuffer {
    fn clone(&self) -> Self {
        Self { slots: self.to_vec(), len: self.len }
    }
}

impl Deref for PlacementBuffer {
    type Target = [Placement];

    #[inline(always)]
    fn deref(&self) -> &[Placement] {
        &self.slots[..self.len]
    }
}

impl DerefMut for PlacementBuffer {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [Placement] {
        &mut self.slots[..self.len]
    }
}
