//! A puppet at one moment, with what a game has done to it.

mod drawing;
mod edit;
pub mod evaluate;

use std::sync::Arc;

use glam::{Affine2, Vec2};
use spritekiln_core::{Color, HitShape, Rect, SpriteId};

use self::edit::{Adjustment, Edit};
use self::evaluate::{Evaluator, Outcome};
use crate::PartId;
use crate::puppet::Rig;

/// A [`Puppet`](crate::Puppet) at one moment. [`Sprite::new`](spritekiln_core::Sprite::new) takes a pose, or a
/// reference to one.
///
/// Blends, turns and moves apply in the order of the calls. Hiding and swapping apply after all of those. A part that
/// the pose does not have, and a number that is not finite, change nothing.
///
/// Places and angles are in the puppet's own space, where its pivot is at (0, 0). A sprite's
/// [`transform`](spritekiln_core::Sprite::transform) takes them to the world, and mirrors them with the puppet.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_animate::*;
/// fn jog(walk: &Puppet, run: &Puppet, seconds: f32, hat: PartId, crown: SpriteId) -> Pose {
///     walk.at(seconds).blended(run.at(seconds), 0.5).swapped(hat, crown)
/// }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Pose {
    rig: Arc<Rig>,
    /// The number of the frame, with a fraction on the way to the next.
    number: f64,
    edits: Edits,
}

/// What has been done to a pose, apart from its puppet and its time.
#[derive(Clone, Debug, Default)]
pub struct Edits(Vec<Edit>);

impl Pose {
    pub(crate) fn new(rig: Arc<Rig>, number: f64) -> Self {
        Self { rig, number, edits: Edits::default() }
    }

    fn edited(mut self, edit: Edit) -> Self {
        if edit.is_finite() {
            self.edits.0.push(edit);
        }
        self
    }

    fn blended_in(self, branch: Option<PartId>, other: Self, weight: f32) -> Self {
        if weight > 0.0 { self.edited(Edit::Blend { other, share: weight.min(1.0), branch }) } else { self }
    }

    /// Cross-fades to another pose, of this puppet or of another. At a weight of 0 it is this one, and at 1 the other.
    ///
    /// Parts with the same names and parents meet part of the way, and show the art of the pose that weighs more. A
    /// part that only one pose has fades.
    pub fn blended(self, other: Self, weight: f32) -> Self {
        self.blended_in(None, other, weight)
    }

    /// The same for only one part and its children, such as the upper body.
    pub fn overlaid(self, part: PartId, other: Self, weight: f32) -> Self {
        self.blended_in(Some(part), other, weight)
    }

    /// Turns a part and its children further clockwise around the part's pivot, in radians.
    pub fn turned(self, part: PartId, radians: f32) -> Self {
        self.edited(Edit::Adjust(part, Adjustment::Turn(radians)))
    }

    /// Turns a part and its children until the line from its pivot through that of `tip` points at a target.
    /// A barrel points there too if it lies along that line.
    pub fn aimed(self, part: PartId, tip: PartId, target: impl Into<Vec2>) -> Self {
        self.edited(Edit::Aim { part, tip, target: target.into() })
    }

    /// Moves a part and its children.
    pub fn moved(self, part: PartId, offset: impl Into<Vec2>) -> Self {
        self.edited(Edit::Adjust(part, Adjustment::Move(offset.into())))
    }

    /// Scales a part and its children around the part's pivot.
    pub fn scaled(self, part: PartId, factor: f32) -> Self {
        self.edited(Edit::Adjust(part, Adjustment::Scale(factor)))
    }

    /// Multiplies the colour and the alpha of a part, and of all that is inside it.
    pub fn tinted(self, part: PartId, multiply: Color) -> Self {
        self.edited(Edit::Adjust(part, Adjustment::Tint(multiply)))
    }

    /// Leaves out a part and its children, with their hit shapes.
    pub fn hidden(self, part: PartId) -> Self {
        self.edited(Edit::Hide(part))
    }

    /// Shows a sprite in the place of a part's art, with its pivot on the part's. A part with no art, such as a null
    /// layer, can hold a sprite too.
    ///
    /// The layers in a Lottie's precomposition are its art. The layers that have it as their parent stay, and so do the
    /// named instances or elements in a part of a SWF or an SVG.
    pub fn swapped(self, part: PartId, sprite: SpriteId) -> Self {
        self.edited(Edit::Swap(part, sprite))
    }

    /// From the space of a part, whose origin is its pivot, to the puppet's. It is `None` in frames that lack the
    /// part. A hidden part still has one.
    pub fn transform(&self, part: PartId) -> Option<Affine2> {
        Evaluator::default().transform(self, part)
    }

    /// Where a point is, or the pivot of any other part. It is `None` in frames that lack the part.
    pub fn point(&self, part: PartId) -> Option<Vec2> {
        self.transform(part).map(|transform| transform.translation)
    }

    /// The hit shapes and their names.
    pub fn hit_shapes(&self) -> Vec<(String, HitShape)> {
        self.measure().hit_shapes.into_iter().map(|(name, shape)| (name.to_string(), shape)).collect()
    }

    /// A box around all that its parts paint. Swapped sprites do not count.
    pub fn bounds(&self) -> Rect {
        self.measure().painted
    }

    /// The sprites that it draws, from the bottom up.
    pub fn sprites(&self) -> Vec<SpriteId> {
        self.measure().parts.iter().map(|part| part.id).collect()
    }

    fn measure(&self) -> Outcome {
        let mut outcome = Outcome::default();
        Evaluator::default().measure(self, &mut outcome);
        outcome
    }
}

/// What a world does with a [`Pose`] and games cannot.
pub trait PoseExt {
    /// How many things have been done to it.
    fn edit_count(&self) -> usize;

    /// What has been done to it, without the first edits.
    fn into_edits_from(self, first: usize) -> Edits;

    /// Does the same to this one too.
    #[must_use]
    fn with_edits(self, edits: &Edits) -> Self;
}

#[doc(hidden)]
impl PoseExt for Pose {
    fn edit_count(&self) -> usize {
        self.edits.0.len()
    }

    fn into_edits_from(mut self, first: usize) -> Edits {
        self.edits.0.drain(..first.min(self.edit_count()));
        self.edits
    }

    fn with_edits(mut self, edits: &Edits) -> Self {
        self.edits.0.extend_from_slice(&edits.0);
        self
    }
}
