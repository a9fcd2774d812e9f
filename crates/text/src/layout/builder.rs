//! Collects the lines, clusters and letters that a font places, and adds their outlines, shadows and bars.

use std::collections::HashSet;
use std::sync::Arc;

use glam::{Vec2, vec2};
use spritekiln_core::internal::{
    ClusterBox, Glyph, GlyphArt, GlyphRole, GlyphShape, LineBox, NamedRun, TextLayout,
};
use spritekiln_core::{Color, Rect, Warning};

use super::source::{Run, Source};
use crate::TextStyle;

/// A bitmap cannot be stroked, so its outline is a copy of it in each of these directions.
const OUTLINE_DIRECTIONS: [[f32; 2]; 8] =
    [[-1.0, -1.0], [0.0, -1.0], [1.0, -1.0], [-1.0, 0.0], [1.0, 0.0], [-1.0, 1.0], [0.0, 1.0], [1.0, 1.0]];
/// The line of a cluster that has not been placed.
const NO_LINE: usize = usize::MAX;

/// Where a font draws its lines under and through the letters.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bars {
    pub underline: Bar,
    pub strikethrough: Bar,
    /// How far above the baseline the middle of a capital is, in ems. An icon is centred there.
    pub middle: f32,
}

/// Both lengths are in ems.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Bar {
    /// How far below the baseline its top is.
    pub top: f32,
    pub thickness: f32,
}

/// A cluster, or the part of one that is in a single run, on the last line that was added.
#[derive(Clone, Copy)]
pub(crate) struct PlacedCluster {
    /// Its first byte in the source's string.
    pub byte: usize,
    pub left: f32,
    pub right: f32,
    pub baseline: f32,
    pub is_rtl: bool,
    /// Whether it is white space at the end of a line, which gets no bars.
    pub is_trailing: bool,
}

/// One glyph of a font.
pub(crate) struct Letter {
    pub art: Arc<GlyphArt>,
    pub outline: LetterOutline,
    pub position: Vec2,
    /// Design units to a unit of the art.
    pub scale: f32,
    /// Whether the art has colours of its own, which neither a span nor a tint may change.
    pub is_colored: bool,
}

/// How a letter gets the style's outline.
pub(crate) enum LetterOutline {
    None,
    /// From art that is grown on all sides.
    Grown(Arc<GlyphArt>),
    /// From copies of the letter.
    Copies,
}

/// Among the glyphs of one role, the order to draw them in.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Depth {
    Underline,
    Letter,
    Strikethrough,
}

pub(crate) struct LayoutBuilder<'a> {
    pub source: &'a Source<'a>,
    pub style: &'a TextStyle,
    layout: TextLayout,
    glyphs: Vec<(Depth, Glyph)>,
    reported_missing: HashSet<char>,
}

impl<'a> LayoutBuilder<'a> {
    pub fn new(source: &'a Source<'a>, style: &'a TextStyle) -> Self {
        let clusters = source.clusters.iter().cloned();
        let named_pieces = source.original.pieces().iter().filter(|piece| !piece.span.names.is_empty());
        let layout = TextLayout {
            string: source.original.string().to_owned(),
            clusters: clusters
                .map(|range| ClusterBox { range, line: NO_LINE, left: 0.0, right: 0.0, is_rtl: false })
                .collect(),
            named_runs: named_pieces
                .map(|piece| NamedRun {
                    range: piece.range.clone(),
                    names: piece.span.names.clone(),
                    link: piece.span.link.clone(),
                })
                .collect(),
            warnings: source.warnings.clone(),
            ..TextLayout::default()
        };
        Self { source, style, layout, glyphs: Vec::new(), reported_missing: HashSet::new() }
    }

    pub fn push_line(&mut self, top: f32, bottom: f32, empty_x: f32) {
        self.layout.lines.push(LineBox { clusters: 0..0, top, bottom, empty_x });
    }

    /// Gives a cluster its box, and adds its bars and its icon.
    pub fn push_cluster(&mut self, placed: PlacedCluster) {
        let PlacedCluster { left, right, is_rtl, .. } = placed;
        let index = self.source.cluster_at(placed.byte);
        let line = self.layout.lines.len() - 1;
        let cluster = &mut self.layout.clusters[index];
        // Negative letter spacing can put a cluster's end before its start.
        let right = right.max(left);
        if cluster.line == NO_LINE {
            *cluster = ClusterBox { range: cluster.range.clone(), line, left, right, is_rtl };
        } else if cluster.line == line {
            cluster.left = cluster.left.min(left);
            cluster.right = cluster.right.max(right);
        }

        let run = self.source.run_at(placed.byte);
        if run.span.is_underlined {
            self.push_bar(Depth::Underline, run.font.bars().underline, run, &placed);
        }
        if run.span.is_struck {
            self.push_bar(Depth::Strikethrough, run.font.bars().strikethrough, run, &placed);
        }
        if let Some(icon) = run.icon {
            let scale = run.icon_scale(&icon);
            let top = placed.baseline - run.size * (run.font.bars().middle + 0.5);
            let glyph = Glyph {
                shape: GlyphShape::Icon(icon.id, icon.painted),
                position: vec2(left, top) - icon.bounds.min * scale,
                scale,
                color: Some(Color::WHITE),
                role: GlyphRole::Face,
                cluster: index,
            };
            self.glyphs.push((Depth::Letter, glyph));
        }
    }

    fn push_bar(&mut self, depth: Depth, bar: Bar, run: &Run<'_>, placed: &PlacedCluster) {
        if placed.is_trailing || placed.right <= placed.left {
            return;
        }
        let top_left = vec2(placed.left, placed.baseline + bar.top * run.size);
        let mut area = Rect::new(top_left, [placed.right - placed.left, bar.thickness * run.size]);
        let cluster = self.source.cluster_at(placed.byte);
        let mut push = |role: GlyphRole, area: Rect, color: Option<Color>| {
            let shape = GlyphShape::Bar(area.size());
            self.glyphs.push((depth, Glyph { shape, position: area.min, scale: 1.0, color, role, cluster }));
        };
        push(GlyphRole::Face, area, run.color);
        if let Some(outline) = self.style.outline {
            area = area.expanded([outline.width; 2]);
            push(GlyphRole::Outline, area, Some(outline.color));
        }
        let Some(shadow) = self.style.shadow else { return };
        area = area.translated(shadow.offset);
        if shadow.blur == 0.0 {
            push(GlyphRole::Shadow, area, Some(shadow.color));
            return;
        }
        // A rectangle cannot be blurred as it is drawn, so each piece is baked. The blurs of pieces that abut add up.
        let size = vec2(placed.right - placed.left, area.size().y);
        let Some(art) = self.style.font.shadows().of_bar(size / run.size, shadow.blur / run.size) else {
            return;
        };
        let glyph = Glyph {
            shape: GlyphShape::Art(art),
            position: vec2(placed.left + shadow.offset.x, area.min.y),
            scale: run.size,
            color: Some(shadow.color),
            role: GlyphRole::Shadow,
            cluster,
        };
        self.glyphs.push((depth, glyph));
    }

    /// Adds a letter of the cluster that a byte is in.
    pub fn push_letter(&mut self, byte: usize, letter: Letter) {
        let cluster = self.source.cluster_at(byte);
        let mut push = |role: GlyphRole, art: &Arc<GlyphArt>, offset: Vec2, color: Option<Color>| {
            let shape = GlyphShape::Art(art.clone());
            let position = letter.position + offset;
            self.glyphs
                .push((Depth::Letter, Glyph { shape, position, scale: letter.scale, color, role, cluster }));
        };
        let color = if letter.is_colored { Some(Color::WHITE) } else { self.source.run_at(byte).color };
        push(GlyphRole::Face, &letter.art, Vec2::ZERO, color);

        let mut silhouette = &letter.art;
        match (&letter.outline, self.style.outline) {
            (LetterOutline::Grown(art), Some(outline)) => {
                push(GlyphRole::Outline, art, Vec2::ZERO, Some(outline.color));
                silhouette = art;
            }
            (LetterOutline::Copies, Some(outline)) => {
                for direction in OUTLINE_DIRECTIONS {
                    let offset = Vec2::from(direction) * outline.width;
                    push(GlyphRole::Outline, &letter.art, offset, Some(outline.color));
                }
            }
            _ => {}
        }
        if let Some(shadow) = self.style.shadow {
            let em = self.source.run_at(byte).size / letter.scale;
            let art =
                self.style.font.shadows().get(silhouette, letter.is_colored, shadow.blur / letter.scale, em);
            if let Some(art) = art {
                push(GlyphRole::Shadow, &art, shadow.offset, Some(shadow.color));
            }
        }
    }

    pub fn report_missing(&mut self, character: char) {
        let is_new = self.reported_missing.insert(character);
        if is_new {
            self.layout.missing.push(character);
        }
    }

    pub fn warn(&mut self, warning: Warning) {
        if !self.layout.warnings.contains(&warning) {
            self.layout.warnings.push(warning);
        }
    }

    /// Ends a text whose box has this size.
    pub fn finish(mut self, size: Vec2) -> TextLayout {
        self.glyphs.sort_by_key(|(depth, glyph)| (glyph.role, *depth));
        self.layout.glyphs = self.glyphs.into_iter().map(|(_, glyph)| glyph).collect();
        self.layout.bounds = Rect::new(Vec2::ZERO, size);
        if self.layout.lines.is_empty() {
            self.layout.lines.push(LineBox { clusters: 0..0, top: 0.0, bottom: size.y, empty_x: 0.0 });
        }
        assign_clusters_to_lines(&mut self.layout);
        self.layout
    }
}

/// Tells each line which clusters it has. A cluster that no font placed gets no width, after the one before it.
fn assign_clusters_to_lines(layout: &mut TextLayout) {
    let mut last_line = 0;
    let mut last_edge = layout.lines[0].empty_x;
    for cluster in &mut layout.clusters {
        if cluster.line == NO_LINE {
            cluster.line = last_line;
            cluster.left = last_edge;
            cluster.right = last_edge;
        }
        last_line = cluster.line;
        last_edge = cluster.trailing_edge();
    }
    let mut start = 0;
    for (index, line) in layout.lines.iter_mut().enumerate() {
        let end = layout.clusters.partition_point(|cluster| cluster.line <= index);
        line.clusters = start..end;
        start = end;
    }
}
