//! Bakes the glyphs that a frame shows, at the size that it shows them.
//!
//! They have pages of their own, so that text appears at once even while a level is baked in slices.

mod cache;
mod key;
mod placing;

use spritekiln_atlas::internal::{Atlas, GpuContext};
use spritekiln_bake::internal::BakePipelines;
use spritekiln_batch::internal::ExpandedList;
use spritekiln_core::internal::{DrawListExt, Placement, TextExt};
use spritekiln_core::{Camera, DrawList, Result, Text};

use self::cache::GlyphCache;
use self::placing::TextPlacer;

#[derive(Debug, Default)]
pub(super) struct Glyphs {
    cache: GlyphCache,
    /// The placements of the last list that had text, with each text replaced by its glyphs.
    placements: Vec<Placement>,
}

impl Glyphs {
    /// Replaces each text of a list by its glyphs, and bakes those that are new.
    pub fn prepare(
        &mut self,
        gpu: &GpuContext,
        pipelines: &mut BakePipelines,
        list: &DrawList,
        camera: &Camera,
    ) -> Result<()> {
        self.cache.begin_list();
        self.placements.clear();
        if has_text(list) {
            self.expand_texts(list, camera)?;
        }
        self.cache.end_list(gpu, pipelines)
    }

    fn expand_texts(&mut self, list: &DrawList, camera: &Camera) -> Result<()> {
        for placement in list.placements() {
            let Some(text) = text_of(placement, list) else {
                self.placements.push(*placement);
                continue;
            };
            if let Some(placer) = TextPlacer::new(placement, text.layout(), camera) {
                placer.place_glyphs(&mut self.cache, &mut self.placements)?;
            }
        }
        Ok(())
    }

    /// What to draw for the list that was just prepared.
    pub fn expanded<'a>(&'a self, list: &'a DrawList) -> ExpandedList<'a> {
        let placements = if has_text(list) { &self.placements } else { list.placements() };
        ExpandedList { list, placements }
    }

    /// The atlas of glyphs. There is none until a glyph is shown.
    pub fn atlas(&self) -> Option<&Atlas> {
        self.cache.atlas()
    }

    /// The GPU memory of that atlas.
    pub fn bytes(&self) -> u64 {
        self.cache.bytes()
    }

    pub fn scratch_bytes(&self) -> u64 {
        self.cache.scratch_bytes()
    }
}

fn has_text(list: &DrawList) -> bool {
    list.details().iter().any(|detail| detail.text.is_some())
}

fn text_of<'a>(placement: &Placement, list: &'a DrawList) -> Option<&'a Text> {
    let index = placement.style.detail()?;
    list.details().get(index)?.text.as_ref()
}
