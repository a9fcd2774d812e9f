//! Works a pose out: samples its timeline, applies its edits, and lists its sprites.

use std::sync::Arc;

use glam::Affine2;
use spritekiln_core::internal::FigurePart;
use spritekiln_core::{HitShape, Rect, SpriteId};

use super::edit::Edit;
use crate::skeleton::clipping::Clipping;
use crate::skeleton::pieces::{Art, Piece, PieceKind, Wanted};
use crate::skeleton::{Joint, Matches, Skeleton};
use crate::{PartId, Pose};

/// Works out poses. It keeps its memory, so a steady frame allocates nothing.
#[derive(Clone, Debug, Default)]
pub struct Evaluator {
    skeleton: Skeleton,
    /// The skeletons for poses that are blended in, while they are not in use.
    spares: Vec<Skeleton>,
    matches: Matches,
    flags: Vec<bool>,
}

/// A pose that has been worked out and measured, in the puppet's own space.
#[derive(Clone, Debug, Default)]
pub struct Outcome {
    /// Its sprites, from the bottom up.
    pub parts: Vec<FigurePart>,
    /// A box around all that its own parts paint.
    pub painted: Rect,
    /// The sprites that were swapped in, with their transforms.
    pub swapped: Vec<(SpriteId, Affine2)>,
    /// Its hit shapes and their names.
    pub hit_shapes: Vec<(Arc<str>, HitShape)>,
    /// The stage or the composition, if it has one.
    pub stated_bounds: Option<Rect>,
}

impl Evaluator {
    /// Adds the sprites of a pose.
    pub(super) fn add_parts(&mut self, pose: &Pose, parts: &mut Vec<FigurePart>) {
        self.evaluate(pose, false);
        parts.extend(self.skeleton.pieces.iter().filter_map(|piece| figure_part(&self.skeleton, piece)));
    }

    pub(super) fn transform(&mut self, pose: &Pose, part: PartId) -> Option<Affine2> {
        self.evaluate(pose, false);
        self.skeleton.find(part).filter(|joint| joint.is_active).map(Joint::anchored)
    }

    /// Replaces what `outcome` holds.
    pub fn measure(&mut self, pose: &Pose, outcome: &mut Outcome) {
        self.evaluate(pose, true);
        outcome.parts.clear();
        outcome.swapped.clear();
        outcome.hit_shapes.clear();
        outcome.painted = Rect::EMPTY;
        outcome.stated_bounds =
            pose.rig.timeline.bounds.map(|bounds| bounds.translated(self.skeleton.offset()));
        for piece in &self.skeleton.pieces {
            let transform = self.skeleton.joints[piece.joint as usize].transform;
            let part = figure_part(&self.skeleton, piece);
            match (&piece.kind, part) {
                (PieceKind::Art(Art { bounds: Some(bounds), .. }), Some(part)) => {
                    let painted = bounds.transformed(transform);
                    let kept = part.crop.map(|crop| Rect::centered([0.0; 2], [2.0; 2]).transformed(crop));
                    outcome.painted = outcome.painted.union(painted.intersection(kept.unwrap_or(painted)));
                }
                (PieceKind::Swapped(id), Some(part)) => outcome.swapped.push((*id, part.transform)),
                // A hit box cannot fade, so it is there while its pose weighs more.
                (PieceKind::HitBox { name, shapes }, _) if piece.weight >= 0.5 => {
                    let placed = shapes.iter().map(|shape| (name.clone(), shape.transformed(transform)));
                    outcome.hit_shapes.extend(placed);
                }
                _ => {}
            }
            outcome.parts.extend(part);
        }
    }

    fn evaluate(&mut self, pose: &Pose, measures: bool) {
        let wanted = Wanted { sockets: pose.edits.0.iter().any(Edit::swaps), measures };
        self.apply(pose, wanted);
    }

    /// Leaves a pose in the skeleton.
    fn apply(&mut self, pose: &Pose, wanted: Wanted) {
        self.skeleton.sample(&pose.rig, pose.number, wanted);
        self.skeleton.center_on_pivot();
        if pose.edits.0.is_empty() {
            return;
        }
        for edit in &pose.edits.0 {
            match *edit {
                Edit::Blend { ref other, share, branch } => {
                    let mut own =
                        std::mem::replace(&mut self.skeleton, self.spares.pop().unwrap_or_default());
                    self.apply(other, wanted);
                    own.blend(&mut self.skeleton, share, branch, &mut self.matches);
                    self.spares.push(std::mem::replace(&mut self.skeleton, own));
                }
                Edit::Adjust(part, adjustment) => self.skeleton.adjust(part, adjustment),
                Edit::Aim { part, tip, target } => self.skeleton.aim(part, tip, target),
                Edit::Hide(_) | Edit::Swap(..) => continue,
            }
            self.skeleton.center_on_pivot();
        }
        for edit in &pose.edits.0 {
            match *edit {
                Edit::Hide(part) => self.skeleton.hide(part, &mut self.flags),
                Edit::Swap(part, sprite) => self.skeleton.swap(part, sprite, &mut self.flags),
                _ => {}
            }
        }
    }
}

/// The sprite of a piece, if it has one and that shows.
#[inline(always)]
fn figure_part(skeleton: &Skeleton, piece: &Piece) -> Option<FigurePart> {
    let joint = &skeleton.joints[piece.joint as usize];
    let (id, transform, opacity, crop) = match piece.kind {
        PieceKind::Art(Art { id, scale, pivot, opacity, bounds, may_be_cropped }) => {
            let crop = match bounds
                .filter(|_| may_be_cropped)
                .map(|bounds| skeleton.clipping(piece.joint, bounds))
            {
                None | Some(Clipping::Whole) => None,
                Some(Clipping::Nothing) => return None,
                Some(Clipping::Cropped(clip) | Clipping::Tangled(clip)) => Some(clip.to_crop()),
            };
            let matrix2 = joint.transform.matrix2;
            let translation = joint.transform.transform_point2(pivot);
            let transform =
                Affine2::from_cols(matrix2.x_axis * scale.x, matrix2.y_axis * scale.y, translation);
            (id, transform, opacity, crop)
        }
        PieceKind::Swapped(id) => (id, joint.anchored(), 1.0, None),
        PieceKind::Socket | PieceKind::HitBox { .. } => return None,
    };
    let tint = joint.shade.tint(opacity * piece.weight);
    let is_visible = tint.to_array()[3] > 0 && transform.matrix2.determinant() != 0.0;
    is_visible.then(|| FigurePart { id, transform, tint, flash: joint.shade.flash(), crop })
}
