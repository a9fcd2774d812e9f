//! The glyphs of a text as they are to be drawn: revealed, posed, and with the pieces of a bar joined.

use glam::{Affine2, Vec2};

use super::cluster::{Cluster, ClusterPose};
use super::layout::{Glyph, GlyphRole, GlyphShape, TextLayout};
use crate::internal::multiply_tints;
use crate::{Color, Rect};

/// Two pieces of a bar meet if the gap between them is under this share of its thickness.
const MAX_BAR_GAP: f32 = 0.01;

/// One glyph that shows.
#[derive(Clone, Copy, Debug)]
pub struct ShownGlyph<'a> {
    /// The glyph as it was laid out. Of a bar, it is the first piece.
    pub glyph: &'a Glyph,
    /// The area that it paints around its pivot, in the units of its shape.
    pub painted: Rect,
    /// How it is scaled and turned in the text's own space, if it is.
    pub turn: Option<Affine2>,
    /// How far it is moved after that.
    pub offset: Vec2,
    tint: Color,
}

impl ShownGlyph<'_> {
    /// From the units of its shape to the text's own space.
    pub fn transform(&self) -> Affine2 {
        let scale = Vec2::splat(self.glyph.scale);
        let laid_out = Affine2::from_translation(self.glyph.position) * Affine2::from_scale(scale);
        Affine2::from_translation(self.offset) * self.turn.unwrap_or_default() * laid_out
    }

    /// What its shape is multiplied by, in a text that has this tint.
    #[inline]
    pub fn color(&self, text_tint: Color) -> Color {
        let color = match self.glyph.color {
            Some(own) => faded(own, text_tint),
            None => text_tint,
        };
        match self.glyph.role {
            _ if self.tint == Color::WHITE => color,
            GlyphRole::Face => multiply_tints(color, self.tint),
            GlyphRole::Outline | GlyphRole::Shadow => faded(color, self.tint),
        }
    }
}

fn faded(color: Color, tint: Color) -> Color {
    color.with_alpha(color.alpha() * tint.alpha())
}

/// See [`TextExt::shown_glyphs`](super::TextExt::shown_glyphs).
#[derive(Debug)]
pub struct ShownGlyphs<'a> {
    layout: &'a TextLayout,
    rest: &'a [Glyph],
    revealed: usize,
    /// It is empty for a text that was never animated.
    poses: &'a [ClusterPose],
}

impl<'a> ShownGlyphs<'a> {
    pub(super) fn new(layout: &'a TextLayout, revealed: usize, poses: &'a [ClusterPose]) -> Self {
        Self { layout, rest: &layout.glyphs, revealed, poses }
    }

    fn pose_of(&self, glyph: &Glyph) -> ClusterPose {
        self.poses.get(glyph.cluster).copied().unwrap_or_default()
    }

    /// Takes the pieces that go on from the first one of a bar, and gives the size of them all. Pieces that were drawn
    /// one by one would have seams.
    fn join_bar(&mut self, first: &Glyph, mut size: Vec2) -> Vec2 {
        while let Some((next, rest)) = self.rest.split_first() {
            let GlyphShape::Bar(next_size) = next.shape else { break };
            let gap = next.position.x - (first.position.x + size.x);
            let is_in_line = next.position.y == first.position.y && next_size.y == size.y;
            let looks_alike = next.color == first.color
                && next.role == first.role
                && self.pose_of(next) == self.pose_of(first);
            // The pieces of an outline overlap, and those of an underline abut.
            let meets = next.position.x >= first.position.x && gap <= size.y * MAX_BAR_GAP;
            if !(is_in_line && looks_alike && meets && next.cluster < self.revealed) {
                break;
            }
            size.x = size.x.max(size.x + gap + next_size.x);
            self.rest = rest;
        }
        size
    }
}

impl<'a> Iterator for ShownGlyphs<'a> {
    type Item = ShownGlyph<'a>;

    #[inline]
    fn next(&mut self) -> Option<Self::Item> {
        let index = self.rest.iter().position(|glyph| glyph.cluster < self.revealed)?;
        let glyph = &self.rest[index];
        self.rest = &self.rest[index + 1..];

        let pose = self.pose_of(glyph);
        let turn = pose.turn_around(|| Cluster::new(self.layout, glyph.cluster).area().center());
        let painted = match &glyph.shape {
            GlyphShape::Art(art) => art.asset.drawing().bounds().translated(-art.asset.origin()),
            GlyphShape::Icon(_, painted) => *painted,
            GlyphShape::Bar(size) if turn.is_some() => Rect::new(Vec2::ZERO, *size),
            GlyphShape::Bar(size) => Rect::new(Vec2::ZERO, self.join_bar(glyph, *size)),
        };
        Some(ShownGlyph { glyph, painted, turn, offset: pose.offset, tint: pose.tint })
    }
}
