//! Turns the glyphs of a font into drawings, and keeps them.

use std::collections::HashMap;
use std::sync::Arc;

use parley::Run;
use skrifa::instance::{LocationRef, NormalizedCoord, Size};
use skrifa::outline::{DrawSettings, OutlinePen};
use skrifa::raw::TableProvider;
use skrifa::{FontRef, GlyphId, MetadataProvider};
use spritekiln_core::internal::GlyphArt;
use spritekiln_core::{Asset, Color, Drawing, Group, Join, Path, Stroke};

/// The width of an outline is rounded to this share of the em, so that text which grows reuses drawings.
const REACH_STEP: f32 = 1.0 / 1024.0;
/// So many drawings that no text shows may be kept.
const SPARE_DRAWINGS: usize = 2048;

#[derive(PartialEq, Eq, Hash)]
struct Key {
    face: u64,
    variation: Vec<i16>,
    glyph: u32,
    reach_steps: u32,
}

#[derive(Default)]
pub(crate) struct Outlines {
    known: HashMap<Key, Option<Arc<GlyphArt>>>,
    /// How many were left by the last sweep.
    kept: usize,
}

impl Outlines {
    /// The glyph grown by `reach` ems, or `None` if it draws nothing.
    pub fn get(&mut self, run: &Run<'_, ()>, glyph: u32, reach: f32) -> Option<Arc<GlyphArt>> {
        if self.known.len() > self.kept * 2 + SPARE_DRAWINGS {
            self.known.retain(|_, art| art.as_ref().is_some_and(|art| Arc::strong_count(art) > 1));
            self.kept = self.known.len();
        }
        let variation = run.normalized_coords().iter().map(|coordinate| coordinate.to_bits()).collect();
        let key = Key {
            face: run.font().data.id(),
            variation,
            glyph,
            reach_steps: (reach.min(1.0) / REACH_STEP).round() as u32,
        };
        self.known.entry(key).or_insert_with_key(|key| draw(run.font(), key)).clone()
    }
}

fn draw(font: &parley::FontData, key: &Key) -> Option<Arc<GlyphArt>> {
    let font = FontRef::from_index(font.data.data(), font.index).ok()?;
    let variation: Vec<NormalizedCoord> =
        key.variation.iter().copied().map(NormalizedCoord::from_bits).collect();
    let mut pen = Pen { path: Path::new(), em: f32::from(font.head().ok()?.units_per_em()) };
    let settings = DrawSettings::unhinted(Size::unscaled(), LocationRef::new(&variation));
    font.outline_glyphs().get(GlyphId::new(key.glyph))?.draw(settings, &mut pen).ok()?;
    let stroke = Stroke::new(key.reach_steps as f32 * REACH_STEP * 2.0).join(Join::Round);
    let mut group = Group::new().fill(pen.path.clone(), Color::WHITE);
    if key.reach_steps > 0 {
        group = group.stroke(pen.path, stroke, Color::WHITE);
    }
    GlyphArt::new(Asset::new(Drawing::new(group).ok()?))
}

struct Pen {
    path: Path,
    em: f32,
}

impl Pen {
    /// A font's y runs up.
    fn add<const N: usize>(&mut self, points: [[f32; 2]; N], segment: fn(Path, [[f32; 2]; N]) -> Path) {
        self.path = segment(std::mem::take(&mut self.path), points.map(|[x, y]| [x / self.em, -y / self.em]));
    }
}

impl OutlinePen for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        self.add([[x, y]], |path, [to]| path.move_to(to));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        self.add([[x, y]], |path, [to]| path.line_to(to));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        self.add([[control_x, control_y], [x, y]], |path, [control, to]| path.quad_to(control, to));
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        self.add([[first_x, first_y], [second_x, second_y], [x, y]], |path, [first, second, to]| {
            path.cubic_to(first, second, to)
        });
    }

    fn close(&mut self) {
        self.add([], |path, []| path.close());
    }
}
