//! Turns the timelines of an animation file into sprites and clips, or into puppets.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use spritekiln_animate::internal::{Bone, FrameTimes};
use spritekiln_core::internal::{ArtExt, AssetExt, ClipExt, DrawingExt, NumberedClip};
use spritekiln_core::{Art, Asset, Borders, Clip, Drawing, Error, Rect, Result};
use spritekiln_files::limits;
use spritekiln_movie::{
    DeferredFrame, FrameResult, Recipe, StepBudget, StepCounter, past_the_steps_of_a_file,
};

use super::{Playback, TimelineInfo};
use crate::puppet::{Item, PartSource, PuppetBuilder, PuppetInfo, Sketch};

/// The steps that each frame of a label's own clip counts as, since many labels can repeat the same frames.
const STEPS_PER_LABEL_FRAME: u64 = 64;

/// Evaluates the frames of one timeline. Times are in the file's own frames, from 0.
pub(crate) trait FrameSource {
    /// It is drawn once on loading, to measure the frame and compare it with others, and again whenever it is baked.
    fn recipe(&self, time: f64) -> Recipe;

    /// Gives a frame its pivot, points and hit shapes.
    fn add_markers(&self, asset: Asset, time: f64, steps: &mut StepCounter) -> FrameResult<Asset>;
}

/// Collects the art and the warnings of one file, and holds it to the limits for a whole file.
pub(crate) struct ArtBuilder {
    art: Art,
    file: String,
    playback: Playback,
    puppets: PuppetBuilder,
    total_frames: u64,
    total_steps: u64,
    budget: StepBudget,
    /// The element and the cause of each warning given so far.
    warnings: HashSet<(String, String)>,
}

/// Frames with equal keys share one sprite.
#[derive(PartialEq, Eq, Hash)]
struct FrameKey {
    fingerprint: u64,
    /// The hit shapes and points, as text because floats cannot be hashed.
    markers: String,
}

impl FrameKey {
    fn of(asset: &Asset) -> Self {
        let hit_shapes: Vec<_> = asset.hit_shapes().collect();
        let points: Vec<_> = asset.points().collect();
        Self { fingerprint: asset.fingerprint(), markers: format!("{hit_shapes:?} {points:?}") }
    }
}

/// The index of a sprite in the art and the seconds that it shows for, as `add_clip` takes them.
type ClipFrame = (usize, f32);

struct NamedClip {
    name: String,
    frames: Vec<ClipFrame>,
    /// Each with the position of its frame.
    labels: Vec<(usize, String)>,
}

impl ArtBuilder {
    pub fn new(file: &str, playback: &Playback) -> Result<Self> {
        playback.validate().map_err(|cause| Error::file(file, None, cause))?;
        Ok(Self {
            art: Art::new(file),
            file: file.to_owned(),
            playback: playback.clone(),
            puppets: PuppetBuilder::default(),
            total_frames: 0,
            total_steps: 0,
            budget: StepBudget::default(),
            warnings: HashSet::new(),
        })
    }

    /// `file_digest` gives a hash of all that was read.
    pub fn finish(mut self, file_digest: impl FnOnce() -> u64) -> Result<Art> {
        if self.wants_puppets() {
            let finished = self.puppets.finish(&mut self.art, &self.file, file_digest());
            finished.map_err(|cause| Error::file(&self.file, None, cause))?;
        }
        Ok(self.art)
    }

    pub fn wants_puppets(&self) -> bool {
        self.playback.as_puppets
    }

    /// The file's name, without its folder and extension.
    pub fn file_stem(&self) -> String {
        Path::new(&self.file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn error(&self, element: Option<&str>, cause: impl Display) -> Error {
        Error::file(&self.file, element, cause)
    }

    /// Gives each warning once, however often the file repeats its cause.
    pub fn warn(&mut self, element: &str, cause: impl Into<String>) {
        let cause = cause.into();
        let is_new = self.warnings.insert((element.to_owned(), cause.clone()));
        if is_new {
            self.art.warn(element, cause);
        }
    }

    /// Adds a sprite for each distinct frame of a timeline, and its clips if it moves.
    pub fn add_timeline(&mut self, timeline: &TimelineInfo, source: impl FrameSource) -> Result<()> {
        let times = timeline.frame_times(&self.playback);
        self.count_frames(&timeline.name, times.count)?;
        let frames = self.add_sprites(timeline, &times, &source)?;
        if timeline.length.is_some() {
            for NamedClip { name, frames, labels } in self.clips_of(timeline, &times, frames)? {
                self.art.add_clip(name, frames, |clip| clip.with_labels(labels))?;
            }
        }
        Ok(())
    }

    /// Adds a puppet in the place of each clip of a timeline. `whole` draws all that is inside the root bone, and
    /// `sketch_contents` describes it.
    pub fn add_puppets(
        &mut self,
        timeline: &TimelineInfo,
        root: Bone,
        whole: impl PartSource,
        sketch_contents: impl FnOnce(&mut Sketch) -> FrameResult<Vec<Item>>,
    ) -> Result<()> {
        let times = timeline.frame_times(&self.playback);
        let name = &timeline.name;
        self.count_frames(name, times.count)?;
        let info = PuppetInfo { name, frames: times, bounds: timeline.bounds, root, whole: Arc::new(whole) };
        let added = self.puppets.add_timeline(info, sketch_contents);
        let (id, warning) = added.map_err(|cause| self.error(Some(name), cause))?;
        if let Some(cause) = warning {
            self.warn(name, cause);
        }
        let frames =
            (0..times.count).map(|frame| (frame as usize, timeline.seconds_of(&times, frame))).collect();
        for NamedClip { name, frames, labels } in self.clips_of(timeline, &times, frames)? {
            let clip = Clip::numbered(frames).map_err(|error| self.error(Some(&name), error))?;
            self.puppets.add_puppet(name, id, clip.with_labels(labels));
        }
        Ok(())
    }

    fn add_sprites(
        &mut self,
        timeline: &TimelineInfo,
        times: &FrameTimes,
        source: &impl FrameSource,
    ) -> Result<Vec<ClipFrame>> {
        let name = &timeline.name;
        let first_sprite = self.art.sprites().len();
        let mut sprites = Vec::new();
        let mut sprite_indices = HashMap::new();
        let mut frames = Vec::new();
        for index in 0..times.count {
            let time = times.time(index);
            let asset = self
                .evaluate_frame(source, time, times.count - index)
                .map_err(|cause| self.error(Some(&format!("{name}, frame {time}")), cause))?;
            let next_sprite = first_sprite + sprites.len();
            let sprite = *sprite_indices.entry(FrameKey::of(&asset)).or_insert(next_sprite);
            if sprite == next_sprite {
                let sprite_name = if index == 0 { name.clone() } else { format!("{name}/{index}") };
                sprites.push((sprite_name, asset));
            }
            frames.push((sprite, timeline.seconds_of(times, index)));
        }

        let bounds = timeline.bounds.unwrap_or(union_of_bounds(&sprites));
        let borders = borders_around(timeline.scaling_grid.unwrap_or(bounds), bounds);
        for (sprite_name, asset) in sprites {
            self.art.push(sprite_name, asset.with_frame(bounds).with_borders(borders));
        }
        Ok(frames)
    }

    /// Draws a frame to measure it. The asset keeps only a way to draw the frame again.
    fn evaluate_frame(
        &mut self,
        source: &impl FrameSource,
        time: f64,
        frames_left: u64,
    ) -> FrameResult<Asset> {
        let recipe = source.recipe(time);
        let (root, mut steps) = recipe.draw()?;
        self.count_steps(steps.total(), frames_left)?;

        let frame =
            DeferredFrame::new(move || Ok(recipe.clone()), None, self.file.clone(), "".into(), &self.budget);
        let asset = Asset::new(Drawing::from_root(root).deferred(frame));
        source.add_markers(asset, time, &mut steps)
    }

    /// A clip for each label that has a duration, and the timeline's own clip with its labels.
    fn clips_of(
        &mut self,
        timeline: &TimelineInfo,
        times: &FrameTimes,
        frames: Vec<ClipFrame>,
    ) -> Result<Vec<NamedClip>> {
        let mut clips = Vec::new();
        let mut labels = Vec::new();
        for label in timeline.labels_in(times) {
            labels.push((label.start, label.name.to_owned()));
            let Some(section) = label.section else { continue };
            self.count_steps(section.len() as u64 * STEPS_PER_LABEL_FRAME, 1)
                .map_err(|cause| self.error(Some(label.name), cause))?;
            let name = format!("{}.{}", timeline.name, label.name);
            clips.push(NamedClip { name, frames: frames[section].to_vec(), labels: Vec::new() });
        }
        clips.push(NamedClip { name: timeline.name.clone(), frames, labels });
        Ok(clips)
    }

    fn count_frames(&mut self, timeline_name: &str, count: u64) -> Result<()> {
        self.total_frames = self.total_frames.saturating_add(count);
        if self.total_frames > limits::ANIMATION_FRAMES {
            let limit = limits::ANIMATION_FRAMES;
            let cause = format!("its {count} frames take the file past the limit of {limit} frames");
            return Err(self.error(Some(timeline_name), cause));
        }
        Ok(())
    }

    /// Counts one frame's steps. The check assumes that each of the frames left, this one included, costs
    /// as much, so that a file that is too heavy is refused early.
    fn count_steps(&mut self, frame_steps: u64, frames_left: u64) -> FrameResult<()> {
        if self.total_steps + frame_steps * frames_left > limits::ANIMATION_STEPS {
            return Err(past_the_steps_of_a_file());
        }
        self.total_steps += frame_steps;
        Ok(())
    }
}

fn union_of_bounds(sprites: &[(String, Asset)]) -> Rect {
    let union = sprites.iter().map(|(_, asset)| asset.drawing().bounds()).fold(Rect::EMPTY, Rect::union);
    if union.is_empty() { Rect::default() } else { union }
}

fn borders_around(inner: Rect, outer: Rect) -> Borders {
    let before = inner.min - outer.min;
    let after = outer.max - inner.max;
    Borders { left: before.x, top: before.y, right: after.x, bottom: after.y }
}
