//! What a block holds, in few enough words that culling and residency need not look at its sprites.

use glam::Vec2;
use spritekiln_atlas::internal::{Crowd, SquaredSize};
use spritekiln_core::internal::{Composite, Content, Detail, Placement, Playhead, RetainedSprite, TextExt};
use spritekiln_core::{BlendMode, Rect};

use super::arts::Arts;

pub(super) const EVERYWHERE: Rect = Rect { min: Vec2::MIN, max: Vec2::MAX };

/// Sprites that show one art.
#[derive(Clone, Debug, PartialEq)]
pub(super) struct ArtCrowd {
    /// An index among the layer's arts.
    pub art: u32,
    count: u32,
    /// The box around their pivots.
    pivots: Rect,
    /// The greatest size of each component of their axes.
    axes: [Vec2; 2],
    /// The least and the greatest squared length of each axis.
    smallest: Vec2,
    largest: Vec2,
    /// Their different playheads. There is no list once they are as many as the frames, which may then all show.
    pub playheads: Option<Vec<Playhead>>,
}

impl ArtCrowd {
    fn new(art: u32) -> Self {
        Self {
            art,
            count: 0,
            pivots: Rect::EMPTY,
            axes: [Vec2::ZERO; 2],
            smallest: Vec2::INFINITY,
            largest: Vec2::ZERO,
            playheads: Some(Vec::new()),
        }
    }

    fn add(&mut self, sprite: &RetainedSprite) {
        let Placement { axes, position, .. } = sprite.placement;
        let size = SquaredSize::of(axes).to_vec2();
        self.count += 1;
        self.pivots = self.pivots.union(Rect { min: position, max: position });
        self.axes = [0, 1].map(|axis| self.axes[axis].max(axes[axis].abs()));
        self.smallest = self.smallest.min(size);
        self.largest = self.largest.max(size);
        if let Content::Playing(clip, playhead) = &sprite.content {
            self.add_playhead(*playhead, clip.frames().len());
        }
    }

    /// Adds another crowd of the same art, which has this many frames.
    pub fn merge(&mut self, other: &Self, frame_count: usize) {
        self.count = self.count.saturating_add(other.count);
        self.pivots = self.pivots.union(other.pivots);
        self.axes = [0, 1].map(|axis| self.axes[axis].max(other.axes[axis]));
        self.smallest = self.smallest.min(other.smallest);
        self.largest = self.largest.max(other.largest);
        match &other.playheads {
            Some(playheads) => {
                playheads.iter().for_each(|playhead| self.add_playhead(*playhead, frame_count))
            }
            None => self.playheads = None,
        }
    }

    fn add_playhead(&mut self, playhead: Playhead, frame_count: usize) {
        let Some(playheads) = &mut self.playheads else { return };
        if !playheads.contains(&playhead) {
            playheads.push(playhead);
        }
        if playheads.len() >= frame_count {
            self.playheads = None;
        }
    }

    pub fn count(&self) -> usize {
        self.count as usize
    }

    /// A box around all that they paint.
    pub fn bounds(&self, arts: &Arts) -> Rect {
        reached(self.pivots, self.axes, arts.list[self.art as usize].extent.reach)
    }

    pub fn is_upright(&self) -> bool {
        self.axes[0].y == 0.0 && self.axes[1].x == 0.0
    }

    /// The crowd as the atlas sees it, when its axes are lengthened by these factors.
    pub fn stretched(&self, stretch: Vec2) -> Crowd {
        let [smallest, largest] =
            [self.smallest, self.largest].map(|squares| squares.map(f32::sqrt) * stretch);
        Crowd { smallest, largest, count: self.count }
    }
}

/// The box that art reaches from any of some pivots, when no component of its axes is larger than these.
fn reached(pivots: Rect, axes: [Vec2; 2], reach: Vec2) -> Rect {
    pivots.expanded(axes[0] * reach.x + axes[1] * reach.y)
}

/// A box around all that one sprite paints. `art` is its index among the arts, if it has one.
pub(super) fn sprite_bounds(sprite: &RetainedSprite, art: Option<u32>, arts: &Arts) -> Rect {
    let placement = &sprite.placement;
    let pivot = Rect { min: placement.position, max: placement.position };
    match (&sprite.content, art) {
        _ if !is_drawn(sprite) => Rect::EMPTY,
        (Content::Detailed(detail), _) => detail_bounds(detail).transformed(placement.transform()),
        (_, Some(art)) => reached(pivot, placement.axes.map(Vec2::abs), arts.list[art as usize].extent.reach),
        // Art that the table has no room for was not measured, so it could be anywhere.
        (_, None) => EVERYWHERE,
    }
}

fn detail_bounds(detail: &Detail) -> Rect {
    let Some(Composite::Text(text)) = &detail.composite else {
        return Rect::centered(Vec2::ZERO, detail.size.abs());
    };
    let painted = text.shown_glyphs().map(|shown| shown.painted.transformed(shown.transform()));
    // A glyph whose pose is not finite is not drawn.
    painted.filter(|area| area.size().is_finite()).fold(text.bounds(), Rect::union)
}

/// Whether a sprite is there, is finite and is not flat.
pub(super) fn is_drawn(sprite: &RetainedSprite) -> bool {
    let [x_axis, y_axis] = sprite.placement.axes;
    sprite.content != Content::Vacant && is_valid(sprite) && x_axis.perp_dot(y_axis) != 0.0
}

fn is_valid(sprite: &RetainedSprite) -> bool {
    match &sprite.content {
        Content::Vacant => true,
        Content::Detailed(detail) => sprite.placement.is_finite() && detail.is_finite(),
        _ => sprite.placement.is_finite(),
    }
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct BlockSummary {
    pub crowds: Vec<ArtCrowd>,
    /// The box around the sprites that are in no crowd: panels and texts. Only the builder can draw those.
    other_bounds: Option<Rect>,
    /// The blend mode of each sprite, with additive ones as normal. There is none if they differ.
    pub blend: Option<BlendMode>,
    pub has_flash: bool,
    /// The greatest length of any sprite's axis.
    pub largest_scale: f32,
    pub invalid: usize,
}

impl BlockSummary {
    /// `art_indices` has the art of each sprite.
    pub fn of(sprites: &[RetainedSprite], art_indices: &[Option<u32>], arts: &Arts) -> Self {
        let mut summary = Self::default();
        let mut blends = Vec::new();
        for (sprite, &art) in sprites.iter().zip(art_indices) {
            if !is_drawn(sprite) {
                summary.invalid += usize::from(!is_valid(sprite));
                continue;
            }
            let placement = &sprite.placement;
            let blend =
                Some(placement.style.blend()).filter(|blend| *blend != BlendMode::Add).unwrap_or_default();
            if !blends.contains(&blend) {
                blends.push(blend);
            }
            summary.has_flash |= placement.flash.alpha() > 0.0;
            let scale = SquaredSize::of(placement.axes).to_vec2().max_element().sqrt();
            summary.largest_scale = summary.largest_scale.max(scale);
            match art {
                Some(art) => summary.crowd_of(art).add(sprite),
                None => {
                    let bounds = sprite_bounds(sprite, None, arts);
                    summary.other_bounds = Some(summary.other_bounds.unwrap_or(Rect::EMPTY).union(bounds));
                }
            }
        }
        summary.blend = blends.first().copied().filter(|_| blends.len() == 1);
        summary
    }

    /// The crowds are kept in the order of their arts.
    fn crowd_of(&mut self, art: u32) -> &mut ArtCrowd {
        let position = self.crowds.partition_point(|crowd| crowd.art < art);
        if self.crowds.get(position).is_none_or(|crowd| crowd.art != art) {
            self.crowds.insert(position, ArtCrowd::new(art));
        }
        &mut self.crowds[position]
    }

    /// Whether the vertex shader can draw all its sprites in one call, as far as their art allows.
    pub fn suits_gpu(&self) -> bool {
        self.other_bounds.is_none() && self.blend.is_some()
    }

    pub fn bounds(&self, arts: &Arts) -> Rect {
        self.crowds
            .iter()
            .fold(self.other_bounds.unwrap_or(Rect::EMPTY), |all, crowd| all.union(crowd.bounds(arts)))
    }
}
