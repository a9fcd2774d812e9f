//! Keeps the sprites of a retained layer in draw order, in blocks.
//!
//! Lists and batches share the blocks with the layer, and an edit copies only its own block. So a batch finds what
//! has changed by comparing pointers.

use std::ops::Range;
use std::sync::{Arc, Weak};

use super::sprite::{Content, RetainedSprite};
use crate::clip::playhead::Ticks;
use crate::internal::{GenerationalId, Placement};

/// The most sprites in a block. Smaller blocks are culled more closely and are cheaper to edit, but there are more
/// of them to look at.
pub const BLOCK_SPRITES: usize = 256;

/// A sprite with a greater key covers one with a lesser.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct OrderKey {
    pub layer: i32,
    /// Serials count the sprites that have been pushed.
    pub serial: u64,
}

/// Sprites that follow each other in draw order. A block is never empty.
#[derive(Clone, Debug)]
pub struct Block {
    /// It stays the same while the block is edited.
    pub id: u64,
    /// The sprites, in draw order.
    pub sprites: Vec<RetainedSprite>,
    serials: Vec<u64>,
    vacant: usize,
}

impl Block {
    fn key(&self, index: usize) -> OrderKey {
        OrderKey { layer: self.sprites[index].placement.layer, serial: self.serials[index] }
    }

    /// The index of the first sprite whose key is not less than this one.
    fn search(&self, key: OrderKey) -> usize {
        let start = self.sprites.partition_point(|sprite| sprite.placement.layer < key.layer);
        let end = self.sprites.partition_point(|sprite| sprite.placement.layer <= key.layer);
        start + self.serials[start..end].partition_point(|serial| *serial < key.serial)
    }

    fn insert(&mut self, index: usize, serial: u64, sprite: RetainedSprite) {
        self.sprites.insert(index, sprite);
        self.serials.insert(index, serial);
    }

    fn drop_vacant(&mut self) {
        let mut sprites = self.sprites.iter();
        self.serials.retain(|_| sprites.next().is_some_and(|sprite| sprite.content != Content::Vacant));
        self.sprites.retain(|sprite| sprite.content != Content::Vacant);
        self.vacant = 0;
    }

    fn live_count(&self) -> usize {
        self.sprites.len() - self.vacant
    }
}

/// All the sprites of a layer.
#[derive(Clone, Debug)]
pub struct Blocks {
    /// It is the same for all the versions of a layer.
    pub lineage: GenerationalId,
    /// It is dead once the layer and all its clones are dropped.
    pub owner: Weak<()>,
    /// The blocks, in draw order.
    pub blocks: Vec<Arc<Block>>,
    next_block_id: u64,
}

impl Blocks {
    pub(super) fn new(owner: Weak<()>) -> Self {
        Self { lineage: GenerationalId::unique(), owner, blocks: Vec::new(), next_block_id: 0 }
    }

    /// The block that holds a key or would hold it, and the key's index there. There must be a block.
    fn locate(&self, key: OrderKey) -> (usize, usize) {
        let is_after_start = |block: &Arc<Block>| block.key(0) <= key;
        // Most keys are looked for to push a sprite at the end.
        let later = if self.blocks.last().is_some_and(is_after_start) {
            self.blocks.len()
        } else {
            self.blocks.partition_point(is_after_start)
        };
        let block = later.saturating_sub(1);
        (block, self.blocks[block].search(key))
    }

    fn new_block(&mut self, sprites: Vec<RetainedSprite>, serials: Vec<u64>) -> Arc<Block> {
        self.next_block_id += 1;
        let vacant = sprites.iter().filter(|sprite| sprite.content == Content::Vacant).count();
        Arc::new(Block { id: self.next_block_id, sprites, serials, vacant })
    }

    /// Puts a sprite at its key, in place of any that has that key.
    pub(super) fn put(&mut self, serial: u64, sprite: RetainedSprite) {
        let key = OrderKey { layer: sprite.placement.layer, serial };
        if self.blocks.is_empty() {
            let first = self.new_block(vec![sprite], vec![serial]);
            self.blocks.push(first);
            return;
        }
        let (position, index) = self.locate(key);
        if index == BLOCK_SPRITES {
            self.put_after(position, serial, sprite);
            return;
        }
        let block = Arc::make_mut(&mut self.blocks[position]);
        if index < block.sprites.len() && block.key(index) == key {
            block.vacant -= usize::from(block.sprites[index].content == Content::Vacant);
            block.sprites[index] = sprite;
            return;
        }
        block.insert(index, serial, sprite);
        if block.sprites.len() > BLOCK_SPRITES {
            // The next sprite most likely goes beside this one, so the cut is near it. No part may be tiny, though.
            let cut = index.clamp(BLOCK_SPRITES / 4, BLOCK_SPRITES * 3 / 4);
            let sprites = block.sprites.split_off(cut);
            let serials = block.serials.split_off(cut);
            block.vacant = block.sprites.iter().filter(|sprite| sprite.content == Content::Vacant).count();
            let rest = self.new_block(sprites, serials);
            self.blocks.insert(position + 1, rest);
        }
    }

    /// Adds a sprite that comes after all of a full block.
    fn put_after(&mut self, position: usize, serial: u64, sprite: RetainedSprite) {
        match self.blocks.get_mut(position + 1).filter(|next| next.sprites.len() < BLOCK_SPRITES) {
            Some(next) => Arc::make_mut(next).insert(0, serial, sprite),
            None => {
                let next = self.new_block(vec![sprite], vec![serial]);
                self.blocks.insert(position + 1, next);
            }
        }
    }

    /// The placement of the sprite that has a key. Its layer must stay as it is.
    pub(super) fn placement_mut(&mut self, key: OrderKey) -> &mut Placement {
        let (position, index) = self.locate(key);
        &mut Arc::make_mut(&mut self.blocks[position]).sprites[index].placement
    }

    /// Removes the sprite that has a key.
    pub(super) fn remove(&mut self, key: OrderKey) {
        let (position, index) = self.locate(key);
        let block = Arc::make_mut(&mut self.blocks[position]);
        block.sprites[index].content = Content::Vacant;
        block.vacant += 1;
        if block.vacant * 2 <= block.sprites.len() {
            return;
        }
        block.drop_vacant();
        if block.sprites.is_empty() {
            self.blocks.remove(position);
            return;
        }
        self.join_with_next(position);
        if position > 0 {
            self.join_with_next(position - 1);
        }
    }

    /// Makes one block of two that have few sprites left, since each takes the GPU's memory for a full one.
    fn join_with_next(&mut self, position: usize) {
        let Some([first, second]) = self.blocks.get(position..position + 2) else { return };
        if first.live_count() + second.live_count() > BLOCK_SPRITES * 3 / 4 {
            return;
        }
        let second = Arc::unwrap_or_clone(self.blocks.remove(position + 1));
        let first = Arc::make_mut(&mut self.blocks[position]);
        first.sprites.extend(second.sprites);
        first.serials.extend(second.serials);
        first.drop_vacant();
    }
}

/// A retained layer as it was when it was put in a list.
#[derive(Clone, Debug)]
pub struct LayerSnapshot {
    /// Its sprites.
    pub blocks: Arc<Blocks>,
    /// The time that its clips show.
    pub time: Ticks,
    /// The positions to draw. Each block has [`BLOCK_SPRITES`] of them, whether or not it is full.
    pub positions: Range<u32>,
}

impl PartialEq for LayerSnapshot {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.blocks, &other.blocks)
            && self.time == other.time
            && self.positions == other.positions
    }
}
