//! Follows the bones of a sketch through the frames. It chooses in each whether a group is drawn as its children or
//! as a whole, and records how all the art shows. Only art that never changes is drawn for this, and only once.

use std::collections::HashSet;
use std::ops::Range;
use std::sync::Arc;

use glam::{Affine2, Mat2, Vec2};
use spritekiln_animate::internal::{Bone, Clipping, FrameTimes, JointClip, Skeleton, Track};
use spritekiln_core::internal::{axis_scales, invert};
use spritekiln_core::{HitShape, Rect};
use spritekiln_files::limits;
use spritekiln_movie::{FrameResult, StepCounter};

use super::extent::{ANYWHERE, Extent};
use super::record::{Record, Sighting};
use super::sketch::{ArtSketch, Bond, HitBoxSketch, Item, Setting};
use super::sprites::PartSprites;

/// An opacity under this is a level or more from opaque.
const OPAQUE: f32 = 0.998;
/// More parts than this are taken to overlap, since each pair would have to be compared.
const MAX_COMPARED: usize = 64;
/// The steps that posing one bone and noting one piece of art count as.
const STEPS_PER_JOINT: u64 = 2;
const STEPS_PER_SIGHTING: u64 = 8;

const REASON_FADES: &str = "it fades as one picture while the parts in it overlap";
const REASON_TANGLED: &str = "it is cut by two compositions that lie at an angle";

/// Some art of a sketch, with what is known of it.
pub(super) struct Entry {
    pub art: ArtSketch,
    pub record: Record,
    group: Option<GroupRules>,
    /// The index after those of the entries in it.
    end: usize,
    /// The state and the bounds of art that never changes, once it has shown.
    still: Option<(u64, Rect)>,
}

struct GroupRules {
    fades_as_one: bool,
    clips: bool,
    bond: Option<Bond>,
}

pub(super) struct HitBox {
    pub sketch: HitBoxSketch,
    pub track: Track<Arc<[HitShape]>>,
}

/// A place in the drawing order.
pub(super) enum Place {
    /// The index of an entry.
    Art(usize),
    /// The index of a bone.
    Socket(u32),
    /// The index of a hit box.
    HitBox(usize),
}

/// What a frame does with an entry.
enum Choice {
    /// It is a group, and is drawn as its children.
    Opened(usize),
    Shown(Shown),
}

struct Shown {
    entry: usize,
    joint: u32,
    /// What it paints in its own space.
    bounds: Rect,
    clipping: Clipping,
    /// Why a group is drawn as a whole.
    reason: Option<&'static str>,
}

#[derive(Default)]
pub(super) struct Survey {
    /// A group comes straight before the entries in it.
    pub entries: Vec<Entry>,
    pub hit_boxes: Vec<HitBox>,
    pub places: Vec<Place>,
    skeleton: Skeleton,
    choices: Vec<Choice>,
    look_keys: HashSet<u64>,
}

/// What a survey draws on.
pub(super) struct Means<'a> {
    pub sprites: &'a mut PartSprites,
    pub steps: &'a mut StepCounter,
    /// The most looks that it may find.
    pub max_looks: usize,
}

impl Survey {
    pub fn new(
        bones: &[Bone],
        items: Vec<Item>,
        times: FrameTimes,
        means: &mut Means<'_>,
    ) -> FrameResult<Self> {
        let mut survey = Self::default();
        survey.add_items(items);
        for frame in 0..times.count {
            survey.skeleton.pose(bones, times.time(frame));
            let work =
                bones.len().div_ceil(8) as u64 + survey.skeleton.joint_count() as u64 * STEPS_PER_JOINT;
            means.steps.spend(work)?;
            survey.choose(0..survey.entries.len(), means)?;
            survey.note_choices(frame as u32, means)?;
            survey.measure_hit_boxes(frame as u32, means.steps)?;
        }
        Ok(survey)
    }

    fn add_items(&mut self, items: Vec<Item>) {
        for item in items {
            match item {
                Item::Art(art) => self.add_entry(art, None, Vec::new()),
                Item::Group(group) => {
                    let rules =
                        GroupRules { fades_as_one: group.fades_as_one, clips: group.clips, bond: group.bond };
                    self.add_entry(group.whole, Some(rules), group.children);
                }
                Item::Socket(bone) => self.places.push(Place::Socket(bone)),
                Item::HitBox(sketch) => {
                    self.places.push(Place::HitBox(self.hit_boxes.len()));
                    self.hit_boxes.push(HitBox { sketch, track: Track::default() });
                }
            }
        }
    }

    fn add_entry(&mut self, art: ArtSketch, group: Option<GroupRules>, children: Vec<Item>) {
        let index = self.entries.len();
        self.places.push(Place::Art(index));
        self.entries.push(Entry { art, record: Record::default(), group, end: 0, still: None });
        self.add_items(children);
        self.entries[index].end = self.entries.len();
    }

    /// Chooses what to draw of some neighbouring entries.
    fn choose(&mut self, entries: Range<usize>, means: &mut Means<'_>) -> FrameResult<()> {
        let mut index = entries.start;
        while index < entries.end {
            self.choose_for(index, means)?;
            index = self.entries[index].end;
        }
        Ok(())
    }

    fn choose_for(&mut self, index: usize, means: &mut Means<'_>) -> FrameResult<()> {
        let entry = &self.entries[index];
        let Some((joint_index, &joint)) = self.skeleton.joint_of(entry.art.bone) else { return Ok(()) };
        if joint.shade.opacity() <= 0.0 || invert(joint.transform).is_none() {
            return Ok(());
        }
        means.steps.spend(1)?;
        let Some(rules) = &entry.group else { return self.show(index, joint_index, None, means) };
        if let Some(bond) = &rules.bond
            && let Some(reason) = bond(joint.inner_time, means.steps)?
        {
            return self.show(index, joint_index, Some(reason), means);
        }
        let is_fading = rules.fades_as_one && joint.own_shade.opacity() < OPAQUE;
        let clips = rules.clips;

        let first_choice = self.choices.len();
        self.choices.push(Choice::Opened(index));
        self.choose(index + 1..self.entries[index].end, means)?;
        let is_tangled = |shown: &Shown| matches!(shown.clipping, Clipping::Tangled(_));
        let reason = if is_fading && self.overlap_from(first_choice) {
            REASON_FADES
        } else if clips && self.shown_from(first_choice).any(is_tangled) {
            REASON_TANGLED
        } else {
            return Ok(());
        };
        self.choices.truncate(first_choice);
        self.show(index, joint_index, Some(reason), means)
    }

    fn shown_from(&self, first_choice: usize) -> impl Iterator<Item = &Shown> {
        self.choices[first_choice..].iter().filter_map(|choice| match choice {
            Choice::Shown(shown) => Some(shown),
            Choice::Opened(_) => None,
        })
    }

    /// Whether any two of the last parts that were chosen may overlap.
    fn overlap_from(&self, first_choice: usize) -> bool {
        let mut earlier: Vec<Rect> = Vec::new();
        self.shown_from(first_choice).any(|shown| {
            let area = shown.bounds.transformed(self.skeleton.joint(shown.joint).transform);
            let overlaps = earlier.len() == MAX_COMPARED || earlier.iter().any(|other| other.overlaps(area));
            earlier.push(area);
            overlaps
        })
    }

    fn show(
        &mut self,
        index: usize,
        joint: u32,
        reason: Option<&'static str>,
        means: &mut Means<'_>,
    ) -> FrameResult<()> {
        let entry = &mut self.entries[index];
        if entry.art.reasons.is_empty() && entry.still.is_none() {
            let time = self.skeleton.joint(joint).inner_time;
            let state = entry.art.source.state(time, means.steps)?;
            entry.still =
                Some((state, means.sprites.draw_still(&entry.art, time, state, Setting::PLAIN)?.bounds()));
        }
        let has_own_clip = entry.group.as_ref().is_some_and(|rules| rules.clips);
        let own_clip = self.skeleton.clips(joint).next().filter(|_| has_own_clip).map(|clip| clip.area);
        // Lines and filters that are drawn again for another transform may reach further.
        let suits = entry.art.source.suits(Mat2::IDENTITY, self.skeleton.joint(joint).transform.matrix2);
        let known_bounds = entry.still.map(|(_, bounds)| bounds).filter(|bounds| suits || bounds.is_empty());
        let bounds = known_bounds.or(own_clip).unwrap_or(ANYWHERE);
        if bounds.is_empty() {
            return Ok(());
        }
        let clipping = self.skeleton.clipping(joint, bounds);
        if clipping == Clipping::Nothing {
            // It keeps its last look, so only its crop hides it.
            entry.record.crosses_clip = true;
            entry.record.note_clips(clips_in_own_space(&self.skeleton, joint));
        } else {
            self.choices.push(Choice::Shown(Shown { entry: index, joint, bounds, clipping, reason }));
        }
        Ok(())
    }

    /// Art that does not show keeps its last look, since it may show again before the next frame. Only the art of a
    /// group that is drawn in the other way is taken out.
    fn note_choices(&mut self, frame: u32, means: &mut Means<'_>) -> FrameResult<()> {
        let mut choices = std::mem::take(&mut self.choices);
        for choice in choices.drain(..) {
            let left_out = match choice {
                Choice::Opened(index) => index..index + 1,
                Choice::Shown(shown) => {
                    self.note_shown(frame, &shown, means)?;
                    shown.entry + 1..self.entries[shown.entry].end
                }
            };
            means.steps.spend(left_out.len() as u64)?;
            for entry in &mut self.entries[left_out] {
                entry.record.track.set(frame, None);
            }
        }
        self.choices = choices;
        Ok(())
    }

    fn note_shown(&mut self, frame: u32, shown: &Shown, means: &mut Means<'_>) -> FrameResult<()> {
        means.steps.spend(STEPS_PER_SIGHTING)?;
        let Entry { art, record, still, .. } = &mut self.entries[shown.entry];
        let joint = self.skeleton.joint(shown.joint);
        let to_own = invert(joint.transform).unwrap_or(Affine2::IDENTITY);
        let window = match shown.clipping {
            Clipping::Cropped(clip) | Clipping::Tangled(clip) => {
                clip.area.transformed(to_own * clip.transform)
            }
            Clipping::Whole | Clipping::Nothing => ANYWHERE,
        };
        let scale = axis_scales(joint.transform);
        let state = match still {
            Some((state, _)) => *state,
            None => art.source.state(joint.inner_time, means.steps)?,
        };
        let stage = self.skeleton.clips(shown.joint).last();
        let corner = stage.map_or(Vec2::ZERO, |stage| stage.transform.transform_point2(stage.area.min));
        let rest = record.note_rest(joint.transform, corner);
        let sighting = Sighting {
            frame,
            time: joint.inner_time,
            state,
            transform: joint.transform,
            opacity: joint.shade.opacity(),
            extent: Extent { smallest: scale, largest: scale, window, rest },
            crosses_clip: shown.clipping != Clipping::Whole,
        };
        if let Some(reason) = shown.reason {
            record.add_reason(reason);
        }
        record.note_clips(clips_in_own_space(&self.skeleton, shown.joint));
        self.look_keys.extend(record.note(art, &sighting));
        if self.look_keys.len() > means.max_looks {
            return Err(format!(
                "its live parts take the file past the limit of {} frames",
                limits::LIVE_FRAMES
            ));
        }
        Ok(())
    }

    fn measure_hit_boxes(&mut self, frame: u32, steps: &mut StepCounter) -> FrameResult<()> {
        for HitBox { sketch, track } in &mut self.hit_boxes {
            let Some((_, joint)) = self.skeleton.joint_of(sketch.bone) else { continue };
            if sketch.is_animated || track.at(frame).is_none() {
                track.set(frame, (sketch.measure)(joint.inner_time, steps)?.into());
            }
        }
        Ok(())
    }
}

/// The clips around a joint, with transforms that lead to the joint's own space.
fn clips_in_own_space(skeleton: &Skeleton, joint: u32) -> impl Iterator<Item = JointClip> {
    let to_own = invert(skeleton.joint(joint).transform).unwrap_or(Affine2::IDENTITY);
    skeleton.clips(joint).map(move |clip| JointClip { transform: to_own * clip.transform, ..clip })
}
