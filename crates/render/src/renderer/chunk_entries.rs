//! Replaces each text of a list by its glyphs, and each map chunk by its entry or its tiles.

use std::sync::Arc;

use spritekiln_batch::internal::ExpandedList;
use spritekiln_core::internal::{CachedImage, CachedMapChunk, Detail, DrawListExt, Placement, TextExt};
use spritekiln_core::{DrawList, Rect, Result};

use super::art::{BakedArt, Preparing};
use super::glyphs::TextPlacer;

/// The last list that had anything to replace. It keeps its memory from frame to frame.
#[derive(Debug, Default)]
pub(super) struct Expansion {
    is_in_use: bool,
    placements: Vec<Placement>,
    /// The list's details and some more, if any were needed.
    details: Vec<Detail>,
    /// Whether the list had chunks that were to come from the atlas, and how many of those had to be drawn.
    pub shows_chunks: bool,
    pub composed: usize,
}

/// A placement with the chunk that it shows.
#[derive(Clone, Copy)]
struct PlacedChunk<'a> {
    placement: &'a Placement,
    detail: &'a Detail,
    chunk: &'a Arc<CachedMapChunk>,
}

impl<'a> PlacedChunk<'a> {
    fn of(placement: &'a Placement, list: &'a DrawList) -> Option<Self> {
        let detail = detail_of(placement, list)?;
        let Some(CachedImage::MapChunk(chunk)) = &detail.image else { return None };
        Some(Self { placement, detail, chunk })
    }

    fn is_of_same_layers(&self, other: &Self) -> bool {
        self.chunk.first_layer == other.chunk.first_layer
            && self.placement.position == other.placement.position
    }
}

fn detail_of<'a>(placement: &Placement, list: &'a DrawList) -> Option<&'a Detail> {
    list.details().get(placement.style.detail()?)
}

impl Expansion {
    /// What to draw for the list that was just expanded.
    pub fn of<'a>(&'a self, list: &'a DrawList) -> ExpandedList<'a> {
        ExpandedList {
            placements: if self.is_in_use { &self.placements } else { list.placements() },
            details: if self.details.is_empty() { list.details() } else { &self.details },
        }
    }

    pub fn expand(
        &mut self,
        art: &mut BakedArt,
        view: &Preparing<'_>,
        list: &DrawList,
        may_use_chunks: bool,
    ) -> Result<()> {
        self.is_in_use = list.details().iter().any(|detail| detail.text.is_some() || detail.image.is_some());
        self.placements.clear();
        self.details.clear();
        self.shows_chunks = false;
        self.composed = 0;
        art.residency.restart_chunks(view.id);

        let mut result = Ok(());
        let mut rest = if self.is_in_use { list.placements() } else { &[] };
        while let Some(placement) = rest.first() {
            let Some(first) = PlacedChunk::of(placement, list) else {
                self.push_other(art, view, placement, detail_of(placement, list));
                rest = &rest[1..];
                continue;
            };
            let chunks = rest.iter().map_while(|placement| PlacedChunk::of(placement, list));
            let mut chunks: Vec<PlacedChunk<'_>> =
                chunks.take_while(|other| other.is_of_same_layers(&first)).collect();
            rest = &rest[chunks.len()..];
            chunks.retain(|placed| !placed.chunk.list.is_empty());

            let is_cached = if may_use_chunks { self.push_cached(art, view, &chunks) } else { Ok(false) };
            if !matches!(is_cached, Ok(true)) {
                self.push_tiles(list, &chunks);
            }
            result = result.and(is_cached.map(drop));
        }
        result
    }

    fn push_other(
        &mut self,
        art: &mut BakedArt,
        view: &Preparing<'_>,
        placement: &Placement,
        detail: Option<&Detail>,
    ) {
        match detail {
            Some(Detail { text: Some(text), .. }) => {
                let Some(placer) = TextPlacer::new(placement, text.layout(), view.camera) else { return };
                let (table, _) = art.residency.table_and_pages(view.id);
                placer.place_glyphs(table, &mut self.placements);
            }
            Some(Detail { image: Some(CachedImage::AtlasPage(page)), .. }) => {
                let (table, _) = art.residency.table_and_pages(view.id);
                self.placements.push(placement.showing_entry(table.page_entry(*page)));
            }
            _ => self.placements.push(*placement),
        }
    }

    /// Adds a quad for each chunk if all of them can be had from the atlas, and returns whether it did. A cached chunk
    /// beside one that is drawn as tiles could show a seam.
    fn push_cached(
        &mut self,
        art: &mut BakedArt,
        view: &Preparing<'_>,
        chunks: &[PlacedChunk<'_>],
    ) -> Result<bool> {
        let has_own_scale = chunks.iter().all(|placed| placed.chunk.scale == view.camera.pixels_per_unit());
        if !has_own_scale || !art.residency.admit_chunks(view.id, chunks.len()) {
            return Ok(false);
        }
        self.shows_chunks = true;
        // Those that are resident are taken first, so that the others cannot evict them.
        let resident: Vec<Option<u32>> =
            chunks.iter().map(|placed| art.residency.chunk_entry(view.id, placed.chunk)).collect();
        if resident.contains(&None) && !art.residency.may_draw_chunks(view.id) {
            return Ok(false);
        }
        let mut shown = Vec::new();
        for (placed, mut entry) in chunks.iter().zip(resident) {
            if entry.is_none() {
                art.draw_chunk(placed.chunk)?;
                entry = art.residency.chunk_entry(view.id, placed.chunk);
                self.composed += usize::from(entry.is_some());
            }
            let Some(entry) = entry else { return Ok(false) };
            shown.push(placed.placement.showing_entry(entry));
        }
        self.placements.append(&mut shown);
        Ok(true)
    }

    /// Adds the tiles of each chunk, cut to the chunk, since those on its edges are in its neighbours too.
    fn push_tiles(&mut self, list: &DrawList, chunks: &[PlacedChunk<'_>]) {
        for PlacedChunk { placement, detail, chunk } in chunks {
            if self.details.is_empty() {
                self.details.extend_from_slice(list.details());
            }
            let pixels = chunk.window.to_rect();
            let area = Rect { min: pixels.min / chunk.scale, max: pixels.max / chunk.scale }
                .translated(placement.position);
            let scissor = detail.scissor.map_or(area, |scissor| scissor.intersection(area));
            let index = self.details.len();
            self.details.push(Detail { scissor: Some(scissor), image: None, ..(*detail).clone() });
            self.placements.extend(chunk.list.placements().iter().map(|tile| Placement {
                position: tile.position + placement.position,
                layer: placement.layer,
                style: tile.style.with_detail(index),
                ..*tile
            }));
        }
    }
}
