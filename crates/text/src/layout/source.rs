//! A rich text made ready for layout: with plain line breaks, no tabs, and a font and a size for each run.

use std::ops::Range;

use spritekiln_core::internal::WarningExt;
use spritekiln_core::{Color, Warning};
use unicode_segmentation::UnicodeSegmentation;

use crate::{Font, Icon, RichText, Span, TextStyle};

/// There are no tab stops, so a tab is laid out as these spaces.
pub(crate) const TAB_SPACES: &str = "    ";

pub(crate) struct Source<'a> {
    pub original: &'a RichText,
    /// The string to lay out. All indices that layout works with are its bytes.
    pub string: String,
    /// They cover that string from its start to its end.
    pub runs: Vec<Run<'a>>,
    /// The bytes of each grapheme cluster in the original string.
    pub clusters: Vec<Range<usize>>,
    /// For each byte of the string to lay out, the index of its cluster.
    cluster_of_byte: Vec<usize>,
    pub warnings: Vec<Warning>,
}

/// A part of the string that has one look.
pub(crate) struct Run<'a> {
    pub range: Range<usize>,
    pub span: &'a Span,
    /// It is of the same kind as the style's font.
    pub font: &'a Font,
    /// The em, in design units.
    pub size: f32,
    pub color: Option<Color>,
    pub icon: Option<Icon>,
}

impl Run<'_> {
    /// Design units to a unit of the icon's art, which makes it one em high.
    pub fn icon_scale(&self, icon: &Icon) -> f32 {
        let scale = self.size / icon.bounds.size().y;
        if (icon.bounds.size().x * scale).is_finite() { scale } else { 0.0 }
    }

    /// The width of the icon, if it is one.
    pub fn icon_width(&self) -> Option<f32> {
        self.icon.map(|icon| crate::style::sanitize(icon.bounds.size().x * self.icon_scale(&icon), 0.0))
    }
}

impl<'a> Source<'a> {
    pub fn new(original: &'a RichText, style: &'a TextStyle) -> Self {
        let graphemes = original.string().grapheme_indices(true);
        let mut source = Self {
            original,
            string: String::with_capacity(original.string().len()),
            runs: Vec::with_capacity(original.pieces().len()),
            clusters: graphemes.map(|(start, grapheme)| start..start + grapheme.len()).collect(),
            cluster_of_byte: Vec::with_capacity(original.string().len()),
            warnings: Vec::new(),
        };
        for piece in original.pieces() {
            let range = source.push_cleaned(piece.range.clone());
            let span = &piece.span;
            let font = source.usable_font(span, style);
            let color = span.color.or(style.color);
            source.runs.push(Run { range, span, font, size: style.size_of(span), color, icon: piece.icon });
        }
        source
    }

    /// Adds some bytes of the original string, and returns where they now are.
    fn push_cleaned(&mut self, range: Range<usize>) -> Range<usize> {
        let original = self.original.string();
        let start = self.string.len();
        let mut cluster = self.clusters.partition_point(|cluster| cluster.end <= range.start);
        for (offset, character) in original[range.clone()].char_indices() {
            let index = range.start + offset;
            if index >= self.clusters[cluster].end {
                cluster += 1;
            }
            match character {
                '\r' if original[index..].starts_with("\r\n") => {}
                '\r' => self.string.push('\n'),
                '\t' => self.string.push_str(TAB_SPACES),
                _ => self.string.push(character),
            }
            self.cluster_of_byte.resize(self.string.len(), cluster);
        }
        start..self.string.len()
    }

    fn usable_font(&mut self, span: &'a Span, style: &'a TextStyle) -> &'a Font {
        let font = span.font.as_ref().unwrap_or(&style.font);
        let is_bitmap = style.font.as_bitmap().is_some();
        if is_bitmap && (span.weight.is_some() || span.is_italic) {
            self.warn(&style.font, "a BMFont has no bold or italic; give the span another BMFont");
        }
        if font.as_bitmap().is_some() == is_bitmap {
            return font;
        }
        self.warn(font, "a BMFont and an outline font cannot be in one text, so the style's font is used");
        &style.font
    }

    fn warn(&mut self, font: &Font, cause: &str) {
        let warning = Warning::new(font.name(), "span", cause);
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// The index of the cluster that a byte is in.
    pub fn cluster_at(&self, byte: usize) -> usize {
        self.cluster_of_byte[byte]
    }

    pub fn starts_cluster(&self, byte: usize) -> bool {
        byte == 0 || self.cluster_of_byte[byte - 1] != self.cluster_of_byte[byte]
    }

    /// The run that a byte is in.
    pub fn run_at(&self, byte: usize) -> &Run<'a> {
        &self.runs[self.runs.partition_point(|run| run.range.end <= byte)]
    }
}
