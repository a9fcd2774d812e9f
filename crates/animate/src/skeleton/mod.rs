//! A timeline at one moment: the bones that are there, as joints, and the pieces that hang on them.

mod blend;
pub mod clipping;
pub(crate) mod pieces;

use glam::{Affine2, Vec2};
use spritekiln_core::Rect;

pub(crate) use self::blend::Matches;
use self::pieces::Piece;
use crate::PartId;
use crate::timeline::bone::Bone;
use crate::timeline::motion::{LocalTransform, Shade};

/// The first joint stands for the puppet's own space. It is the parent and the container of the root.
const ORIGIN: u32 = 0;

/// A bone at one moment.
#[derive(Clone, Copy, Debug)]
pub struct Joint {
    /// From its own space to the puppet's.
    pub transform: Affine2,
    /// Its shade, with those of its containers.
    pub shade: Shade,
    /// The time of its contents.
    pub inner_time: f64,
    /// If not, it is only here to move its followers.
    pub is_active: bool,
    /// Its shade alone.
    pub own_shade: Shade,
    pub(crate) local: LocalTransform,
    pub(crate) parent: u32,
    pub(crate) container: u32,
    pub(crate) clip: Option<Rect>,
    pub(crate) key: u64,
    ids: Option<[PartId; 2]>,
    pub(crate) outlasts_swap: bool,
    is_pivot: bool,
}

impl Joint {
    const ORIGIN: Self = Self {
        transform: Affine2::IDENTITY,
        shade: Shade::NONE,
        inner_time: 0.0,
        is_active: true,
        local: LocalTransform::IDENTITY,
        own_shade: Shade::NONE,
        parent: ORIGIN,
        container: ORIGIN,
        clip: None,
        key: 0,
        ids: None,
        outlasts_swap: false,
        is_pivot: false,
    };

    pub(crate) fn is(&self, part: PartId) -> bool {
        self.ids.is_some_and(|ids| ids.contains(&part))
    }

    /// Its transform, with the origin at its anchor.
    pub(crate) fn anchored(&self) -> Affine2 {
        self.transform * Affine2::from_translation(self.local.anchor)
    }
}

/// A posed timeline. It keeps its memory from one pose to the next.
#[derive(Clone, Debug, Default)]
pub struct Skeleton {
    /// Each comes after its parent and its container.
    pub(crate) joints: Vec<Joint>,
    /// From the bottom up.
    pub(crate) pieces: Vec<Piece>,
    /// The index of each bone's joint, or [`ORIGIN`] if it has none.
    joints_of_bones: Vec<u32>,
    has_pivot: bool,
}

impl Skeleton {
    /// Poses some bones at a time, and drops the pieces.
    pub fn pose(&mut self, bones: &[Bone], time: f64) {
        self.joints.clear();
        self.joints.push(Joint { inner_time: time, ..Joint::ORIGIN });
        self.pieces.clear();
        self.joints_of_bones.clear();
        self.joints_of_bones.resize(bones.len(), ORIGIN);
        self.has_pivot = false;

        let mut index = 0;
        while let Some(bone) = bones.get(index) {
            let is_active = self.pose_bone(bone, index);
            index = if is_active { index + 1 } else { bone.contents_end as usize };
        }
    }

    /// Returns whether the bone is there.
    #[inline(always)]
    fn pose_bone(&mut self, bone: &Bone, index: usize) -> bool {
        let joint_of = |bone: Option<u32>| bone.map_or(ORIGIN, |bone| self.joints_of_bones[bone as usize]);
        let container = joint_of(bone.container);
        let outer = &self.joints[container as usize];
        let time = bone.own_time(outer.inner_time);
        let is_active = bone.active.contains(&time);
        if !is_active && !bone.has_followers {
            return false;
        }
        let parent = joint_of(bone.parent);
        let local = LocalTransform::from_channels(bone.motion.at(time));
        let own_shade = Shade::from_channels(bone.shade.at(time));
        let joint = Joint {
            transform: self.joints[parent as usize].transform * local.to_affine(),
            shade: outer.shade.after(own_shade),
            inner_time: bone.time_inside(outer.inner_time, time),
            is_active,
            local,
            own_shade,
            parent,
            container,
            clip: bone.clip,
            key: bone.key,
            ids: bone.name.as_ref().map(|name| name.ids),
            outlasts_swap: bone.outlasts_swap,
            is_pivot: bone.is_pivot,
        };
        self.joints_of_bones[index] = self.joints.len() as u32;
        self.joints.push(joint);
        self.has_pivot |= bone.is_pivot;
        is_active
    }

    /// The index and the joint of a bone, if it is there.
    #[inline]
    pub fn joint_of(&self, bone: u32) -> Option<(u32, &Joint)> {
        let index = self.joints_of_bones[bone as usize];
        let joint = &self.joints[index as usize];
        (index != ORIGIN && joint.is_active).then_some((index, joint))
    }

    /// The joint with an index.
    pub fn joint(&self, index: u32) -> &Joint {
        &self.joints[index as usize]
    }

    /// The number of bones that were posed.
    pub fn joint_count(&self) -> usize {
        self.joints.len() - 1
    }

    /// Works out the transforms and shades again, after a change to the joints' own.
    pub(crate) fn resolve(&mut self) {
        for index in 1..self.joints.len() {
            let Joint { parent, container, local, own_shade, .. } = self.joints[index];
            self.joints[index].transform = self.joints[parent as usize].transform * local.to_affine();
            self.joints[index].shade = self.joints[container as usize].shade.after(own_shade);
        }
    }

    /// Moves the whole puppet so that its pivot marker, if it has one, is at the origin.
    pub(crate) fn center_on_pivot(&mut self) {
        if !self.has_pivot {
            return;
        }
        let Some(pivot) = self.joints.iter().rfind(|joint| joint.is_pivot && joint.is_active) else { return };
        let offset = pivot.anchored().translation;
        for joint in &mut self.joints {
            joint.transform.translation -= offset;
        }
    }

    /// How far that has moved it.
    pub(crate) fn offset(&self) -> Vec2 {
        self.joints[ORIGIN as usize].transform.translation
    }

    /// The first joint of a part. One that is there is preferred.
    pub(crate) fn find(&self, part: PartId) -> Option<&Joint> {
        let mut named = self.joints.iter().filter(|joint| joint.is(part));
        named.clone().find(|joint| joint.is_active).or(named.next())
    }

    /// Flags the joints of a part, with all that they move or contain.
    pub(crate) fn flag_branch(&self, part: PartId, flags: &mut Vec<bool>) {
        flags.clear();
        flags.push(false);
        for joint in &self.joints[1..] {
            flags.push(joint.is(part) || flags[joint.parent as usize] || flags[joint.container as usize]);
        }
    }
}
