//! Works out how the clips around a part, such as the edges of a composition, cut it.

use glam::{Affine2, Vec2};
use spritekiln_core::Rect;
use spritekiln_core::internal::invert;

use super::{ORIGIN, Skeleton};

/// Art may reach past a clip by this share of the clip's size, which is rounding error.
const EDGE_TOLERANCE: f32 = 1e-5;
/// Two clips are parallel while their axes lean by less than this share of their length.
const LEAN_TOLERANCE: f32 = 1e-4;

/// A rectangle that cuts art.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct JointClip {
    /// The rectangle.
    pub area: Rect,
    /// From the rectangle's space to the puppet's.
    pub transform: Affine2,
}

impl JointClip {
    /// It takes the square from (-1, -1) to (1, 1) to the rectangle, in the puppet's space.
    pub(crate) fn to_crop(self) -> Affine2 {
        self.transform
            * Affine2::from_scale_angle_translation(self.area.size() / 2.0, 0.0, self.area.center())
    }

    /// Whether all of an area in the rectangle's space lies inside.
    pub fn holds(self, area: Rect) -> bool {
        self.area.expanded(self.area.size() * EDGE_TOLERANCE).encloses(area)
    }
}

/// What is left of a part inside its clips.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Clipping {
    /// All of it.
    Whole,
    /// None of it.
    Nothing,
    /// What lies in one rectangle.
    Cropped(JointClip),
    /// It crosses clips that lie at an angle to each other. The rectangle holds what is left, and a little more.
    Tangled(JointClip),
}

impl Skeleton {
    /// The clips of a joint and of its containers, the innermost first.
    pub fn clips(&self, joint: u32) -> impl Iterator<Item = JointClip> {
        let outwards = std::iter::successors(Some(joint), |&joint| {
            Some(self.joints[joint as usize].container).filter(|container| *container != ORIGIN)
        });
        let joints = outwards.map(|joint| &self.joints[joint as usize]);
        joints.filter_map(|joint| Some(JointClip { area: joint.clip?, transform: joint.transform }))
    }

    /// What the clips leave of art that paints `bounds` in a joint's space.
    pub fn clipping(&self, joint: u32, bounds: Rect) -> Clipping {
        let transform = self.joints[joint as usize].transform;
        let mut crop: Option<JointClip> = None;
        let mut is_tangled = false;
        for clip in self.clips(joint) {
            let Some(to_clip) = invert(clip.transform) else { return Clipping::Nothing };
            let mut painted = bounds.transformed(to_clip * transform);
            if let Some(crop) = crop {
                painted = painted.intersection(crop.area.transformed(to_clip * crop.transform));
            }
            if !painted.overlaps(clip.area) {
                return Clipping::Nothing;
            }
            if clip.holds(painted) {
                continue;
            }
            let crop = crop.get_or_insert(clip);
            let to_crop = crop.transform.inverse() * clip.transform;
            is_tangled |= !is_upright(to_crop);
            crop.area = crop.area.intersection(clip.area.transformed(to_crop));
        }
        match crop {
            None => Clipping::Whole,
            Some(crop) if crop.area.is_empty() => Clipping::Nothing,
            Some(crop) if is_tangled => Clipping::Tangled(crop),
            Some(crop) => Clipping::Cropped(crop),
        }
    }
}

/// Whether a transform takes upright rectangles to upright ones.
pub fn is_upright(transform: Affine2) -> bool {
    let is_along_axis = |axis: Vec2| axis.abs().min_element() <= axis.abs().max_element() * LEAN_TOLERANCE;
    is_along_axis(transform.x_axis) && is_along_axis(transform.y_axis)
}
