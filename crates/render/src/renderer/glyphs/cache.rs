//! The cache of baked glyphs: adding a glyph, baking the new ones, and evicting the stale ones.

use std::collections::HashMap;

use glam::Vec2;
use spritekiln_atlas::internal::{Atlas, GpuContext};
use spritekiln_bake::internal::{BakePipelines, Baker, PageReuse};
use spritekiln_bake::{BakeOptions, OverBudget};
use spritekiln_core::internal::GlyphArt;
use spritekiln_core::{Library, Quality, Result, SpriteId};

use super::key::{GlyphKey, MAX_SMALL_SIZE, SUBPIXEL_STEPS};

/// The most GPU memory for glyphs. Past it, they are baked at a lower scale.
const BUDGET_BYTES: u64 = 64 << 20;
/// A glyph that this many prepared lists in a row have not shown is stale. Eviction is tried this often too.
const STALE_AFTER_LISTS: u64 = 16;
/// Stale glyphs stay until they take this many texels more than the others do.
const MAX_EXCESS_STALE_TEXELS: f32 = (1 << 18) as f32;
/// A baked glyph is about this many texels wider and taller than its bounds: two gutters, and one for rounding.
const PADDING_TEXELS: f32 = 3.0;
const SMALL_GROUP: &str = "small";
const LARGE_GROUP: &str = "large";

#[derive(Debug)]
struct CachedGlyph {
    id: SpriteId,
    /// An estimate of the room that the glyph takes.
    texels: f32,
    /// The number of the last list that showed the glyph.
    last_shown: u64,
}

impl CachedGlyph {
    fn is_stale(&self, list_number: u64) -> bool {
        list_number - self.last_shown >= STALE_AFTER_LISTS
    }
}

/// Each cached glyph is a sprite of a private library, which a baker of its own keeps baked.
#[derive(Debug, Default)]
pub(super) struct GlyphCache {
    glyphs: HashMap<GlyphKey, CachedGlyph>,
    library: Library,
    /// The baker is made for the first glyph.
    baker: Option<Baker>,
    bytes: u64,
    /// How many lists have been prepared. It is the cache's clock.
    list_number: u64,
}

impl GlyphCache {
    pub fn atlas(&self) -> Option<&Atlas> {
        self.baker.as_ref().map(Baker::atlas)
    }

    pub fn bytes(&self) -> u64 {
        self.bytes
    }

    pub fn scratch_bytes(&self) -> u64 {
        self.baker.as_ref().map_or(0, Baker::scratch_bytes)
    }

    pub fn begin_list(&mut self) {
        self.list_number += 1;
    }

    /// The sprite of a glyph that this list shows. A new one is baked by [`end_list`](Self::end_list).
    pub fn get_or_insert(&mut self, key: GlyphKey, art: &GlyphArt) -> Result<SpriteId> {
        if let Some(glyph) = self.glyphs.get_mut(&key) {
            glyph.last_shown = self.list_number;
            return Ok(glyph.id);
        }
        let size = key.size();
        let subpixel_offset = Vec2::X * f32::from(key.subpixel) / SUBPIXEL_STEPS / size;
        let asset = art.asset.clone().with_origin(art.asset.origin() - subpixel_offset);
        let texels = (asset.drawing().bounds().size() * size + PADDING_TEXELS).element_product();
        let group = if size <= MAX_SMALL_SIZE { SMALL_GROUP } else { LARGE_GROUP };
        self.library.group(SMALL_GROUP).set_quality(Quality::Best);
        let id = self.library.insert_into(group, format!("glyph {key:?}"), asset)?;
        self.library.set_drawn_scale(id, size)?;
        self.glyphs.insert(key, CachedGlyph { id, texels, last_shown: self.list_number });
        Ok(id)
    }

    /// Evicts glyphs if that is due, and brings the atlas up to date.
    pub fn end_list(&mut self, gpu: &GpuContext, pipelines: &mut BakePipelines) -> Result<()> {
        let must_evict = self.is_eviction_due();
        if must_evict {
            self.evict_stale();
        }
        if self.baker.is_none() && !self.glyphs.is_empty() {
            self.baker = Some(Baker::new(gpu)?);
        }
        let Some(baker) = &mut self.baker else { return Ok(()) };
        if baker.is_behind(&self.library) {
            let options = BakeOptions::new(1.0).budget(BUDGET_BYTES, OverBudget::LowerScale);
            // Batches that are already prepared may show an evicted glyph, so after an eviction the bake takes
            // new pages.
            let reuse = if must_evict { PageReuse::Forbidden } else { PageReuse::Allowed };
            let report = baker.bake_in_frame(&self.library, options, reuse, pipelines)?;
            self.bytes = report.bytes;
        }
        baker.free_idle_scratch();
        Ok(())
    }

    fn is_eviction_due(&self) -> bool {
        if !self.list_number.is_multiple_of(STALE_AFTER_LISTS) {
            return false;
        }
        let mut excess_stale_texels = 0.0;
        for glyph in self.glyphs.values() {
            if glyph.is_stale(self.list_number) {
                excess_stale_texels += glyph.texels;
            } else {
                excess_stale_texels -= glyph.texels;
            }
        }
        excess_stale_texels > MAX_EXCESS_STALE_TEXELS
    }

    fn evict_stale(&mut self) {
        let evicted = self.glyphs.extract_if(|_, glyph| glyph.is_stale(self.list_number));
        let mut ids: Vec<SpriteId> = evicted.map(|(_, glyph)| glyph.id).collect();
        // The order of removal decides which ids come next, and the same calls must give the same atlas.
        ids.sort_by_key(|id| id.index());
        for id in ids {
            let _ = self.library.remove(id);
        }
    }
}
