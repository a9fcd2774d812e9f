//! The display list of a movie clip: what lies at each depth, frame by frame.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Affine2;
use spritekiln_core::Color;
use spritekiln_core::internal::LayerBlend;

use crate::Role;
use crate::swf::{CharacterId, ColorTransform, Filter};

/// The place of an instance in its timeline. A greater one lies on top.
pub type Depth = u16;

pub const ALL_DEPTHS: RangeInclusive<Depth> = 0..=Depth::MAX;
/// Animate makes up instance names that start with this.
const GENERATED_NAME_PREFIX: &str = "__";

#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
pub enum BlendMode {
    #[default]
    Normal,
    /// It is drawn as a layer of its own, which then covers what is under it.
    Layer,
    /// It erases its parent layer where it is clear.
    Alpha,
    /// It erases its parent layer where it is opaque.
    Erase,
    Blend(LayerBlend),
}

impl BlendMode {
    pub fn layer_blend(self) -> Option<LayerBlend> {
        if let Self::Blend(blend) = self { Some(blend) } else { None }
    }
}

/// A character as it is placed on a timeline.
#[derive(Clone, Default)]
pub struct Instance {
    pub character: CharacterId,
    /// The frame that the instance was placed in, from which its own timeline plays.
    pub placed_frame: u32,
    pub transform: Affine2,
    pub color_transform: ColorTransform,
    /// How far a morph shape has gone, from 0 to 1.
    pub ratio: f32,
    pub name: Option<Arc<str>>,
    /// What its name makes it.
    pub role: Role,
    /// An instance with a clip depth is a mask for the depths above it, up to and including that one.
    pub clip_depth: Option<Depth>,
    pub filters: Arc<[Filter]>,
    /// It is equal for equal filters, and 0 for none.
    pub filters_hash: u64,
    pub blend_mode: BlendMode,
    /// An opaque colour that fills the upright box around the instance.
    pub background: Option<Color>,
    pub is_hidden: bool,
}

impl Instance {
    /// An instance that leaves the character as it is defined.
    pub fn of(character: CharacterId) -> Self {
        Self { character, ..Self::default() }
    }

    /// Whether it is drawn as a layer of its own.
    pub fn is_isolated(&self) -> bool {
        !self.filters.is_empty() || self.blend_mode != BlendMode::Normal || self.background.is_some()
    }

    /// Its name, if an artist gave it that.
    pub fn given_name(&self) -> Option<&Arc<str>> {
        self.name.as_ref().filter(|name| !name.is_empty() && !name.starts_with(GENERATED_NAME_PREFIX))
    }
}

/// An entry of the display list at one moment.
pub struct DisplayObject<'a> {
    pub depth: Depth,
    pub instance: &'a Instance,
    /// The number of frames that the instance has played.
    pub age: u32,
}

/// What one depth holds, from a frame until the next keyframe.
pub struct Keyframe {
    pub frame: u32,
    pub instance: Option<Instance>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct FrameLabel {
    pub frame: u32,
    pub name: String,
}

#[derive(Default)]
pub struct Timeline {
    /// While the timeline is being read, this is also the index of the frame that changes go to.
    pub frame_count: u32,
    pub labels: BTreeSet<FrameLabel>,
    pub depths: BTreeMap<Depth, Vec<Keyframe>>,
}

impl Timeline {
    pub fn remove(&mut self, depth: Depth) {
        self.set(depth, None);
    }

    pub fn set(&mut self, depth: Depth, instance: Option<Instance>) {
        let frame = self.frame_count;
        let keyframes = self.depths.entry(depth).or_default();
        match keyframes.last_mut() {
            Some(last) if last.frame == frame => last.instance = instance,
            _ => keyframes.push(Keyframe { frame, instance }),
        }
    }

    /// Every state of every instance, by depth and then by frame.
    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.depths.values().flatten().filter_map(|keyframe| keyframe.instance.as_ref())
    }

    /// The characters that the timeline places, each once and in order of id.
    pub fn characters(&self) -> Vec<CharacterId> {
        let ids: BTreeSet<CharacterId> = self.instances().map(|instance| instance.character).collect();
        ids.into_iter().collect()
    }

    /// Removes, from every frame, the instances of the characters that pass the test.
    pub fn remove_characters(&mut self, is_removed: impl Fn(CharacterId) -> bool) {
        for keyframe in self.depths.values_mut().flatten() {
            if keyframe.instance.as_ref().is_some_and(|instance| is_removed(instance.character)) {
                keyframe.instance = None;
            }
        }
    }

    /// The keyframes of each depth, from the bottom up.
    pub fn depths(&self) -> impl Iterator<Item = (Depth, &[Keyframe])> {
        self.depths.iter().map(|(depth, keyframes)| (*depth, keyframes.as_slice()))
    }

    pub fn depth_count(&self) -> usize {
        self.depths.len()
    }

    /// The display list after `age` frames of play, from the bottom up. The timeline loops.
    pub fn display_list(&self, age: u32) -> impl Iterator<Item = DisplayObject<'_>> {
        self.display_list_of(ALL_DEPTHS, age)
    }

    /// The same for only some depths.
    pub fn display_list_of(
        &self,
        depths: RangeInclusive<Depth>,
        age: u32,
    ) -> impl Iterator<Item = DisplayObject<'_>> {
        let length = self.frame_count.max(1);
        let frame = age % length;
        self.depths.range(depths).filter_map(move |(&depth, keyframes)| {
            let instance = instance_at(keyframes, frame)?;
            let age = if survives_loop(keyframes, length) {
                age
            } else {
                frame.saturating_sub(instance.placed_frame)
            };
            Some(DisplayObject { depth, instance, age })
        })
    }
}

/// An instance that is there from the first frame to the last survives the loop, and plays on.
pub fn survives_loop(keyframes: &[Keyframe], length: u32) -> bool {
    instance_at(keyframes, length - 1).is_some_and(|last| last.placed_frame == 0)
}

fn instance_at(keyframes: &[Keyframe], frame: u32) -> Option<&Instance> {
    let started = keyframes.partition_point(|keyframe| keyframe.frame <= frame);
    keyframes[..started].last()?.instance.as_ref()
}
