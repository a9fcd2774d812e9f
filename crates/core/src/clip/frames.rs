//! A clip: its frames, their times, and the order that they play in.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::num::NonZeroU16;
use std::sync::Arc;

use super::numbered::Place;
use crate::internal::unknown_name;
use crate::{Error, Result, SpriteId};

/// A frame starts this many seconds early, so that steps which add up to its time do reach it.
pub(super) const TIME_TOLERANCE: f64 = 1e-5;
/// The number of plays of a clip that does not repeat.
const ONCE: Option<NonZeroU16> = NonZeroU16::new(1);

/// One frame of a [`Clip`].
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct ClipFrame {
    /// What shows.
    pub sprite: SpriteId,
    /// For how long.
    pub seconds: f32,
    /// The events that a [`ClipPlayer`](crate::ClipPlayer) reports when it reaches this frame.
    pub labels: Vec<String>,
}

/// An animation: one or more sprites, shown in turn. It loops unless it is told otherwise.
///
/// Cloning it is cheap, and its variants show the same sprites, so they take no more room in the atlas.
#[derive(Clone, Debug)]
pub struct Clip {
    timeline: Arc<Timeline>,
}

#[derive(Debug)]
struct Timeline {
    /// The frames of one run, with the way back of a ping-pong clip.
    frames: Vec<ClipFrame>,
    /// The start of each frame, and the end of the last.
    times: Vec<f64>,
    direction: Direction,
    /// The number of frames before a ping-pong clip turns back. In any other clip it is all of them.
    forward_len: usize,
    /// The number of runs, or `None` for a clip that loops.
    plays: Option<NonZeroU16>,
    has_labels: bool,
    /// It is equal for clips that show the same sprites at the same times.
    fingerprint: u64,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Direction {
    Forward,
    PingPong,
}

impl Clip {
    /// From sprites and the seconds that each shows for. A frame of 0 seconds never shows, but its labels fire.
    ///
    /// # Errors
    /// A time is negative or not finite, or they add up to nothing.
    pub fn new(frames: impl IntoIterator<Item = (SpriteId, f32)>) -> Result<Self> {
        let frames: Vec<ClipFrame> = frames
            .into_iter()
            .map(|(sprite, seconds)| ClipFrame { sprite, seconds, labels: Vec::new() })
            .collect();
        check_times(&frames)?;
        Ok(Self::build(frames, Direction::Forward, None))
    }

    /// From sprites that each show for the same time.
    ///
    /// # Errors
    /// There is no sprite, or the rate is not a number above 0.
    pub fn from_sprites(sprites: impl IntoIterator<Item = SpriteId>, frames_per_second: f32) -> Result<Self> {
        Self::new(sprites.into_iter().map(|sprite| (sprite, frames_per_second.recip())))
    }

    /// Makes a clip from the frames of its way forward.
    fn build(mut frames: Vec<ClipFrame>, direction: Direction, plays: Option<NonZeroU16>) -> Self {
        let forward_len = frames.len();
        if direction == Direction::PingPong {
            // The way back leaves the first frame to the next run, unless there is no next run.
            let last_on_way_back = if plays == ONCE { 0 } else { 1 };
            for index in (last_on_way_back..forward_len - 1).rev() {
                frames.push(frames[index].clone());
            }
        }
        let mut time = 0.0;
        let mut times = vec![time];
        for frame in &frames {
            time += f64::from(frame.seconds);
            times.push(time);
        }
        let has_labels = frames.iter().any(|frame| !frame.labels.is_empty());
        let mut hasher = DefaultHasher::new();
        (plays, direction).hash(&mut hasher);
        for frame in &frames {
            (frame.sprite, frame.seconds.to_bits()).hash(&mut hasher);
        }
        let fingerprint = hasher.finish();
        Self {
            timeline: Arc::new(Timeline {
                frames,
                times,
                direction,
                forward_len,
                plays,
                has_labels,
                fingerprint,
            }),
        }
    }

    fn forward_frames(&self) -> Vec<ClipFrame> {
        self.timeline.frames[..self.timeline.forward_len].to_vec()
    }

    /// The same clip with the frames of its way forward changed. `edit` must keep their times valid.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut [ClipFrame])) -> Self {
        let mut frames = self.forward_frames();
        edit(&mut frames);
        Self::build(frames, self.timeline.direction, self.timeline.plays)
    }

    /// Plays once, and rests on the last frame.
    #[must_use]
    pub fn once(&self) -> Self {
        self.repeated(1)
    }

    /// Plays for ever.
    #[must_use]
    pub fn looping(&self) -> Self {
        self.repeated(0)
    }

    /// Plays this many times, and rests on the last frame. 0 is for ever.
    #[must_use]
    pub fn repeated(&self, times: u16) -> Self {
        Self::build(self.forward_frames(), self.timeline.direction, NonZeroU16::new(times))
    }

    /// Plays from the last frame to the first.
    #[must_use]
    pub fn reversed(&self) -> Self {
        self.edited(<[ClipFrame]>::reverse)
    }

    /// Plays there and back, without showing the end frames twice. Unless it loops, it ends where it began.
    #[must_use]
    pub fn ping_pong(&self) -> Self {
        Self::build(self.forward_frames(), Direction::PingPong, self.timeline.plays)
    }

    /// Adds a label to a frame, counted from 0. A ping-pong clip passes it on the way back too.
    ///
    /// # Errors
    /// There is no such frame.
    pub fn labeled(&self, frame: usize, label: impl Into<String>) -> Result<Self> {
        let count = self.timeline.forward_len;
        if frame >= count {
            return Err(Error::InvalidClip {
                cause: format!("it has {count} frames, so there is no frame {frame}"),
            });
        }
        Ok(self.edited(|frames| frames[frame].labels.push(label.into())))
    }

    /// The frames from a label up to the next frame with a label, or to the end, as a clip that loops.
    /// Animators put all the moves of a character on one timeline in this way.
    ///
    /// # Errors
    /// No frame has the label, or those frames last no time.
    pub fn section(&self, label: &str) -> Result<Self> {
        let start = self.position_of(label)?;
        let mut frames = self.forward_frames().split_off(start);
        let unlabeled = frames[1..].iter().take_while(|frame| frame.labels.is_empty()).count();
        frames.truncate(1 + unlabeled);
        check_times(&frames)?;
        Ok(Self::build(frames, Direction::Forward, None))
    }

    /// The frames of one run through it, in the order that they play.
    pub fn frames(&self) -> &[ClipFrame] {
        &self.timeline.frames
    }

    /// The length of one run through it.
    pub fn seconds(&self) -> f32 {
        self.length() as f32
    }

    /// How many times it plays, or `None` if it loops.
    pub fn plays(&self) -> Option<u16> {
        self.timeline.plays.map(NonZeroU16::get)
    }

    /// When the first frame with this label starts, for [`ClipPlayer::seek`](crate::ClipPlayer::seek).
    ///
    /// # Errors
    /// No frame has it. The error suggests the closest labels.
    pub fn time_of(&self, label: &str) -> Result<f32> {
        self.position_of(label).map(|frame| self.timeline.times[frame] as f32)
    }

    fn position_of(&self, label: &str) -> Result<usize> {
        let found =
            self.timeline.frames.iter().position(|frame| frame.labels.iter().any(|other| other == label));
        let known = self.timeline.frames.iter().flat_map(|frame| &frame.labels).map(String::as_str);
        found.ok_or_else(|| unknown_name(label, known))
    }

    /// The sprite that shows at a time. This is all that is needed where there are no events.
    pub fn sprite_at(&self, seconds: f32) -> SpriteId {
        let frame = match self.place_at(seconds) {
            Place::InRun { time, .. } => self.frame_at(time),
            Place::AtRest => self.resting_frame(),
        };
        self.timeline.frames[frame].sprite
    }

    /// The frame that shows once the clip has finished.
    pub(crate) fn resting_frame(&self) -> usize {
        // The runs of a repeated ping-pong clip stop one frame short of where it began.
        if self.timeline.direction == Direction::PingPong && self.timeline.plays != ONCE {
            0
        } else {
            self.timeline.frames.len() - 1
        }
    }

    /// The seconds of one run, at full precision.
    pub(crate) fn length(&self) -> f64 {
        self.timeline.times[self.timeline.frames.len()]
    }

    /// When each frame starts, and when the last one ends.
    pub(crate) fn times(&self) -> &[f64] {
        &self.timeline.times
    }

    pub(crate) fn has_labels(&self) -> bool {
        self.timeline.has_labels
    }

    /// The frame that shows at a time within one run.
    pub(crate) fn frame_at(&self, time: f64) -> usize {
        self.timeline.times[1..self.timeline.frames.len()]
            .partition_point(|start| *start <= time + TIME_TOLERANCE)
    }
}

fn check_times(frames: &[ClipFrame]) -> Result<()> {
    let total: f32 = frames.iter().map(|frame| frame.seconds).sum();
    if !total.is_normal() || frames.iter().any(|frame| frame.seconds < 0.0) {
        return Err(Error::InvalidClip { cause: "it must last a finite time above 0".to_owned() });
    }
    Ok(())
}

/// Two clips are equal if they show the same frames in the same way.
impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.timeline, &other.timeline)
            || (self.timeline.plays == other.timeline.plays && self.timeline.frames == other.timeline.frames)
    }
}

/// What Spritekiln's other crates do with a [`Clip`] and games cannot.
pub trait ClipExt {
    /// Adds labels to frames, by their positions, all at once.
    fn with_labels(&self, labels: Vec<(usize, String)>) -> Self;

    /// A number that is equal for clips that show the same sprites at the same times. It lasts only for this process.
    fn fingerprint(&self) -> u64;

    /// Whether it plays there and back.
    fn is_ping_pong(&self) -> bool;

    /// The number of frames before a ping-pong clip turns back. In any other clip it is all of them.
    fn forward_len(&self) -> usize;
}

#[doc(hidden)]
impl ClipExt for Clip {
    fn is_ping_pong(&self) -> bool {
        self.timeline.direction == Direction::PingPong
    }

    fn forward_len(&self) -> usize {
        self.timeline.forward_len
    }

    fn fingerprint(&self) -> u64 {
        self.timeline.fingerprint
    }

    fn with_labels(&self, labels: Vec<(usize, String)>) -> Self {
        self.edited(|frames| {
            for (frame, label) in labels {
                frames[frame].labels.push(label);
            }
        })
    }
}
