//! Walks the lines that parley has made, and gives their clusters and letters to the builder.

use glam::vec2;
use parley::{BreakReason, Cluster, Layout, Line};
use spritekiln_core::Color;

use super::glyph_cache::{GlyphCache, GlyphRequest};
use super::shaper::Shaper;
use crate::Align;
use crate::layout::{LaidOut, LayoutBuilder, Letter, LetterOutline, PlacedCluster};

/// A font draws this glyph, called `.notdef`, for a character that it lacks.
const MISSING_GLYPH_ID: u32 = 0;

struct Collector<'a, 'b> {
    shaper: &'a Shaper,
    glyphs: &'a mut GlyphCache,
    builder: LayoutBuilder<'b>,
}

pub(super) fn collect(
    shaped: Layout<()>,
    shaper: &Shaper,
    glyphs: &mut GlyphCache,
    builder: LayoutBuilder<'_>,
) -> LaidOut {
    let style = builder.style;
    let mut collector = Collector { shaper, glyphs, builder };
    for line in shaped.lines() {
        collector.push_line(&line);
    }
    // Lines that do not start at the left are placed within the whole wrapping width.
    let starts_at_left = style.align == Align::Left || (style.align == Align::Start && !shaped.is_rtl());
    let width = match style.wrap {
        Some(width) if !starts_at_left => width,
        _ => shaped.width(),
    };
    let layout = collector.builder.finish(vec2(width, shaped.height()));
    let has_broken_word = shaped.lines().any(|line| line.break_reason() == BreakReason::Emergency);
    LaidOut { layout, has_broken_word, shaped: Some(shaped) }
}

impl Collector<'_, '_> {
    fn push_line(&mut self, line: &Line<'_, ()>) {
        let metrics = line.metrics();
        let string = &self.builder.source.string;
        let visible_length = string.get(line.text_range()).unwrap_or_default().trim_end().len();
        let visible_end = line.text_range().start + visible_length;
        let mut left = metrics.offset + metrics.inline_min_coord;
        self.builder.push_line(metrics.block_min_coord, metrics.block_max_coord, left);

        for run in line.runs() {
            // All the glyphs of a ligature are with its first cluster, which is its rightmost if it runs right to left.
            let mut ligature_left = None;
            for cluster in run.visual_clusters() {
                let byte = cluster.text_range().start;
                let right = left + cluster.advance();
                if byte < string.len() {
                    let is_rtl = run.is_rtl();
                    let is_trailing = byte >= visible_end;
                    let baseline = metrics.baseline;
                    self.builder.push_cluster(PlacedCluster {
                        byte,
                        left,
                        right,
                        baseline,
                        is_rtl,
                        is_trailing,
                    });
                    if !cluster.is_ligature_continuation() {
                        self.push_letters(&cluster, ligature_left.take().unwrap_or(left), baseline);
                    } else if is_rtl {
                        ligature_left.get_or_insert(left);
                    }
                }
                left = right;
            }
            for cluster in run.clusters() {
                self.report_missing(&cluster);
            }
        }
    }

    /// Adds the glyphs of a cluster that draw something.
    fn push_letters(&mut self, cluster: &Cluster<'_, ()>, mut pen: f32, baseline: f32) {
        let byte = cluster.text_range().start;
        let run = self.builder.source.run_at(byte);
        let shaped = cluster.run();
        let Some(face) = self.shaper.face(shaped.font()).filter(|_| run.icon.is_none()) else { return };
        let size = shaped.font_size();
        for glyph in cluster.glyphs() {
            let position = vec2(pen + glyph.x, baseline + glyph.y);
            pen += glyph.advance;
            let request = GlyphRequest {
                face,
                run: &shaped,
                id: glyph.id,
                is_thickened: run.span.weight.is_some_and(|weight| face.needs_thickening_for(weight)),
                foreground: run.color.unwrap_or(Color::WHITE),
            };
            let drawn = self.glyphs.get(&request, 0.0);
            if let Some(warning) = drawn.warning {
                self.builder.warn((*warning).clone());
            }
            let Some(art) = drawn.art else { continue };
            let outline = self.builder.style.outline.filter(|_| !drawn.is_colored);
            let grown = outline.and_then(|outline| self.glyphs.get(&request, outline.width / size).art);
            let outline = grown.map_or(LetterOutline::None, LetterOutline::Grown);
            self.builder.push_letter(
                byte,
                Letter { art, outline, position, scale: size, is_colored: drawn.is_colored },
            );
        }
    }

    /// Reports the characters of a cluster that no face has a glyph for.
    fn report_missing(&mut self, cluster: &Cluster<'_, ()>) {
        if !cluster.glyphs().any(|glyph| glyph.id == MISSING_GLYPH_ID) {
            return;
        }
        let source = self.builder.source;
        let characters = source.string.get(cluster.text_range()).unwrap_or_default();
        if characters.is_empty() || source.run_at(cluster.text_range().start).icon.is_some() {
            return;
        }
        for character in characters.chars().filter(|character| !character.is_control()) {
            self.builder.report_missing(character);
        }
    }
}
