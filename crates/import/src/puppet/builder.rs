//! Makes the puppets of one file from their sketches.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use glam::Vec2;
use spritekiln_animate::internal::{Bone, FrameTimes, JointClip, Showing, Slot, SlotContent, Timeline};
use spritekiln_core::internal::{ArtExt, ArtPuppet, DrawingExt, Layer, Outline, invert};
use spritekiln_core::{Art, Clip, Drawing, Rect};
use spritekiln_files::limits;
use spritekiln_movie::{FrameResult, StepCounter, layer_node, past_the_steps_of_a_file};

use super::extent::{ANYWHERE, Extent};
use super::flipbook::{REASON_FLIPBOOK, find_flipbooks};
use super::record::{Look, Record, Surroundings};
use super::sketch::{ArtSketch, Item, PartSource, ROOT_BONE, Setting, Sketch};
use super::sprites::PartSprites;
use super::survey::{Entry, Means, Place, Survey};

/// Loading draws this many frames of a live part, to refuse at once what is past the limits.
const TRIED_FRAMES: usize = 3;
const REASON_UNCUT: &str = "the animation is too large to be cut into parts";

/// All that is known of a puppet before it is cut up.
pub(crate) struct PuppetInfo<'a> {
    pub name: &'a str,
    pub frames: FrameTimes,
    /// See [`Timeline::bounds`].
    pub bounds: Option<Rect>,
    /// The bone that holds all the others.
    pub root: Bone,
    /// Draws everything, inside that bone.
    pub whole: Arc<dyn PartSource>,
}

/// A timeline that has been added.
#[derive(Clone, Copy)]
pub(crate) struct TimelineId(usize);

struct Part {
    /// One for each look of its art.
    sprites: Vec<u32>,
    may_be_cropped: bool,
    live_reasons: Vec<&'static str>,
}

#[derive(Default)]
pub(crate) struct PuppetBuilder {
    sprites: PartSprites,
    timelines: Vec<Timeline>,
    puppets: Vec<(String, TimelineId, Clip)>,
    /// The sprites of each live part and of each flipbook, in the order that they show.
    sequences: Vec<Vec<u32>>,
    /// The steps that cutting has taken, and those that following whole animations has.
    cutting_steps: u64,
    whole_steps: u64,
}

impl PuppetBuilder {
    /// Cuts an animation up. `sketch_contents` adds the bones inside the root, and returns the art. It also returns a
    /// warning if the animation is too large for that, and is kept as one live part.
    pub fn add_timeline(
        &mut self,
        info: PuppetInfo<'_>,
        sketch_contents: impl FnOnce(&mut Sketch) -> FrameResult<Vec<Item>>,
    ) -> FrameResult<(TimelineId, Option<String>)> {
        let source = info.whole.clone();
        let whole = ArtSketch {
            label: "".into(),
            bone: ROOT_BONE,
            source,
            reasons: vec![REASON_UNCUT],
            fades_apart: false,
        };

        // A frame that is past the limits as a whole is refused, however it would be cut.
        let root = &info.root;
        let start = info.frames.time(0);
        self.sprites.draw(&whole, root.time_inside(start, root.own_time(start)), Setting::PLAIN, 1)?;

        let (cut, steps) = self.survey(&info, limits::LIVE_FRAMES, self.cutting_steps, sketch_contents);
        self.cutting_steps += steps;
        if let Some(refusal) = self.sprites.refusal.take() {
            return Err(refusal);
        }
        let warning =
            cut.as_ref().err().map(|cause| format!("{cause}, so it is one live part with no names"));
        let (bones, survey) = cut.or_else(|_| {
            let whole = Item::Art(ArtSketch { label: info.name.into(), ..whole });
            let (uncut, steps) = self.survey(&info, usize::MAX, self.whole_steps, |_| Ok(vec![whole]));
            self.whole_steps += steps;
            uncut
        })?;

        let slots = self.make_slots(&info, survey)?;
        self.timelines.push(Timeline { bones, slots, frames: info.frames, bounds: info.bounds });
        Ok((TimelineId(self.timelines.len() - 1), warning))
    }

    /// Returns the steps that it has taken too, whether or not it has failed.
    fn survey(
        &mut self,
        info: &PuppetInfo<'_>,
        max_sprites: usize,
        spent_steps: u64,
        sketch_contents: impl FnOnce(&mut Sketch) -> FrameResult<Vec<Item>>,
    ) -> (FrameResult<(Vec<Bone>, Survey)>, u64) {
        let steps = StepCounter::limited(
            limits::ANIMATION_STEPS.saturating_sub(spent_steps),
            past_the_steps_of_a_file,
        );
        let mut sketch = Sketch::new(info.root.clone(), steps);
        let max_looks = max_sprites.saturating_sub(self.sprites.len());
        let survey = sketch_contents(&mut sketch).and_then(|items| {
            let mut means = Means { sprites: &mut self.sprites, steps: &mut sketch.steps, max_looks };
            Survey::new(&sketch.bones, items, info.frames, &mut means)
        });
        (survey.map(|survey| (sketch.bones, survey)), sketch.steps.total())
    }

    /// Adds a puppet that plays a [numbered](spritekiln_core::internal::NumberedClip) clip of a timeline's frames.
    pub fn add_puppet(&mut self, name: String, timeline: TimelineId, clip: Clip) {
        self.puppets.push((name, timeline, clip));
    }

    fn make_slots(&mut self, info: &PuppetInfo<'_>, survey: Survey) -> FrameResult<Vec<Slot>> {
        let flipbooks = find_flipbooks(&survey.entries, info.frames.stride);
        let flipped: HashSet<usize> = flipbooks.iter().flatten().copied().collect();
        let mut flipped_sprites: HashMap<usize, u32> = HashMap::new();
        let mut slots = Vec::new();
        let mut part_count = 0;
        for place in &survey.places {
            match *place {
                Place::Art(index) => {
                    let entry = &survey.entries[index];
                    let name = format!("{}#{part_count}", info.name);
                    let is_flipped = flipped.contains(&index);
                    let Some(part) = self.make_part(&name, entry, is_flipped)? else { continue };
                    flipped_sprites.extend(is_flipped.then_some((index, part.sprites[0])));
                    let content = part.into_content(&entry.record);
                    slots.push(Slot { bone: entry.art.bone, label: entry.art.label.clone(), content });
                    part_count += 1;
                }
                Place::Socket(bone) => {
                    slots.push(Slot { bone, label: "".into(), content: SlotContent::Socket })
                }
                Place::HitBox(index) => {
                    let hit_box = &survey.hit_boxes[index];
                    let content = SlotContent::HitBox(hit_box.track.clone());
                    slots.push(Slot {
                        bone: hit_box.sketch.bone,
                        label: hit_box.sketch.name.clone(),
                        content,
                    });
                }
            }
        }
        for flipbook in flipbooks {
            self.sequences
                .push(flipbook.iter().filter_map(|index| flipped_sprites.get(index).copied()).collect());
        }
        Ok(slots)
    }

    /// Art that never shows makes no part. `is_flipped` is for a drawing of a flipbook.
    fn make_part(&mut self, name: &str, entry: &Entry, is_flipped: bool) -> FrameResult<Option<Part>> {
        let Entry { art, record, .. } = entry;
        match &record.looks[..] {
            [] => Ok(None),
            [look] => {
                let (drawing, extent, may_be_cropped) = self.still_drawing(art, record, look)?;
                if drawing.bounds().is_empty() {
                    return Ok(None);
                }
                let sprites = vec![self.sprites.add_drawn(name.to_owned(), drawing, extent, is_flipped)];
                let live_reasons = Vec::from_iter(is_flipped.then_some(REASON_FLIPBOOK));
                Ok(Some(Part { sprites, may_be_cropped, live_reasons }))
            }
            looks => {
                let sprites = self.add_live_frames(name, art, looks)?;
                self.sequences
                    .push(record.track.values().flatten().map(|look| sprites[*look as usize]).collect());
                Ok(Some(Part {
                    sprites,
                    may_be_cropped: record.crosses_clip,
                    live_reasons: record.reasons.clone(),
                }))
            }
        }
    }

    /// Returns the drawing, how it is shown, and whether it may have to be cropped then.
    fn still_drawing(
        &mut self,
        art: &ArtSketch,
        record: &Record,
        look: &Look,
    ) -> FrameResult<(Drawing, Extent, bool)> {
        let mut drawing = self.sprites.draw_look(art, look)?;
        let Surroundings::Fixed(clips) = &record.surroundings else {
            return Ok((drawing, look.extent, record.crosses_clip));
        };
        for clip in clips {
            drawing = clipped(drawing, *clip)?;
        }
        Ok((drawing, Extent { window: ANYWHERE, ..look.extent }, false))
    }

    fn add_live_frames(&mut self, name: &str, art: &ArtSketch, looks: &[Look]) -> FrameResult<Vec<u32>> {
        let new: Vec<&Look> = looks.iter().filter(|look| !self.sprites.has_live(look)).collect();
        let tried = new.len().min(TRIED_FRAMES);
        for attempt in 0..tried {
            let look = new[attempt * (new.len() - 1) / (tried - 1).max(1)];
            let drawn = self.sprites.draw(art, look.time, look.setting, new.len().div_ceil(tried) as u64);
            drawn.map_err(|cause| format!("frame {}: {cause}", look.frame))?;
        }
        Ok(looks
            .iter()
            .map(|look| self.sprites.add_live(format!("{name}/{}", look.frame), art, *look))
            .collect())
    }

    /// Adds the parts and the puppets to a file's art. `file_digest` is a hash of all that was read.
    pub fn finish(self, art: &mut Art, file: &str, file_digest: u64) -> FrameResult<()> {
        let first_sprite = art.sprites().len() as u32;
        let mut timelines = Vec::new();
        for mut timeline in self.timelines {
            for slot in &mut timeline.slots {
                let SlotContent::Art { showings, .. } = &mut slot.content else { continue };
                for showing in showings.values_mut().flatten() {
                    let extent = self.sprites.extent(showing.sprite);
                    showing.scale = extent.scale().recip();
                    showing.pivot = extent.pivot();
                    showing.sprite += first_sprite;
                }
            }
            timelines.push(Arc::new(timeline));
        }
        for sequence in self.sequences {
            art.add_live_part(sequence.into_iter().map(|sprite| (first_sprite + sprite) as usize));
        }
        for (name, asset) in self.sprites.into_assets(file, file_digest)? {
            art.push(name, asset);
        }
        for (name, TimelineId(index), clip) in self.puppets {
            art.add_puppet(name, ArtPuppet { timeline: timelines[index].clone(), clip });
        }
        Ok(())
    }
}

impl Part {
    fn into_content(self, record: &Record) -> SlotContent {
        let showings = record.track.map(|look| {
            let look = (*look)? as usize;
            // The scale and the pivot are known only once every user of the sprite is.
            Some(Showing {
                sprite: self.sprites[look],
                scale: Vec2::ONE,
                pivot: Vec2::ZERO,
                opacity: record.looks[look].setting.opacity.recip(),
            })
        });
        let live_reasons = self.live_reasons.into_iter().map(Into::into).collect();
        SlotContent::Art { showings, may_be_cropped: self.may_be_cropped, live_reasons }
    }
}

/// Bakes a clip into a drawing that crosses it. The clip's transform leads to the drawing's space.
fn clipped(drawing: Drawing, clip: JointClip) -> FrameResult<Drawing> {
    let Some(to_clip) = invert(clip.transform) else { return Ok(Drawing::default()) };
    if drawing.bounds().is_empty() || clip.holds(drawing.bounds().transformed(to_clip)) {
        return Ok(drawing);
    }
    let in_clip = layer_node(Layer { transform: to_clip, ..Layer::of(vec![drawing.root()]) })?;
    let layer =
        Layer { transform: clip.transform, clip: Outline::rect(clip.area), ..Layer::of(vec![in_clip]) };
    layer_node(layer).map(Drawing::from_root)
}
