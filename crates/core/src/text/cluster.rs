//! One character of a text as a reader sees it, and the pose that animates it.

use std::fmt;
use std::ops::Range;

use glam::{Affine2, Vec2};

use super::layout::{ClusterBox, NamedRun, TextLayout};
use crate::{Color, Rect};

/// What a reader sees as one character of a [`Text`](crate::Text): a letter with its accents, a whole emoji, an icon
/// or a space. Unicode calls it a grapheme cluster.
///
/// ```
/// # use spritekiln_core::*;
/// fn commas(text: &Text) -> Vec<Rect> {
///     text.clusters().filter(|cluster| cluster.as_str() == ",").map(Cluster::area).collect()
/// }
/// ```
#[derive(Clone, Copy)]
pub struct Cluster<'a> {
    layout: &'a TextLayout,
    index: usize,
}

impl<'a> Cluster<'a> {
    pub(super) fn new(layout: &'a TextLayout, index: usize) -> Self {
        Self { layout, index }
    }

    fn placed(self) -> &'a ClusterBox {
        &self.layout.clusters[self.index]
    }

    /// How many clusters are read before it.
    pub fn index(self) -> usize {
        self.index
    }

    /// Its bytes in the text's [string](crate::Text::string).
    pub fn range(self) -> Range<usize> {
        self.placed().range.clone()
    }

    /// Its characters.
    pub fn as_str(self) -> &'a str {
        &self.layout.string[self.range()]
    }

    /// The index of its line, from the top.
    pub fn line(self) -> usize {
        self.placed().line
    }

    /// Its box, which is as wide as its advance and as high as its line.
    pub fn area(self) -> Rect {
        let placed = self.placed();
        self.layout.area_in_line(placed.line, placed.left, placed.right)
    }

    /// Whether it is read from right to left.
    pub fn is_rtl(self) -> bool {
        self.placed().is_rtl
    }

    /// The names of the spans that it is in, from the innermost out.
    pub fn spans(self) -> impl Iterator<Item = &'a str> {
        self.named_run().into_iter().flat_map(|run| run.names.iter().rev()).map(|name| &**name)
    }

    /// The name of the innermost link that it is in.
    pub fn link(self) -> Option<&'a str> {
        self.named_run()?.link.as_deref()
    }

    fn named_run(self) -> Option<&'a NamedRun> {
        let start = self.placed().range.start;
        let runs = &self.layout.named_runs;
        runs.get(runs.partition_point(|run| run.range.end <= start)).filter(|run| run.range.contains(&start))
    }

    /// Whether it is in a span of this name.
    pub fn is_in(self, span: &str) -> bool {
        self.spans().any(|name| name == span)
    }
}

/// What editing needs to know of a [`Cluster`].
pub trait ClusterExt {
    /// Whether it ends a paragraph.
    fn is_line_break(&self) -> bool;
}

#[doc(hidden)]
impl ClusterExt for Cluster<'_> {
    fn is_line_break(&self) -> bool {
        self.as_str().ends_with(['\n', '\r', '\u{2028}', '\u{2029}'])
    }
}

impl fmt::Debug for Cluster<'_> {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Cluster").field(&self.index).field(&self.as_str()).finish()
    }
}

/// How one cluster is moved and tinted, for [`Text::animate`](crate::Text::animate). It is scaled and turned around
/// the middle of its box, and its outline, shadow and underline go with it.
///
/// ```
/// # use spritekiln_core::*;
/// fn wave(text: &mut Text, seconds: f32) {
///     text.animate(|cluster| ClusterPose::new().moved([0.0, (seconds * 6.0 - cluster.index() as f32).sin()]));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct ClusterPose {
    pub(super) offset: Vec2,
    scale: f32,
    rotation: f32,
    pub(super) tint: Color,
}

impl Default for ClusterPose {
    fn default() -> Self {
        Self::new()
    }
}

impl ClusterPose {
    /// The cluster as it was laid out.
    pub const fn new() -> Self {
        Self { offset: Vec2::ZERO, scale: 1.0, rotation: 0.0, tint: Color::WHITE }
    }

    /// Moves it, in the text's own units.
    pub fn moved(mut self, offset: impl Into<Vec2>) -> Self {
        self.offset += offset.into();
        self
    }

    /// Scales it.
    pub fn scaled(mut self, factor: f32) -> Self {
        self.scale *= factor;
        self
    }

    /// Turns it clockwise, in radians.
    pub fn rotated(mut self, radians: f32) -> Self {
        self.rotation += radians;
        self
    }

    /// Multiplies its colour and its alpha. Its outline and its shadow only fade.
    pub fn tinted(mut self, multiply: Color) -> Self {
        self.tint = multiply;
        self
    }

    /// The scaling and the turn around a point, if there is either.
    pub(super) fn turn_around(&self, center: impl FnOnce() -> Vec2) -> Option<Affine2> {
        if self.scale == 1.0 && self.rotation == 0.0 {
            return None;
        }
        let center = center();
        let turn = Affine2::from_scale_angle_translation(Vec2::splat(self.scale), self.rotation, center);
        Some(turn * Affine2::from_translation(-center))
    }
}
