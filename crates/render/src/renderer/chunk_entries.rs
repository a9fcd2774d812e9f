//! Decides which chunks of a list's tile maps come from the atlas, and draws those that are not there yet.

use std::sync::Arc;

use spritekiln_batch::internal::ReadyList;
use spritekiln_core::internal::{CachedMapChunk, Composite, DrawListExt, Placement};
use spritekiln_core::{DrawList, Result};

use super::art::{BakedArt, Preparing};

/// The entries of the last list's chunks. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub(super) struct ChunkEntries {
    /// See [`ReadyList::chunk_entries`].
    entries: Vec<Option<u32>>,
    /// Whether the list had chunks that were to come from the atlas, and how many of those had to be drawn.
    pub shows_chunks: bool,
    pub composed: usize,
}

/// A placement with the chunk that it shows.
#[derive(Clone, Copy)]
struct PlacedChunk<'a> {
    placement: &'a Placement,
    detail: usize,
    chunk: &'a Arc<CachedMapChunk>,
}

impl<'a> PlacedChunk<'a> {
    fn of(placement: &'a Placement, list: &'a DrawList) -> Option<Self> {
        let detail = placement.style.detail()?;
        let Some(Composite::MapChunk(chunk)) = &list.details().get(detail)?.composite else { return None };
        Some(Self { placement, detail, chunk })
    }

    fn is_of_same_layers(&self, other: &Self) -> bool {
        self.chunk.first_layer == other.chunk.first_layer
            && self.placement.position == other.placement.position
    }
}

impl ChunkEntries {
    /// The list whose entries were just found.
    pub fn with<'a>(&'a self, list: &'a DrawList) -> ReadyList<'a> {
        ReadyList { list, chunk_entries: &self.entries }
    }

    pub fn find(
        &mut self,
        art: &mut BakedArt,
        view: &Preparing<'_>,
        list: &DrawList,
        may_use_chunks: bool,
    ) -> Result<()> {
        self.entries.clear();
        self.shows_chunks = false;
        self.composed = 0;
        art.residency.restart_chunks(view.id);
        if !may_use_chunks || list.map_chunk_count() == 0 {
            return Ok(());
        }
        self.entries.resize(list.details().len(), None);
        let chunks = list.all_placements().filter_map(|placement| PlacedChunk::of(placement, list));
        let chunks: Vec<PlacedChunk<'_>> =
            chunks.take(list.map_chunk_count()).filter(|placed| !placed.chunk.list.is_empty()).collect();
        let mut result = Ok(());
        for of_same_layers in chunks.chunk_by(PlacedChunk::is_of_same_layers) {
            result = result.and(self.find_all_or_none(art, view, of_same_layers));
        }
        result
    }

    /// A cached chunk beside one that is drawn as tiles could show a seam, so these all get entries or none does.
    fn find_all_or_none(
        &mut self,
        art: &mut BakedArt,
        view: &Preparing<'_>,
        chunks: &[PlacedChunk<'_>],
    ) -> Result<()> {
        let has_own_scale = chunks.iter().all(|placed| placed.chunk.scale == view.camera.pixels_per_unit());
        if !has_own_scale || !art.residency.admit_chunks(view.id, chunks.len()) {
            return Ok(());
        }
        self.shows_chunks = true;
        // Those that are resident are taken first, so that the others cannot evict them.
        let mut entries: Vec<Option<u32>> =
            chunks.iter().map(|placed| art.residency.chunk_entry(view.id, placed.chunk)).collect();
        if entries.contains(&None) && !art.residency.may_draw_chunks(view.id) {
            return Ok(());
        }
        for (placed, entry) in chunks.iter().zip(&mut entries).filter(|(_, entry)| entry.is_none()) {
            art.draw_chunk(placed.chunk)?;
            *entry = art.residency.chunk_entry(view.id, placed.chunk);
            if entry.is_none() {
                return Ok(());
            }
            self.composed += 1;
        }
        for (placed, entry) in chunks.iter().zip(entries) {
            self.entries[placed.detail] = entry;
        }
        Ok(())
    }
}
