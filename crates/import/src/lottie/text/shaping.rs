//! Turns text into letters with a TrueType or OpenType font.

use std::collections::HashMap;
use std::sync::Arc;

use glam::Vec2;
use harfrust::font::glyph::outline::{DrawMemory, DrawOptions, PathSink};
use harfrust::{Buffer, Direction, Font, GlyphId, ShapeOptions, ShaperFont};
use spritekiln_movie::lottie::EM;
use tiny_skia_path::{Path, PathBuilder};
use unicode_bidi::ParagraphBidiInfo;

use super::Letter;
use super::embedded::is_space;

/// The glyph that a font gives for a character that it lacks.
const MISSING_GLYPH: u32 = 0;

/// A glyph of a cluster, with its place in the font's units.
type PlacedGlyph = (u32, [i32; 2]);

pub(super) struct Face {
    font: Font,
    /// The outline of each cluster of glyphs so far, so that equal letters share one.
    outlines: HashMap<Vec<PlacedGlyph>, Option<Arc<Path>>>,
}

impl Face {
    /// A variable font takes the weight. Returns `None` if the bytes are not a font.
    pub fn new(bytes: Arc<dyn AsRef<[u8]> + Send + Sync>, index: u32, weight: u16) -> Option<Self> {
        let font =
            Font::new(bytes, index)?.instance_builder().variations([("wght", f32::from(weight))]).build();
        (font.num_glyphs() > 0).then(|| Self { font, outlines: HashMap::new() })
    }

    /// The letters of a paragraph, in reading order. The characters that have no outline are added to `missing`.
    pub fn letters(&mut self, paragraph: &str, missing: &mut Vec<char>) -> Vec<Letter> {
        let levels = ParagraphBidiInfo::new(paragraph, None).levels;
        let mut letters = Vec::new();
        let mut start = 0;
        // There is a level for each byte, so a run of equal levels is whole characters.
        for run in levels.chunk_by(|one, next| one == next) {
            let text = &paragraph[start..start + run.len()];
            letters.extend(self.shape(text, run[0].number(), missing));
            start += run.len();
        }
        letters
    }

    fn shape(&mut self, text: &str, level: u8, missing: &mut Vec<char>) -> Vec<Letter> {
        let is_reversed = !level.is_multiple_of(2);
        let mut buffer = Buffer::new();
        buffer.push_str(text);
        buffer.set_direction(if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight });
        buffer.guess_segment_properties();
        if harfrust::shape(&ShaperFont::new(&self.font), &mut buffer, ShapeOptions::new()).is_err() {
            missing.extend(text.chars());
            return Vec::new();
        }

        let glyphs = Vec::from_iter(buffer.glyph_infos().iter().zip(buffer.glyph_positions()));
        let mut letters = Vec::new();
        for cluster in glyphs.chunk_by(|(one, _), (next, _)| one.cluster == next.cluster) {
            let mut placed: Vec<PlacedGlyph> = Vec::new();
            let mut advance: i32 = 0;
            for (info, position) in cluster.iter().filter(|(info, _)| info.glyph_id != MISSING_GLYPH) {
                placed.push((info.glyph_id, [advance.saturating_add(position.x_offset), position.y_offset]));
                advance = advance.saturating_add(position.x_advance);
            }
            let characters = text.get(cluster[0].0.cluster as usize..).unwrap_or_default();
            let outline = self.outline(placed);
            let is_lacking = cluster.iter().any(|(info, _)| info.glyph_id == MISSING_GLYPH);
            if is_lacking || (outline.is_none() && advance > 0) {
                missing.extend(characters.chars().next().filter(|first| !first.is_whitespace()));
            }
            let advance = f64::from(advance) * self.scale();
            letters.push(Letter { outline, advance, is_space: is_space(characters), level });
        }
        // The shaper gives glyphs from left to right.
        if is_reversed {
            letters.reverse();
        }
        letters
    }

    /// From the font's units to those of [`EM`].
    fn scale(&self) -> f64 {
        EM / f64::from(self.font.units_per_em().max(1))
    }

    fn outline(&mut self, glyphs: Vec<PlacedGlyph>) -> Option<Arc<Path>> {
        if let Some(known) = self.outlines.get(&glyphs) {
            return known.clone();
        }
        let mut pen = Pen { builder: PathBuilder::new(), origin: Vec2::ZERO, scale: self.scale() as f32 };
        for (id, origin) in &glyphs {
            pen.origin = Vec2::from(origin.map(|coordinate| coordinate as f32));
            let glyph = self.font.outline_glyphs().get(GlyphId::new(*id))?;
            glyph.draw(&DrawOptions::default(), DrawMemory::Scratch, &mut pen).ok()?;
        }
        let outline = pen.builder.finish().map(Arc::new);
        self.outlines.insert(glyphs, outline.clone());
        outline
    }
}

struct Pen {
    builder: PathBuilder,
    origin: Vec2,
    scale: f32,
}

impl Pen {
    /// A font's y axis points up.
    fn point(&self, x: f32, y: f32) -> Vec2 {
        (self.origin + Vec2::new(x, y)) * Vec2::new(self.scale, -self.scale)
    }
}

impl PathSink for Pen {
    fn move_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.builder.move_to(to.x, to.y);
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let to = self.point(x, y);
        self.builder.line_to(to.x, to.y);
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let [control, to] = [self.point(control_x, control_y), self.point(x, y)];
        self.builder.quad_to(control.x, control.y, to.x, to.y);
    }

    fn curve_to(&mut self, first_x: f32, first_y: f32, second_x: f32, second_y: f32, x: f32, y: f32) {
        let [first, second, to] =
            [self.point(first_x, first_y), self.point(second_x, second_y), self.point(x, y)];
        self.builder.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
    }

    fn close(&mut self) {
        self.builder.close();
    }
}
