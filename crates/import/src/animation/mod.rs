//! Turns the timelines of an animation file into sprites and clips.

mod cycles;
mod work;

pub(crate) use cycles::find_cycles;
pub(crate) use work::{Outcome, Work, checked};

use std::collections::{HashMap, HashSet};
use std::ops::Range;
use std::sync::Arc;

use spritekiln_core::internal::{ArtExt, AssetExt, ClipExt, DrawingExt, Layer, Node, Outline};
use spritekiln_core::{Art, Asset, Borders, Drawing, Error, Rect, Result};
use spritekiln_files::limits;

/// Editors write 48.99999 for 49 frames, and 49.00001 too.
const FRAME_SLACK: f64 = 1e-2;

/// Which frames the caller wants.
#[derive(Clone, Debug, Default)]
pub(crate) struct Playback {
    pub frames: Option<Range<f32>>,
    pub rate: Option<f32>,
}

/// Times are in the file's frames, from 0.
pub(crate) struct Timeline {
    pub name: String,
    /// `None` for a still picture.
    pub length: Option<f64>,
    pub rate: f64,
    /// One whose range is not empty is also a clip of its own.
    pub labels: Vec<(Range<f64>, String)>,
    /// The bounds of every frame. By default they are the smallest that hold them all.
    pub page: Option<Rect>,
    /// The part of the bounds that stretches, for a nine-slice.
    pub middle: Option<Rect>,
}

/// The art of one file, as its timelines are added.
pub(crate) struct Reel {
    pub art: Art,
    file: String,
    playback: Playback,
    frames: u64,
    steps: u64,
    warned: HashSet<(String, String)>,
}

impl Reel {
    pub fn new(file: &str, playback: &Playback) -> Result<Self> {
        let is_range =
            |frames: &Range<f32>| 0.0 <= frames.start && frames.start < frames.end && frames.end.is_finite();
        if !playback.frames.as_ref().is_none_or(is_range) {
            return Err(Error::file(
                file,
                None,
                "the range of frames must start at 0 or later, and end after that",
            ));
        }
        if !playback.rate.is_none_or(|rate| rate.is_normal() && rate > 0.0) {
            return Err(Error::file(file, None, "the frame rate must be a number above 0"));
        }
        let (art, playback) = (Art::new(file), playback.clone());
        Ok(Self { art, file: file.to_owned(), playback, frames: 0, steps: 0, warned: HashSet::new() })
    }

    /// The file's name, without its folder and extension.
    pub fn stem(&self) -> String {
        std::path::Path::new(&self.file).file_stem().unwrap_or_default().to_string_lossy().into_owned()
    }

    pub fn error(&self, element: Option<&str>, cause: impl std::fmt::Display) -> Error {
        Error::file(&self.file, element, cause)
    }

    /// Says each thing once, however many frames repeat it.
    pub fn warn(&mut self, element: &str, cause: impl Into<String>) {
        let cause = cause.into();
        if self.warned.insert((element.to_owned(), cause.clone())) {
            self.art.warn(element, cause);
        }
    }

    /// Each frame is drawn once here, to be measured and compared, and again whenever it is baked.
    /// `finish` gives a frame its pivot and markers.
    pub fn add(
        &mut self,
        timeline: Timeline,
        draw: impl Fn(f64, &mut Work) -> Outcome<Node> + Send + Sync + 'static,
        finish: impl Fn(f64, Asset, &mut Work) -> Outcome<Asset>,
    ) -> Result<()> {
        let Timeline { name, length, rate, labels, page, middle } = timeline;
        let wanted =
            self.playback.frames.clone().map(|frames| f64::from(frames.start)..f64::from(frames.end));
        let Range { start, end } = length.map_or(0.0..1.0, |length| wanted.unwrap_or(0.0..length));
        let stride =
            self.playback.rate.filter(|_| length.is_some()).map_or(1.0, |wanted| rate / f64::from(wanted));
        let count = ((end - start) / stride - FRAME_SLACK).ceil().max(1.0) as u64;
        self.frames = self.frames.saturating_add(count);
        if self.frames > limits::ANIMATION_FRAMES {
            let cause = format!(
                "its {count} frames take the file past the limit of {} frames",
                limits::ANIMATION_FRAMES
            );
            return Err(self.error(Some(&name), cause));
        }

        let (draw, first) = (Arc::new(draw), self.art.sprites().len());
        let (mut assets, mut known, mut frames) = (Vec::new(), HashMap::new(), Vec::new());
        for number in 0..count {
            // Rounding must not leave a whole frame just short of itself.
            let time = ((start + number as f64 * stride) * 1e6).round() / 1e6;
            let mut work = Work::new();
            let asset = draw(time, &mut work).and_then(|root| {
                work.spend(root.segments())?;
                self.count_steps(&work, count - number)?;
                let draw = draw.clone();
                let remake =
                    move || draw(time, &mut Work::new()).unwrap_or_else(|_| Drawing::default().root());
                finish(time, Asset::new(Drawing::from_root(root).deferred(remake)), &mut work)
            });
            let asset = asset.map_err(|cause| self.error(Some(&format!("{name}, frame {time}")), cause))?;
            let markers =
                format!("{:?}", (Vec::from_iter(asset.hit_shapes()), Vec::from_iter(asset.points())));
            let position = *known.entry((asset.fingerprint(), markers)).or_insert_with(|| {
                assets.push((if number == 0 { name.clone() } else { format!("{name}/{number}") }, asset));
                first + assets.len() - 1
            });
            frames.push((position, (stride.min(end - time) / rate) as f32));
        }
        let all = assets.iter().map(|(_, asset)| asset.drawing().bounds()).fold(Rect::EMPTY, Rect::union);
        let bounds = page.unwrap_or(if all.is_empty() { Rect::default() } else { all });
        let middle = middle.unwrap_or(bounds);
        let (before, after) = (middle.min - bounds.min, bounds.max - middle.max);
        let borders = Borders { left: before.x, top: before.y, right: after.x, bottom: after.y };
        for (name, asset) in assets {
            self.art.push(name, asset.with_frame(bounds).with_borders(borders));
        }
        if length.is_none() {
            return Ok(());
        }

        let number =
            |time: f64| (((time - start) / stride - FRAME_SLACK).ceil().max(0.0) as usize).min(frames.len());
        let labels = labels.into_iter().filter(|(span, _)| (start - FRAME_SLACK..end).contains(&span.start));
        let mut starts = Vec::new();
        for (span, label) in labels {
            let part = number(span.start).min(frames.len() - 1)..number(span.end);
            starts.push((part.start, label.clone()));
            if span.end > span.start && !part.is_empty() {
                self.count_steps(&Work::of(part.len() as u64 * 64), 1)
                    .map_err(|cause| self.error(Some(&label), cause))?;
                self.art.add_clip(format!("{name}.{label}"), frames[part].to_vec(), |clip| clip)?;
            }
        }
        self.art.add_clip(name, frames, |clip| clip.with_labels(starts))
    }

    /// The frames that are left are taken to be like this one, so that a refusal comes early.
    fn count_steps(&mut self, frame: &Work, frames_left: u64) -> Outcome<()> {
        if self.steps + frame.steps() * frames_left > limits::ANIMATION_STEPS {
            return Err(format!(
                "it is past the limit of {} steps for a whole file; take fewer frames, or a lower frame rate",
                limits::ANIMATION_STEPS
            ));
        }
        self.steps += frame.steps();
        Ok(())
    }
}

/// Cuts art to a page.
pub(crate) fn on_page(children: Vec<Node>, page: Rect) -> Outcome<Node> {
    checked(Node::layer(Layer { clip: Outline::rect(page), ..Layer::of(children) }))
}
