//! What a game can do to a pose, and how the edits that move a part change a skeleton.

use glam::{Affine2, Vec2, Vec4};
use spritekiln_core::internal::invert;
use spritekiln_core::{Color, SpriteId};

use crate::skeleton::Skeleton;
use crate::timeline::motion::{LocalTransform, Shade};
use crate::{PartId, Pose};

#[derive(Clone, Debug)]
pub(super) enum Edit {
    Blend { other: Pose, share: f32, branch: Option<PartId> },
    Adjust(PartId, Adjustment),
    Aim { part: PartId, tip: PartId, target: Vec2 },
    Hide(PartId),
    Swap(PartId, SpriteId),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Adjustment {
    Turn(f32),
    Move(Vec2),
    Scale(f32),
    Tint(Color),
}

impl Edit {
    pub fn is_finite(&self) -> bool {
        match self {
            Self::Adjust(_, Adjustment::Turn(number) | Adjustment::Scale(number)) => number.is_finite(),
            Self::Adjust(_, Adjustment::Move(point)) | Self::Aim { target: point, .. } => point.is_finite(),
            _ => true,
        }
    }

    /// Whether it swaps a part, or blends in a pose that does.
    pub fn swaps(&self) -> bool {
        match self {
            Self::Swap(..) => true,
            Self::Blend { other, .. } => other.edits.0.iter().any(Self::swaps),
            _ => false,
        }
    }
}

impl Skeleton {
    pub(super) fn adjust(&mut self, part: PartId, adjustment: Adjustment) {
        for index in 0..self.joints.len() {
            if !self.joints[index].is(part) {
                continue;
            }
            let parent = self.joints[self.joints[index].parent as usize].transform;
            let joint = &mut self.joints[index];
            let local = &mut joint.local;
            match adjustment {
                // Inside a mirrored parent, clockwise is the other way round.
                Adjustment::Turn(radians) => {
                    local.rotation += radians * parent.matrix2.determinant().signum()
                }
                Adjustment::Move(offset) => {
                    local.position += invert(parent).unwrap_or(Affine2::ZERO).transform_vector2(offset);
                }
                Adjustment::Scale(factor) => {
                    *local =
                        LocalTransform { scale: local.scale * factor, shear: local.shear * factor, ..*local };
                }
                Adjustment::Tint(color) => {
                    let tint = Shade { multiply: Vec4::from(color.to_f32()), ..Shade::NONE };
                    joint.own_shade = tint.after(joint.own_shade);
                }
            }
        }
        self.resolve();
    }

    /// The angle is found in the space of the part's parent, where the part turns, since that may be stretched.
    pub(super) fn aim(&mut self, part: PartId, tip: PartId, target: Vec2) {
        let Some(tip) = self.find(tip).map(|tip| tip.anchored().translation) else { return };
        let Some(joint) = self.find(part) else { return };
        let parent = self.joints[joint.parent as usize].transform;
        let Some(to_parent) = invert(parent) else { return };
        let [from, to] = [tip, target].map(|point| to_parent.transform_point2(point) - joint.local.position);
        let radians = from.perp_dot(to).atan2(from.dot(to));
        self.adjust(part, Adjustment::Turn(radians * parent.matrix2.determinant().signum()));
    }
}
