//! A stay: the frames for which one instance lies at a depth.

use std::ops::Range;

use spritekiln_animate::internal::Shade;
use spritekiln_movie::swf::{ColorTransform, Depth, Instance, Keyframe, survives_loop};

pub(super) struct Stay {
    pub depth: Depth,
    pub frames: Range<u32>,
    /// The number of frames of the timeline that holds it.
    pub period: u32,
    pub survives_loop: bool,
    /// Each state of the instance, with the frame that it starts in. There is at least one.
    pub keys: Vec<(u32, Instance)>,
}

/// How much of an instance's colour transform is left to its bone. The rest is baked into its art.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Shading {
    All,
    Opacity,
    Baked,
}

impl Shading {
    pub fn split(self, color: ColorTransform) -> (Shade, ColorTransform) {
        match self {
            Self::All => (color.to_shade(), ColorTransform::IDENTITY),
            Self::Opacity => {
                let (opacity, rest) = color.split_opacity();
                (Shade::of_opacity(opacity), rest)
            }
            Self::Baked => (Shade::NONE, color),
        }
    }
}

impl Stay {
    /// That of an instance that no timeline holds.
    pub fn alone(instance: Instance) -> Self {
        Self { depth: 0, frames: 0..1, period: 1, survives_loop: true, keys: vec![(0, instance)] }
    }

    /// The stays at one depth of a timeline that has `period` frames, in order of time.
    pub fn all_at(depth: Depth, keyframes: &[Keyframe], period: u32) -> Vec<Self> {
        let survives_loop = survives_loop(keyframes, period);
        let mut stays: Vec<Self> = Vec::new();
        for (index, Keyframe { frame, instance }) in keyframes.iter().enumerate() {
            let end = keyframes.get(index + 1).map_or(period, |next| next.frame.min(period));
            let Some(instance) = instance.as_ref().filter(|_| *frame < end) else { continue };
            let key = (*frame, instance.clone());
            match stays.last_mut() {
                Some(stay) if stay.frames.end == *frame && is_same_stay(stay.first(), instance) => {
                    stay.frames.end = end;
                    stay.keys.push(key);
                }
                _ => stays.push(Self { depth, frames: *frame..end, period, survives_loop, keys: vec![key] }),
            }
        }
        stays
    }

    pub fn first(&self) -> &Instance {
        &self.keys[0].1
    }

    pub fn instances(&self) -> impl Iterator<Item = &Instance> {
        self.keys.iter().map(|(_, instance)| instance)
    }

    pub fn lasts_throughout(&self) -> bool {
        self.frames == (0..self.period)
    }

    /// Whether some property differs from one key to another.
    pub fn varies<T: PartialEq>(&self, property: impl Fn(&Instance) -> T) -> bool {
        let first = property(self.first());
        self.instances().any(|instance| property(instance) != first)
    }

    /// The instance and its own age, when the timeline that holds it has played `age` frames.
    pub fn at(&self, age: u32) -> (&Instance, u32) {
        let frame = age % self.period;
        let (_, instance) = &self.keys[self.keys[1..].partition_point(|(start, _)| *start <= frame)];
        (instance, if self.survives_loop { age } else { frame.saturating_sub(instance.placed_frame) })
    }
}

fn is_same_stay(one: &Instance, other: &Instance) -> bool {
    one.character == other.character
        && one.placed_frame == other.placed_frame
        && one.name == other.name
        && one.clip_depth == other.clip_depth
        && one.is_hidden == other.is_hidden
        && one.is_isolated() == other.is_isolated()
}
