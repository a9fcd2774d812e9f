//! The side of a draw list that only Spritekiln's crates see.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use super::detail::{Composite, Detail};
use super::map_chunk::CachedMapChunk;
use super::placement::Placement;
use crate::internal::{Nesting, ShapeParameters};
use crate::{DrawList, Rect, RetainedLayer, Sprite, SpriteId};

/// What the renderer reads from a [`DrawList`], and what Spritekiln's own drawables add to one.
pub trait DrawListExt {
    /// The contents of the list, in the order added.
    fn placements(&self) -> &[Placement];

    /// The details that the placements' styles point to.
    fn details(&self) -> &[Detail];

    /// What the placements of shapes point to.
    fn shapes(&self) -> &[ShapeParameters];

    /// Its masks and groups.
    fn nesting(&self) -> &Nesting;

    /// Its own placements, and then those of its masks and groups.
    fn all_placements(&self) -> impl Iterator<Item = &Placement> {
        self.placements().iter().chain(&self.nesting().placements)
    }

    /// Adds a cached chunk of a tile map, moved by `offset`.
    fn push_map_chunk(&mut self, chunk: &Arc<CachedMapChunk>, offset: Vec2, layer: i32);

    /// The number of placements that show such a chunk.
    fn map_chunk_count(&self) -> usize;

    /// Adds some sprites of a retained layer, by the order in which they were pushed. They must all have been pushed
    /// on one layer, and none removed.
    fn push_layer_part(&mut self, retained: &RetainedLayer, sprites: Range<usize>, layer: i32);

    /// Whether what is added now is going to be sorted by y, so that each sprite needs a placement of its own.
    fn is_y_sorting(&self) -> bool;

    /// Changes the detail of each placement from `start` on.
    fn edit_details(&mut self, start: usize, edit: impl Fn(&mut Detail));

    /// Cuts each placement from `start` on to an area of the world.
    fn scissor_from(&mut self, start: usize, area: Rect);
}

/// Which detail took the place of which, as indices.
#[derive(Clone, Copy)]
struct Replacement {
    old: Option<usize>,
    new: usize,
}

#[doc(hidden)]
impl DrawListExt for DrawList {
    #[inline]
    fn placements(&self) -> &[Placement] {
        &self.placements
    }

    #[inline]
    fn details(&self) -> &[Detail] {
        &self.details
    }

    #[inline]
    fn shapes(&self) -> &[ShapeParameters] {
        &self.shapes
    }

    #[inline]
    fn nesting(&self) -> &Nesting {
        &self.nesting
    }

    fn push_map_chunk(&mut self, chunk: &Arc<CachedMapChunk>, offset: Vec2, layer: i32) {
        let placement = Sprite::new(SpriteId::NONE).at(offset).layer(layer).placement();
        self.push_composite(placement, Composite::MapChunk(chunk.clone()), 1);
        self.map_chunks += 1;
    }

    fn map_chunk_count(&self) -> usize {
        self.map_chunks
    }

    fn push_layer_part(&mut self, retained: &RetainedLayer, sprites: Range<usize>, layer: i32) {
        let placement = Sprite::new(SpriteId::NONE).layer(layer).placement();
        let count = sprites.len();
        self.push_composite(placement, Composite::Layer(retained.snapshot(sprites)), count);
    }

    fn is_y_sorting(&self) -> bool {
        self.is_y_sorting
    }

    fn edit_details(&mut self, start: usize, edit: impl Fn(&mut Detail)) {
        let mut last: Option<Replacement> = None;
        for index in start..self.placements.len() {
            let style = self.placements[index].style;
            let old = style.detail();
            let new = match last {
                // Neighbours that shared a detail share the new one.
                Some(last) if last.old == old => last.new,
                _ => {
                    let mut detail = old.and_then(|old| self.details.get(old)).cloned().unwrap_or_default();
                    edit(&mut detail);
                    self.add_detail(detail)
                }
            };
            last = Some(Replacement { old, new });
            self.placements[index].style = style.with_detail(new);
        }
    }

    fn scissor_from(&mut self, start: usize, area: Rect) {
        self.edit_details(start, |detail| {
            let inner = detail.scissor.unwrap_or(area);
            detail.scissor = Some(inner.intersection(area));
        });
    }
}
