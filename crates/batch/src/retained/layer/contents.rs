//! Keeps the records and the summaries of a layer's blocks in step with the layer.

use std::ops::Range;
use std::sync::Arc;

use bytemuck::Zeroable;
use rustc_hash::FxHashMap;
use spritekiln_atlas::internal::GpuContext;
use spritekiln_core::Rect;
use spritekiln_core::internal::{BLOCK_SPRITES, Block, Blocks, LibrarySnapshot};

use super::arts::Arts;
use super::records::{Records, SpriteRecord};
use super::summary::{BlockSummary, EVERYWHERE};

/// Arts are never removed one by one. Once they are twice as many as when the layer was last sent whole, and this many
/// more, it is sent whole again.
const SPARE_ARTS: usize = 1024;

#[derive(Debug)]
pub(super) struct BlockCopy {
    pub block: Arc<Block>,
    pub row: usize,
    /// For each sprite, its index among the layer's arts.
    pub art_indices: Vec<Option<u32>>,
    pub summary: BlockSummary,
    pub bounds: Rect,
    /// The columns of its row that are out of date.
    unsent: Range<usize>,
}

impl BlockCopy {
    fn new(block: &Arc<Block>, row: usize, arts: &mut Arts, library: &LibrarySnapshot) -> Self {
        let art_indices: Vec<Option<u32>> =
            block.sprites.iter().map(|sprite| arts.index_of(sprite, library)).collect();
        let summary = BlockSummary::of(&block.sprites, &art_indices, arts);
        Self {
            block: block.clone(),
            row,
            art_indices,
            bounds: summary.bounds(arts),
            summary,
            unsent: 0..BLOCK_SPRITES,
        }
    }

    /// Takes in another version of the block. Returns the area in which that changes its summary.
    fn follow(&mut self, block: &Arc<Block>, arts: &mut Arts, library: &LibrarySnapshot) -> Rect {
        if Arc::ptr_eq(block, &self.block) {
            return Rect::EMPTY;
        }
        let old = std::mem::replace(&mut self.block, block.clone());
        let has_changed = |index: &usize| old.sprites.get(*index) != block.sprites.get(*index);
        let length = old.sprites.len().max(block.sprites.len());
        let Some(first) = (0..length).find(has_changed) else { return Rect::EMPTY };
        let last = (first..length).rfind(has_changed).unwrap_or(first);
        self.unsent = first..last + 1;

        self.art_indices.resize(block.sprites.len(), None);
        for index in first..block.sprites.len().min(last + 1) {
            self.art_indices[index] = arts.index_of(&block.sprites[index], library);
        }
        let summary = BlockSummary::of(&block.sprites, &self.art_indices, arts);
        if summary == self.summary {
            return Rect::EMPTY;
        }
        let old_bounds = self.bounds;
        self.bounds = summary.bounds(arts);
        self.summary = summary;
        old_bounds.union(self.bounds)
    }

    fn record(&self, index: usize, arts: &Arts) -> SpriteRecord {
        match self.art_indices.get(index) {
            Some(&Some(art)) => {
                SpriteRecord::new(&self.block.sprites[index], arts.list[art as usize].first_texel)
            }
            _ => SpriteRecord::zeroed(),
        }
    }
}

#[derive(Debug, Default)]
pub(super) struct Contents {
    /// The version of the layer that it holds.
    source: Option<Arc<Blocks>>,
    /// The library that the arts were measured in.
    library: Arc<LibrarySnapshot>,
    /// Grows whenever a block or the size of an art changes.
    pub revision: u64,
    /// Outside this area, the last revision left the blocks in their places and their summaries as they were.
    pub changed_area: Rect,
    /// In draw order.
    pub blocks: Vec<BlockCopy>,
    pub arts: Arts,
    max_arts: Option<usize>,
    pub records: Records,
    /// These three are over all the blocks.
    pub bounds: Rect,
    pub largest_scale: f32,
    pub invalid: usize,
}

impl Contents {
    pub fn is_of(&self, blocks: &Arc<Blocks>) -> bool {
        self.source.as_ref().is_some_and(|source| Arc::ptr_eq(source, blocks))
    }

    /// Takes in a version of the layer and of the library, and returns the bytes that it sent.
    pub fn follow(
        &mut self,
        blocks: &Arc<Blocks>,
        library: &Arc<LibrarySnapshot>,
        gpu: &GpuContext,
    ) -> usize {
        if !self.library.is_same(library) {
            self.library = library.clone();
            self.measure_arts();
        }
        if self.is_of(blocks) {
            return 0;
        }
        if self.max_arts.is_some_and(|max_arts| self.arts.list.len() > max_arts) {
            *self = Self { library: library.clone(), revision: self.revision, ..Self::default() };
        }
        self.source = Some(blocks.clone());
        let changed_area = self.follow_blocks(&blocks.blocks);
        self.max_arts.get_or_insert(2 * self.arts.list.len() + SPARE_ARTS);
        self.begin_revision(changed_area);
        self.send(gpu)
    }

    fn measure_arts(&mut self) {
        let has_changed = self.arts.measure(&self.library);
        if has_changed {
            for copy in &mut self.blocks {
                copy.bounds = copy.summary.bounds(&self.arts);
            }
            self.begin_revision(EVERYWHERE);
        }
    }

    /// Returns the area in which the summaries have changed.
    fn follow_blocks(&mut self, blocks: &[Arc<Block>]) -> Rect {
        let is_same_block = |(copy, block): &(&BlockCopy, &Arc<Block>)| {
            Arc::ptr_eq(&copy.block, block) || copy.block.id == block.id
        };
        let in_place = self.blocks.iter().zip(blocks).take_while(is_same_block).count();
        let are_all_in_place = in_place == self.blocks.len() && in_place == blocks.len();
        let mut changed_area = if are_all_in_place { Rect::EMPTY } else { EVERYWHERE };
        let mut moved: FxHashMap<u64, BlockCopy> =
            self.blocks.drain(in_place..).map(|copy| (copy.block.id, copy)).collect();
        let found: Vec<Option<BlockCopy>> =
            blocks[in_place..].iter().map(|block| moved.remove(&block.id)).collect();
        for gone in moved.into_values() {
            self.records.free_row(gone.row);
        }
        for (block, copy) in blocks[in_place..].iter().zip(found) {
            let create = || BlockCopy::new(block, self.records.allocate_row(), &mut self.arts, &self.library);
            self.blocks.push(copy.unwrap_or_else(create));
        }
        for (copy, block) in self.blocks.iter_mut().zip(blocks) {
            changed_area = changed_area.union(copy.follow(block, &mut self.arts, &self.library));
        }
        changed_area
    }

    fn begin_revision(&mut self, changed_area: Rect) {
        self.revision += 1;
        self.changed_area = changed_area;
        self.bounds = Rect::EMPTY;
        self.largest_scale = 0.0;
        self.invalid = 0;
        for copy in &self.blocks {
            self.bounds = self.bounds.union(copy.bounds);
            self.largest_scale = self.largest_scale.max(copy.summary.largest_scale);
            self.invalid += copy.summary.invalid;
        }
    }

    fn send(&mut self, gpu: &GpuContext) -> usize {
        let first_new_row = self.records.make_room(&gpu.device);
        for copy in &mut self.blocks {
            let unsent = std::mem::take(&mut copy.unsent);
            let columns = if copy.row >= first_new_row { 0..BLOCK_SPRITES } else { unsent };
            if !columns.is_empty() {
                self.records.write(
                    gpu,
                    copy.row,
                    columns.start,
                    columns.map(|index| copy.record(index, &self.arts)),
                );
            }
        }
        self.records.flush(gpu)
    }
}
