//! Turns the glyphs of a font into drawings, and keeps them. The renderer keeps their baked pixels apart.

use std::collections::HashMap;
use std::sync::Arc;

use parley::{FontData, Run};
use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::outline::DrawSettings;
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use spritekiln_core::internal::GlyphArt;
use spritekiln_core::{Asset, Color, Drawing, Group, Join, Stroke};

use super::path_pen::PathPen;

/// The width of an outline is rounded to this share of the em, so that text which grows reuses drawings.
const OUTLINE_WIDTH_STEP: f32 = 1.0 / 1024.0;
/// An outline is no wider than this many ems.
const MAX_OUTLINE_WIDTH: f32 = 1.0;
/// A drawing is forgotten once this many others have been asked for twice over. A text keeps those that it shows.
const GLYPHS_PER_GENERATION: usize = 4096;

#[derive(PartialEq, Eq, Hash)]
struct GlyphKey {
    face_id: u64,
    /// The coordinates on a variable font's axes, as F2Dot14 bits.
    variation: Vec<i16>,
    glyph_id: u32,
    outline_steps: u32,
}

#[derive(Default)]
pub(super) struct GlyphCache {
    /// A glyph that draws nothing is kept as `None`.
    recent: HashMap<GlyphKey, Option<Arc<GlyphArt>>>,
    /// What `recent` held when it was last full.
    older: HashMap<GlyphKey, Option<Arc<GlyphArt>>>,
}

impl GlyphCache {
    /// The art of a glyph, grown on all sides by `outline_width` ems, or `None` if it draws nothing.
    pub fn get(&mut self, run: &Run<'_, ()>, glyph_id: u32, outline_width: f32) -> Option<Arc<GlyphArt>> {
        if self.recent.len() >= GLYPHS_PER_GENERATION {
            self.older = std::mem::take(&mut self.recent);
        }
        let key = GlyphKey {
            face_id: run.font().data.id(),
            variation: run.normalized_coords().iter().map(|coordinate| coordinate.to_bits()).collect(),
            glyph_id,
            outline_steps: (outline_width.min(MAX_OUTLINE_WIDTH) / OUTLINE_WIDTH_STEP).round() as u32,
        };
        let find = |key: &GlyphKey| self.older.remove(key).unwrap_or_else(|| draw_glyph(run.font(), key));
        self.recent.entry(key).or_insert_with_key(find).clone()
    }
}

fn draw_glyph(font: &FontData, key: &GlyphKey) -> Option<Arc<GlyphArt>> {
    let font = FontRef::from_index(font.data.data(), font.index).ok()?;
    let variation: Vec<NormalizedCoord> =
        key.variation.iter().copied().map(NormalizedCoord::from_bits).collect();
    let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::new(&variation));
    let mut pen = PathPen::new(font.head().ok()?.units_per_em());
    let glyph = font.outline_glyphs().get(GlyphId::new(key.glyph_id))?;
    glyph.draw(settings, &mut pen).ok()?;
    let path = pen.finish();

    let mut group = Group::new().fill(path.clone(), Color::WHITE);
    if key.outline_steps > 0 {
        // Half of a stroke lies inside the glyph, so the stroke is twice as wide as the outline.
        let stroke = Stroke::new(key.outline_steps as f32 * OUTLINE_WIDTH_STEP * 2.0).join(Join::Round);
        group = group.stroke(path, stroke, Color::WHITE);
    }
    let drawing = Drawing::new(group).ok()?;
    GlyphArt::new(Asset::new(drawing))
}
