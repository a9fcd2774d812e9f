//! What lies at each depth of a symbol, frame by frame.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use glam::Affine2;
use swf::{BlendMode, ButtonRecord, Filter, PlaceObject, PlaceObjectAction};

use super::movie::affine;
use super::tint::Tint;

#[derive(Clone, Default)]
pub(super) struct Instance {
    pub character: u16,
    /// The frame that it was placed in.
    born: u32,
    pub transform: Affine2,
    pub tint: Tint,
    /// How far a shape tween has gone, from 0 to 1.
    pub ratio: f32,
    pub name: Option<Arc<str>>,
    /// For a mask, the last depth that it covers.
    pub masks_to: Option<u16>,
    pub filters: Arc<[Filter]>,
    pub blend: BlendMode,
    pub is_hidden: bool,
}

impl Instance {
    /// The character as it is in the library.
    pub fn of(character: u16) -> Self {
        Self { character, ..Self::default() }
    }
}

/// What a depth holds from a frame on.
type Change = (u32, Option<Instance>);

#[derive(Default)]
pub(super) struct Timeline {
    /// While it is read, this is also the frame that changes go to.
    pub frames: u32,
    pub labels: BTreeSet<(u32, String)>,
    depths: BTreeMap<u16, Vec<Change>>,
}

impl Timeline {
    pub fn place(&mut self, name: Option<String>, place: PlaceObject<'_>) {
        let present = self.depths.get(&place.depth).and_then(|changes| changes.last()?.1.clone());
        let mut instance = match (place.action, present) {
            (PlaceObjectAction::Modify, Some(present)) => present,
            (PlaceObjectAction::Replace(character), Some(present)) if present.character == character => {
                present
            }
            (PlaceObjectAction::Replace(character), Some(present)) => {
                Instance { character, born: self.frames, ..present }
            }
            (PlaceObjectAction::Place(character) | PlaceObjectAction::Replace(character), _) => {
                Instance { character, born: self.frames, ..Instance::default() }
            }
            _ => return,
        };
        instance.transform = place.matrix.as_ref().map_or(instance.transform, affine);
        instance.tint = place.color_transform.as_ref().map_or(instance.tint, Tint::from);
        instance.ratio = place.ratio.map_or(instance.ratio, |ratio| f32::from(ratio) / f32::from(u16::MAX));
        instance.name = name.map(Arc::from).or(instance.name);
        instance.masks_to = place.clip_depth.or(instance.masks_to).filter(|last| *last > 0);
        instance.filters = place.filters.map_or(instance.filters, Arc::from);
        instance.blend = place.blend_mode.unwrap_or(instance.blend);
        instance.is_hidden = place.is_visible.map_or(instance.is_hidden, |is_visible| !is_visible);
        self.change(place.depth, Some(instance));
    }

    pub fn place_in_button(&mut self, record: ButtonRecord) {
        let instance = Instance {
            character: record.id,
            transform: affine(&record.matrix),
            tint: Tint::from(&record.color_transform),
            filters: record.filters.into(),
            blend: record.blend_mode,
            ..Instance::default()
        };
        self.change(record.depth, Some(instance));
    }

    pub fn remove(&mut self, depth: u16) {
        self.change(depth, None);
    }

    fn change(&mut self, depth: u16, instance: Option<Instance>) {
        let changes = self.depths.entry(depth).or_default();
        changes.pop_if(|(frame, _)| *frame == self.frames);
        changes.push((self.frames, instance));
    }

    /// Every state of every instance, by depth and then by frame.
    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.depths.values().flatten().filter_map(|(_, instance)| instance.as_ref())
    }

    pub fn characters(&self) -> Vec<u16> {
        Vec::from_iter(BTreeSet::from_iter(self.instances().map(|instance| instance.character)))
    }

    pub fn drop_instances(&mut self, is_dropped: impl Fn(u16) -> bool) {
        for (_, instance) in self.depths.values_mut().flatten() {
            instance.take_if(|instance| is_dropped(instance.character));
        }
    }

    pub fn depth_count(&self) -> usize {
        self.depths.len()
    }

    /// What shows after `age` frames of play, from the bottom up, each with its depth and its own age.
    pub fn at(&self, age: u32) -> impl Iterator<Item = (u16, &Instance, u32)> {
        let last = self.frames.max(1) - 1;
        let frame = age % (last + 1);
        self.depths.iter().filter_map(move |(depth, changes)| {
            let at = |frame: u32| {
                changes[..changes.partition_point(|(start, _)| *start <= frame)].last()?.1.as_ref()
            };
            let instance = at(frame)?;
            // What is there from the first frame to the last outlives the loop, and plays on.
            let lasts = at(last).is_some_and(|instance| instance.born == 0);
            Some((*depth, instance, if lasts { age } else { frame - instance.born }))
        })
    }
}
