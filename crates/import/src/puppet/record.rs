//! What a survey learns of one piece of art: the looks that it has, and the frames that show each.

use std::collections::HashMap;
use std::ops::Range;

use glam::{Affine2, Mat2, Vec2};
use spritekiln_animate::internal::{JointClip, Track, is_upright};
use spritekiln_core::internal::{axis_scales, invert};

use super::extent::{Extent, Rest};
use super::sketch::{ArtSketch, Setting, hash_of};

/// The opacity of shapes that fade apart is baked in this many steps, and a tint does the rest.
const OPACITY_STEPS: f32 = 32.0;
/// A transform is compared with this many of the last that the art was drawn for.
const REMEMBERED_TRANSFORMS: usize = 32;
/// Two transforms are the same but for rounding if their numbers differ by less than this.
const SAME_TRANSFORM: f32 = 1e-3;

const REASON_LINES: &str = "it is stretched or turned, and its lines or filters do not follow that";
const REASON_FADES_APART: &str = "its shapes overlap, and each fades by itself";

/// One picture that some art has.
#[derive(Clone, Copy, Debug)]
pub(super) struct Look {
    /// It is equal for looks that are the same picture, in all of a file.
    pub key: u64,
    /// The first frame that shows it, and the art's time then.
    pub frame: u32,
    pub time: f64,
    pub setting: Setting,
    pub extent: Extent,
}

/// Some art in one frame.
pub(super) struct Sighting {
    pub frame: u32,
    pub time: f64,
    pub state: u64,
    pub transform: Affine2,
    pub opacity: f32,
    pub extent: Extent,
    pub crosses_clip: bool,
}

/// How some art lies in the clips around it.
#[derive(Default)]
pub(super) enum Surroundings {
    #[default]
    Unseen,
    /// It never moves in them. Their transforms lead to the art's own space.
    Fixed(Vec<JointClip>),
    Moving,
}

/// The runs of frames in which some art shows.
#[derive(Default)]
pub(super) struct Runs {
    pub first: Range<u32>,
    /// The number of frames in the longest.
    pub longest: u32,
    last: Range<u32>,
}

impl Runs {
    fn add(&mut self, frame: u32) {
        let start = if self.last.end == frame { self.last.start } else { frame };
        self.last = start..frame + 1;
        if self.first.is_empty() || self.first.start == start {
            self.first = self.last.clone();
        }
        self.longest = self.longest.max(self.last.end - start);
    }
}

#[derive(Default)]
pub(super) struct Record {
    pub looks: Vec<Look>,
    /// The index of its look in each frame.
    pub track: Track<Option<u32>>,
    pub runs: Runs,
    pub crosses_clip: bool,
    pub surroundings: Surroundings,
    /// Why its looks differ.
    pub reasons: Vec<&'static str>,
    indices: HashMap<u64, u32>,
    drawn_for: Vec<Mat2>,
    first_state: Option<u64>,
    /// The last frame that showed it, with the index of that look.
    last_seen: Option<(u32, u32)>,
    /// The transform that it last showed with, and for how many frames.
    last_transform: (Affine2, u32),
}

impl Record {
    /// Notes a frame, and returns the key of its look if that is new.
    pub fn note(&mut self, art: &ArtSketch, sighting: &Sighting) -> Option<u64> {
        let Sighting { frame, time, state, extent, .. } = *sighting;
        let setting = self.setting_for(art, sighting);
        let key = look_key(state, setting);
        let count = self.looks.len() as u32;
        let index = *self.indices.entry(key).or_insert(count);
        let is_new = index == count;
        if is_new {
            self.looks.push(Look { key, frame, time, setting, extent });
            self.note_reasons(art, state, setting);
        }
        self.looks[index as usize].extent.join(extent);
        // The look of the frame before shows until this one starts.
        if let Some((_, before)) = self.last_seen.filter(|(last, _)| last + 1 == frame) {
            self.looks[before as usize].extent.join(extent);
        }
        self.last_seen = Some((frame, index));
        self.track.set(frame, Some(index));
        self.runs.add(frame);
        self.crosses_clip |= sighting.crosses_clip;
        is_new.then_some(key)
    }

    /// Notes a frame's transform. `corner` is in the puppet's space.
    pub fn note_rest(&mut self, transform: Affine2, corner: Vec2) -> Rest {
        let (last, count) = self.last_transform;
        let frame_count = if last == transform { count + 1 } else { 1 };
        self.last_transform = (transform, frame_count);
        let Some(to_own) = invert(transform).filter(|_| is_upright(transform)) else {
            return Rest::default();
        };
        Rest { frame_count, scale: axis_scales(transform), corner: to_own.transform_point2(corner) }
    }

    fn setting_for(&mut self, art: &ArtSketch, sighting: &Sighting) -> Setting {
        let shown = sighting.transform.matrix2;
        let known = self.drawn_for.iter().rev().take(REMEMBERED_TRANSFORMS);
        let suitable =
            [&Mat2::IDENTITY].into_iter().chain(known).find(|known| art.source.suits(**known, shown));
        let to_puppet = suitable.copied().unwrap_or_else(|| {
            self.drawn_for.push(art.source.transform_to_draw_for(shown));
            self.drawn_for[self.drawn_for.len() - 1]
        });
        let stepped = (sighting.opacity * OPACITY_STEPS).ceil() / OPACITY_STEPS;
        Setting { to_puppet, opacity: if art.fades_apart { stepped } else { 1.0 } }
    }

    fn note_reasons(&mut self, art: &ArtSketch, state: u64, setting: Setting) {
        let first = self.looks[0].setting;
        if *self.first_state.get_or_insert(state) != state {
            for reason in &art.reasons {
                self.add_reason(reason);
            }
        }
        if first.to_puppet != setting.to_puppet {
            self.add_reason(REASON_LINES);
        }
        if first.opacity != setting.opacity {
            self.add_reason(REASON_FADES_APART);
        }
    }

    pub fn add_reason(&mut self, reason: &'static str) {
        if !self.reasons.contains(&reason) {
            self.reasons.push(reason);
        }
    }

    /// Notes the clips around the art in a frame. Their transforms lead to the art's own space.
    pub fn note_clips(&mut self, clips: impl Iterator<Item = JointClip>) {
        match &self.surroundings {
            Surroundings::Unseen => self.surroundings = Surroundings::Fixed(clips.collect()),
            Surroundings::Fixed(first) => {
                let mut pairs = first.iter().zip(clips);
                if !pairs.all(|(first, now)| first.transform.abs_diff_eq(now.transform, SAME_TRANSFORM)) {
                    self.surroundings = Surroundings::Moving;
                }
            }
            Surroundings::Moving => {}
        }
    }
}

pub(super) fn look_key(state: u64, setting: Setting) -> u64 {
    hash_of((state, setting.to_puppet.to_cols_array().map(f32::to_bits), setting.opacity.to_bits()))
}
