//! Frame animation.

pub mod player;

use std::num::NonZeroU16;
use std::sync::Arc;

use crate::internal::unknown_name;
use crate::{Error, Result, SpriteId};

/// A frame starts this many seconds early, so that steps which add up to its time do reach it.
pub(crate) const SLACK: f64 = 1e-5;

/// One picture of a [`Clip`].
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
    frames: Arc<[ClipFrame]>,
    /// The start of each frame, and the end of the last.
    times: Arc<[f64]>,
    /// For a ping-pong clip, the frames of the way out.
    outward: Option<usize>,
    plays: Option<NonZeroU16>,
    has_labels: bool,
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
        let total: f32 = frames.iter().map(|frame| frame.seconds).sum();
        if !total.is_normal() || frames.iter().any(|frame| frame.seconds < 0.0) {
            return Err(Error::InvalidClip { cause: "it must last a finite time above 0".to_owned() });
        }
        Ok(Self::build(frames, false, None))
    }

    /// From sprites that each show for the same time.
    ///
    /// # Errors
    /// There is no sprite, or the rate is not a number above 0.
    pub fn from_sprites(sprites: impl IntoIterator<Item = SpriteId>, frames_per_second: f32) -> Result<Self> {
        Self::new(sprites.into_iter().map(|sprite| (sprite, frames_per_second.recip())))
    }

    fn build(mut frames: Vec<ClipFrame>, is_ping_pong: bool, plays: Option<NonZeroU16>) -> Self {
        let outward = is_ping_pong.then_some(frames.len());
        if is_ping_pong {
            // The next round shows the first frame, unless there is no next round.
            let home = usize::from(plays != Some(NonZeroU16::MIN));
            let back: Vec<ClipFrame> = frames[..frames.len() - 1].iter().skip(home).rev().cloned().collect();
            frames.extend(back);
        }
        let ends = frames.iter().scan(0.0, |time: &mut f64, frame| {
            *time += f64::from(frame.seconds);
            Some(*time)
        });
        let times = [0.0].into_iter().chain(ends).collect();
        let has_labels = frames.iter().any(|frame| !frame.labels.is_empty());
        Self { frames: frames.into(), times, outward, plays, has_labels }
    }

    fn outward_frames(&self) -> Vec<ClipFrame> {
        self.frames[..self.outward.unwrap_or(self.frames.len())].to_vec()
    }

    /// The same clip with its frames changed, but not their times.
    pub(crate) fn edited(&self, edit: impl FnOnce(&mut [ClipFrame])) -> Self {
        let mut frames = self.outward_frames();
        edit(&mut frames);
        Self::build(frames, self.outward.is_some(), self.plays)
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
        Self::build(self.outward_frames(), self.outward.is_some(), NonZeroU16::new(times))
    }

    /// Plays from the last frame to the first.
    #[must_use]
    pub fn reversed(&self) -> Self {
        self.edited(<[ClipFrame]>::reverse)
    }

    /// Plays there and back, without showing the end frames twice. Unless it loops, it ends where it began.
    #[must_use]
    pub fn ping_pong(&self) -> Self {
        Self::build(self.outward_frames(), true, self.plays)
    }

    /// Adds a label to a frame, counted from 0. A ping-pong clip passes it on the way back too.
    ///
    /// # Errors
    /// There is no such frame.
    pub fn labeled(&self, frame: usize, label: impl Into<String>) -> Result<Self> {
        let count = self.outward.unwrap_or(self.frames.len());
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
        let mut frames = self.outward_frames().split_off(self.position_of(label)?);
        frames.truncate(1 + frames[1..].iter().take_while(|frame| frame.labels.is_empty()).count());
        Self::new(frames.iter().map(|frame| (frame.sprite, frame.seconds)))?;
        Ok(Self::build(frames, false, None))
    }

    /// The frames of one run through it, in the order that they play.
    pub fn frames(&self) -> &[ClipFrame] {
        &self.frames
    }

    /// The length of one run through it.
    pub fn seconds(&self) -> f32 {
        self.length() as f32
    }

    /// How many times it plays, or `None` if it loops.
    pub fn plays(&self) -> Option<u16> {
        self.plays.map(NonZeroU16::get)
    }

    /// When the first frame with this label starts, for [`ClipPlayer::seek`](crate::ClipPlayer::seek).
    ///
    /// # Errors
    /// No frame has it. The error suggests the closest labels.
    pub fn time_of(&self, label: &str) -> Result<f32> {
        self.position_of(label).map(|frame| self.times[frame] as f32)
    }

    fn position_of(&self, label: &str) -> Result<usize> {
        let found = self.frames.iter().position(|frame| frame.labels.iter().any(|other| other == label));
        let labels = || self.frames.iter().flat_map(|frame| &frame.labels).map(String::as_str);
        found.ok_or_else(|| unknown_name(label, labels()))
    }

    /// The sprite that shows at a time. This is all that is needed where there are no events.
    pub fn sprite_at(&self, seconds: f32) -> SpriteId {
        let seconds = f64::from(seconds);
        let frame = match self.plays {
            Some(_) if seconds < 0.0 => self.frame_at(0.0),
            Some(plays) if seconds + SLACK >= self.length() * f64::from(plays.get()) => self.resting_frame(),
            _ => self.frame_at((seconds + SLACK).rem_euclid(self.length()) - SLACK),
        };
        self.frames[frame].sprite
    }

    /// The runs of a repeated ping-pong stop one frame short of where it began.
    pub(crate) fn resting_frame(&self) -> usize {
        if self.outward.is_some() && self.plays != Some(NonZeroU16::MIN) { 0 } else { self.frames.len() - 1 }
    }

    pub(crate) fn length(&self) -> f64 {
        self.times[self.frames.len()]
    }

    pub(crate) fn has_labels(&self) -> bool {
        self.has_labels
    }

    /// Within one run.
    pub(crate) fn frame_at(&self, time: f64) -> usize {
        self.times[1..self.frames.len()].partition_point(|start| *start <= time + SLACK)
    }
}

/// Two clips are equal if they show the same frames in the same way.
impl PartialEq for Clip {
    fn eq(&self, other: &Self) -> bool {
        self.plays == other.plays && (Arc::ptr_eq(&self.frames, &other.frames) || self.frames == other.frames)
    }
}

/// What importers do to a [`Clip`] and games cannot.
pub trait ClipExt {
    /// Adds labels to frames, by their positions, all at once.
    fn with_labels(&self, labels: Vec<(usize, String)>) -> Self;
}

#[doc(hidden)]
impl ClipExt for Clip {
    fn with_labels(&self, labels: Vec<(usize, String)>) -> Self {
        self.edited(|frames| labels.into_iter().for_each(|(frame, label)| frames[frame].labels.push(label)))
    }
}
