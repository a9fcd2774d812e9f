//! The plain data that laying out a text gives.

use std::ops::Range;
use std::sync::Arc;

use glam::Vec2;

use crate::internal::AssetExt;
use crate::{Asset, Color, Rect, SpriteId, Warning};

/// What a [`Text`](crate::Text) holds. Lengths are in design units.
#[derive(Debug, Default)]
pub struct TextLayout {
    /// See [`Text::string`](crate::Text::string).
    pub string: String,
    /// The glyphs, in the order to draw them.
    pub glyphs: Vec<Glyph>,
    /// One for each grapheme cluster of the string, in its order.
    pub clusters: Vec<ClusterBox>,
    /// The lines, from the top.
    pub lines: Vec<LineBox>,
    /// The parts of the string that have names, in its order. They do not overlap.
    pub named_runs: Vec<NamedRun>,
    /// See [`Text::bounds`](crate::Text::bounds).
    pub bounds: Rect,
    /// See [`Text::missing`](crate::Text::missing).
    pub missing: Vec<char>,
    /// See [`Text::warnings`](crate::Text::warnings).
    pub warnings: Vec<Warning>,
    /// See [`Text::is_truncated`](crate::Text::is_truncated).
    pub is_truncated: bool,
}

/// Where one grapheme cluster is.
#[derive(Clone, Debug)]
pub struct ClusterBox {
    /// Its bytes in the string.
    pub range: Range<usize>,
    /// The index of its line.
    pub line: usize,
    /// Its left edge.
    pub left: f32,
    /// Its right edge.
    pub right: f32,
    /// Whether it is read from right to left.
    pub is_rtl: bool,
}

/// Where one line is.
#[derive(Clone, Debug)]
pub struct LineBox {
    /// The indices of its clusters, with the line break if it ends in one.
    pub clusters: Range<usize>,
    /// Its top edge.
    pub top: f32,
    /// Its bottom edge.
    pub bottom: f32,
    /// Where a caret stands if it has no clusters.
    pub empty_x: f32,
}

/// A part of a string, and the names of the spans that it is in.
#[derive(Clone, Debug)]
pub struct NamedRun {
    /// Its bytes in the string.
    pub range: Range<usize>,
    /// The names, from the outermost span in.
    pub names: Vec<Arc<str>>,
    /// The innermost of those that is a link.
    pub link: Option<Arc<str>>,
}

/// One quad of a text.
#[derive(Clone, Debug)]
pub struct Glyph {
    /// What it shows.
    pub shape: GlyphShape,
    /// Where the shape's pivot goes, in the text's own space.
    pub position: Vec2,
    /// Design units to a unit of the shape.
    pub scale: f32,
    /// Its own colour, which the text's tint fades but does not change.
    pub color: Option<Color>,
    /// What it is for.
    pub role: GlyphRole,
    /// The index of the cluster that it shows and moves with.
    pub cluster: usize,
}

/// What a glyph shows.
#[derive(Clone, Debug)]
pub enum GlyphShape {
    /// Art from a font.
    Art(Arc<GlyphArt>),
    /// A sprite of a library, and the area that it paints around its pivot.
    Icon(SpriteId, Rect),
    /// A rectangle of this size with its pivot at the top left, as a part of an underline or a strikethrough.
    Bar(Vec2),
}

/// What a glyph is for. They are drawn in this order, so that no outline or shadow covers the letter before it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum GlyphRole {
    /// The shadow of a face and its outline.
    Shadow,
    /// The line around a face.
    Outline,
    /// The letter itself, or a bar or an icon.
    Face,
}

/// The art of a glyph: an outline one unit to the em, or a bitmap one unit to a pixel.
#[derive(Debug)]
pub struct GlyphArt {
    /// The drawing, with its pivot at the pen.
    pub asset: Asset,
    /// A hash that is equal for glyphs that look the same, for caches in memory.
    pub key: u64,
}

impl GlyphArt {
    /// The art for an asset, or `None` if the asset draws nothing.
    pub fn new(asset: Asset) -> Option<Arc<Self>> {
        if asset.drawing().bounds().is_empty() {
            return None;
        }
        let key = asset.fingerprint() ^ asset.sampling() as u64;
        Some(Arc::new(Self { key, asset }))
    }
}

impl Glyph {
    /// Its art, unless it is an icon or a bar.
    pub fn art(&self) -> Option<&Arc<GlyphArt>> {
        match &self.shape {
            GlyphShape::Art(art) => Some(art),
            GlyphShape::Icon(..) | GlyphShape::Bar(_) => None,
        }
    }
}

impl TextLayout {
    /// Moves all that has a place.
    pub fn translate(&mut self, offset: Vec2) {
        self.bounds = self.bounds.translated(offset);
        for glyph in &mut self.glyphs {
            glyph.position += offset;
        }
        for cluster in &mut self.clusters {
            cluster.left += offset.x;
            cluster.right += offset.x;
        }
        for line in &mut self.lines {
            line.top += offset.y;
            line.bottom += offset.y;
            line.empty_x += offset.x;
        }
    }

    /// The area from one x to another, as high as a line.
    pub fn area_in_line(&self, line: usize, left: f32, right: f32) -> Rect {
        let LineBox { top, bottom, .. } = self.lines[line];
        Rect { min: Vec2::new(left, top), max: Vec2::new(right, bottom) }
    }
}

impl ClusterBox {
    /// The edge at which reading it starts.
    pub fn leading_edge(&self) -> f32 {
        if self.is_rtl { self.right } else { self.left }
    }

    /// The edge at which reading it ends.
    pub fn trailing_edge(&self) -> f32 {
        if self.is_rtl { self.left } else { self.right }
    }
}
