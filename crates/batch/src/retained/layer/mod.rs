//! The GPU's copy of a retained layer.
//!
//! An edit changes the `records` of its sprites and the `summary` of its block. A `survey` of those summaries finds
//! what is near a view, and lasts until the view has moved some way. A steady frame only goes through the arts that
//! the survey found.

mod arts;
mod contents;
mod records;
mod showing;
mod summary;
mod survey;

use std::sync::Arc;

use spritekiln_core::internal::{Blocks, GenerationalId, LayerSnapshot};

use self::contents::Contents;
use self::showing::Showing;
use super::{Holder, ListResources, Part, ViewContext};

#[derive(Debug)]
pub(super) struct LayerCopy {
    lineage: GenerationalId,
    contents: Contents,
    /// One for each time that a list draws the layer. Those from `used_showings` on are left from earlier lists.
    showings: Vec<Showing>,
    used_showings: usize,
}

impl LayerCopy {
    pub fn new(lineage: GenerationalId) -> Self {
        Self { lineage, contents: Contents::default(), showings: Vec::new(), used_showings: 0 }
    }

    pub fn lineage(&self) -> GenerationalId {
        self.lineage
    }

    /// Whether it holds this very version of a layer.
    pub fn is_of(&self, blocks: &Arc<Blocks>) -> bool {
        self.contents.is_of(blocks)
    }

    pub fn restart_list(&mut self) {
        self.used_showings = 0;
    }

    pub fn draw(
        &mut self,
        layer: &LayerSnapshot,
        holder: &Holder<'_>,
        view: &mut ViewContext<'_>,
        resources: &mut ListResources,
        parts: &mut Vec<Part>,
    ) {
        resources.uploaded_bytes += self.contents.follow(&layer.blocks, view.table.library(), view.gpu);
        // A world draws its layer in stretches, between its moving actors. They all share one showing.
        let goes_on =
            self.showings[..self.used_showings].last().is_some_and(|last| last.is_for(layer.time, holder));
        if !goes_on {
            if self.used_showings == self.showings.len() {
                self.showings.push(Showing::default());
            }
            self.showings[self.used_showings].prepare(
                &self.contents,
                layer.time,
                holder,
                view,
                resources,
                parts,
            );
            self.used_showings += 1;
        }
        self.showings[self.used_showings - 1].add_parts(&self.contents, &layer.positions, holder, parts);
    }
}
