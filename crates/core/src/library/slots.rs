//! The sprites of a library, stored so that a copy is cheap and two copies are quickly compared.

use std::sync::Arc;

use super::Entry;
use crate::SpriteId;

/// A change copies this many pointers, and a comparison reads one pointer for this many sprites.
const SLOTS_PER_BLOCK: usize = 256;

type Block = [Option<Arc<Entry>>; SLOTS_PER_BLOCK];

/// Sprites by the indices of their ids. Clones share each block and each entry until one of them changes it.
#[derive(Clone, Debug, Default)]
pub(super) struct Slots {
    blocks: Vec<Arc<Block>>,
}

impl Slots {
    pub fn at(&self, index: usize) -> Option<&Arc<Entry>> {
        self.blocks.get(index / SLOTS_PER_BLOCK)?[index % SLOTS_PER_BLOCK].as_ref()
    }

    pub fn get(&self, id: SpriteId) -> Option<&Arc<Entry>> {
        self.at(id.index()).filter(|entry| entry.id == id)
    }

    pub fn get_mut(&mut self, id: SpriteId) -> Option<&mut Entry> {
        self.get(id)?;
        self.slot_mut(id.index()).as_mut().map(Arc::make_mut)
    }

    pub fn insert(&mut self, entry: Entry) {
        let slot = self.slot_mut(entry.id.index());
        *slot = Some(Arc::new(entry));
    }

    pub fn remove(&mut self, id: SpriteId) -> Option<Entry> {
        self.get(id)?;
        self.slot_mut(id.index()).take().map(Arc::unwrap_or_clone)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<Entry>> {
        self.blocks.iter().flat_map(|block| block.iter().flatten())
    }

    /// The indices that either of two copies can have a sprite at.
    pub fn all_indices(&self, other: &Self) -> std::ops::Range<usize> {
        0..self.blocks.len().max(other.blocks.len()) * SLOTS_PER_BLOCK
    }

    /// The indices at which two copies do not share an entry. Blocks that they share are not looked into.
    pub fn differing_indices(&self, other: &Self) -> impl Iterator<Item = usize> {
        let block_starts = self.all_indices(other).step_by(SLOTS_PER_BLOCK);
        let differing_blocks = block_starts.filter(|start| {
            let block = start / SLOTS_PER_BLOCK;
            self.blocks.get(block).map(Arc::as_ptr) != other.blocks.get(block).map(Arc::as_ptr)
        });
        let indices = differing_blocks.flat_map(|start| start..start + SLOTS_PER_BLOCK);
        indices.filter(|&index| self.at(index).map(Arc::as_ptr) != other.at(index).map(Arc::as_ptr))
    }

    fn slot_mut(&mut self, index: usize) -> &mut Option<Arc<Entry>> {
        let block = index / SLOTS_PER_BLOCK;
        while self.blocks.len() <= block {
            self.blocks.push(Arc::new([const { None }; SLOTS_PER_BLOCK]));
        }
        &mut Arc::make_mut(&mut self.blocks[block])[index % SLOTS_PER_BLOCK]
    }
}
