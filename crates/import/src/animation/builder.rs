//! Turns the timelines of an animation file into sprites and clips.

use std::collections::{HashMap, HashSet};
use std::fmt::Display;
use std::path::Path;
use std::sync::Arc;

use spritekiln_core::internal::{ArtExt, AssetExt, ClipExt, DrawingExt, Node};
use spritekiln_core::{Art, Asset, Borders, Drawing, Error, Rect, Result};
use spritekiln_files::limits;

use super::timeline::SampleTimes;
use super::{FrameResult, Playback, StepCounter, TimelineInfo};

/// The steps that each frame of a label's own clip counts as, since many labels can repeat the same frames.
const STEPS_PER_LABEL_FRAME: u64 = 64;

/// Evaluates the frames of one timeline. Times are in the file's own frames, from 0.
pub(crate) trait FrameSource: Send + Sync + 'static {
    /// Runs once on loading, to measure the frame and compare it with others, and again whenever it is baked.
    fn draw(&self, time: f64, steps: &mut StepCounter) -> FrameResult<Node>;

    /// Gives a frame its pivot, points and hit shapes.
    fn add_markers(&self, asset: Asset, time: f64, steps: &mut StepCounter) -> FrameResult<Asset>;
}

/// Collects the art and the warnings of one file, and holds it to the limits for a whole file.
pub(crate) struct ArtBuilder {
    art: Art,
    file: String,
    playback: Playback,
    total_frames: u64,
    total_steps: u64,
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

impl ArtBuilder {
    pub fn new(file: &str, playback: &Playback) -> Result<Self> {
        playback.validate().map_err(|cause| Error::file(file, None, cause))?;
        Ok(Self {
            art: Art::new(file),
            file: file.to_owned(),
            playback: playback.clone(),
            total_frames: 0,
            total_steps: 0,
            warnings: HashSet::new(),
        })
    }

    pub fn finish(self) -> Art {
        self.art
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
        let times = SampleTimes::new(timeline, &self.playback);
        self.count_frames(&timeline.name, times.count)?;
        let frames = self.add_sprites(timeline, &times, &Arc::new(source))?;
        if timeline.length.is_some() {
            self.add_clips(timeline, &times, frames)?;
        }
        Ok(())
    }

    fn add_sprites(
        &mut self,
        timeline: &TimelineInfo,
        times: &SampleTimes,
        source: &Arc<impl FrameSource>,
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
            let seconds = times.duration(time) / timeline.frame_rate;
            frames.push((sprite, seconds as f32));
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
        source: &Arc<impl FrameSource>,
        time: f64,
        frames_left: u64,
    ) -> FrameResult<Asset> {
        let mut steps = StepCounter::default();
        let root = source.draw(time, &mut steps)?;
        steps.spend(root.segments())?;
        self.count_steps(steps.total(), frames_left)?;

        let kept_source = Arc::clone(source);
        let redraw = move || {
            kept_source.draw(time, &mut StepCounter::default()).unwrap_or_else(|_| Drawing::default().root())
        };
        let asset = Asset::new(Drawing::from_root(root).deferred(redraw));
        source.add_markers(asset, time, &mut steps)
    }

    /// Adds the timeline's clip with its labels, and a clip for each label that has a duration.
    fn add_clips(
        &mut self,
        timeline: &TimelineInfo,
        times: &SampleTimes,
        frames: Vec<ClipFrame>,
    ) -> Result<()> {
        let mut label_starts = Vec::new();
        for label in timeline.labels.iter().filter(|label| times.contains(label.span.start)) {
            let start = times.first_index_from(label.span.start).min(frames.len() - 1);
            let end = times.first_index_from(label.span.end);
            label_starts.push((start, label.name.clone()));
            if label.span.end > label.span.start && end > start {
                let section = &frames[start..end];
                self.count_steps(section.len() as u64 * STEPS_PER_LABEL_FRAME, 1)
                    .map_err(|cause| self.error(Some(&label.name), cause))?;
                let clip_name = format!("{}.{}", timeline.name, label.name);
                self.art.add_clip(clip_name, section.to_vec(), |clip| clip)?;
            }
        }
        self.art.add_clip(timeline.name.clone(), frames, |clip| clip.with_labels(label_starts))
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
            return Err(format!(
                "it is past the limit of {} steps for a whole file; take fewer frames, or a lower frame rate",
                limits::ANIMATION_STEPS
            ));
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
