//! The display list of a movie clip: what lies at each depth, frame by frame.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::RangeInclusive;
use std::sync::Arc;

use glam::Affine2;
use spritekiln_core::Color;
use swf::{BlendMode, ButtonRecord, CharacterId, Depth, Filter, PlaceObject, PlaceObjectAction};

use super::color_transform::ColorTransform;
use super::records::{to_affine, to_color};
use crate::naming::{Role, role};
use crate::puppet::hash_of;

pub(super) const ALL_DEPTHS: RangeInclusive<Depth> = 0..=Depth::MAX;
/// Animate makes up instance names that start with this.
const GENERATED_NAME_PREFIX: &str = "__";

/// A character as it is placed on a timeline.
#[derive(Clone, Default)]
pub(super) struct Instance {
    pub character: CharacterId,
    /// The frame that the instance was placed in, from which its own timeline plays.
    pub placed_frame: u32,
    pub transform: Affine2,
    pub color_transform: ColorTransform,
    /// How far a morph shape has gone, from 0 to 1.
    pub ratio: f32,
    pub name: Option<Arc<str>>,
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

    /// What its name makes it.
    pub fn role(&self) -> Role {
        self.name.as_deref().map_or(Role::Art, role)
    }

    /// Its name, if an artist gave it that.
    pub fn given_name(&self) -> Option<&Arc<str>> {
        self.name.as_ref().filter(|name| !name.is_empty() && !name.starts_with(GENERATED_NAME_PREFIX))
    }

    fn set_filters(&mut self, filters: Vec<Filter>) {
        // Filters hold floats, which cannot be hashed.
        self.filters_hash = if filters.is_empty() { 0 } else { hash_of(format!("{filters:?}")) };
        self.filters = filters.into();
    }

    /// Takes the fields that a `PlaceObject` tag sets, and keeps the others.
    fn update(&mut self, name: Option<String>, place: PlaceObject<'_>) {
        if let Some(name) = name {
            self.name = Some(name.into());
        }
        if let Some(matrix) = &place.matrix {
            self.transform = to_affine(matrix);
        }
        if let Some(color_transform) = &place.color_transform {
            self.color_transform = color_transform.into();
        }
        if let Some(ratio) = place.ratio {
            self.ratio = f32::from(ratio) / f32::from(u16::MAX);
        }
        if let Some(clip_depth) = place.clip_depth {
            self.clip_depth = (clip_depth > 0).then_some(clip_depth);
        }
        if let Some(filters) = place.filters {
            self.set_filters(filters);
        }
        if let Some(blend_mode) = place.blend_mode {
            self.blend_mode = blend_mode;
        }
        if let Some(color) = place.background_color {
            // Alpha only says whether there is a background.
            self.background = (color.a > 0).then(|| to_color(swf::Color { a: u8::MAX, ..color }));
        }
        if let Some(is_visible) = place.is_visible {
            self.is_hidden = !is_visible;
        }
    }
}

/// An entry of the display list at one moment.
pub(super) struct DisplayObject<'a> {
    pub depth: Depth,
    pub instance: &'a Instance,
    /// The number of frames that the instance has played.
    pub age: u32,
}

/// What one depth holds, from a frame until the next keyframe.
pub(super) struct Keyframe {
    pub frame: u32,
    pub instance: Option<Instance>,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct FrameLabel {
    pub frame: u32,
    pub name: String,
}

#[derive(Default)]
pub(super) struct Timeline {
    /// While the timeline is being read, this is also the index of the frame that changes go to.
    pub frame_count: u32,
    pub labels: BTreeSet<FrameLabel>,
    depths: BTreeMap<Depth, Vec<Keyframe>>,
}

impl Timeline {
    /// Applies a `PlaceObject` tag. `name` is the tag's instance name, decoded.
    pub fn place(&mut self, name: Option<String>, place: PlaceObject<'_>) {
        let depth = place.depth;
        let last_keyframe = self.depths.get(&depth).and_then(|keyframes| keyframes.last());
        let current = last_keyframe.and_then(|keyframe| keyframe.instance.clone());
        let placed_frame = self.frame_count;
        let mut instance = match (place.action, current) {
            (PlaceObjectAction::Modify, Some(current)) => current,
            (PlaceObjectAction::Replace(character), Some(current)) if current.character == character => {
                current
            }
            (PlaceObjectAction::Replace(character), Some(current)) => {
                Instance { character, placed_frame, ..current }
            }
            (PlaceObjectAction::Place(character) | PlaceObjectAction::Replace(character), _) => {
                Instance { character, placed_frame, ..Instance::default() }
            }
            _ => return,
        };
        instance.update(name, place);
        self.set(depth, Some(instance));
    }

    pub fn place_button_record(&mut self, record: ButtonRecord) {
        let mut instance = Instance {
            character: record.id,
            transform: to_affine(&record.matrix),
            color_transform: ColorTransform::from(&record.color_transform),
            blend_mode: record.blend_mode,
            ..Instance::default()
        };
        instance.set_filters(record.filters);
        self.set(record.depth, Some(instance));
    }

    pub fn remove(&mut self, depth: Depth) {
        self.set(depth, None);
    }

    fn set(&mut self, depth: Depth, instance: Option<Instance>) {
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
            let age = if survives_loop(keyframes, length) { age } else { frame - instance.placed_frame };
            Some(DisplayObject { depth, instance, age })
        })
    }
}

/// An instance that is there from the first frame to the last survives the loop, and plays on.
pub(super) fn survives_loop(keyframes: &[Keyframe], length: u32) -> bool {
    instance_at(keyframes, length - 1).is_some_and(|last| last.placed_frame == 0)
}

fn instance_at(keyframes: &[Keyframe], frame: u32) -> Option<&Instance> {
    let started = keyframes.partition_point(|keyframe| keyframe.frame <= frame);
    keyframes[..started].last()?.instance.as_ref()
}
