use crate::clip::SLACK;
use crate::{Clip, SpriteId};

/// A place in a [`Clip`]. It is 12 bytes and does not hold the clip, so any number can share one.
///
/// ```
/// # use spritekiln_core::*;
/// # let frames = [Library::new().insert("a", Drawing::default())?; 5];
/// let attack = Clip::from_sprites(frames, 10.0)?.labeled(2, "hit")?.once();
/// let mut player = ClipPlayer::new();
/// let events: Vec<ClipEvent> = player.advance(&attack, 2.0).collect();
/// assert_eq!(events, [ClipEvent::Label("hit"), ClipEvent::Finished]);
/// let sprite = Sprite::new(player.sprite(&attack));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ClipPlayer {
    /// Within the present run, or `f32::MAX` past the last one.
    time: f32,
    speed: f32,
    runs: u16,
    stage: Stage,
    is_paused: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Stage {
    /// The labels of the present frame have not fired yet.
    Arriving,
    Playing,
    Finished,
}

/// Something that happened in a step of a [`ClipPlayer`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum ClipEvent<'a> {
    /// A frame with this label was reached.
    Label(&'a str),
    /// The last frame of a clip that does not loop has had its time.
    Finished,
}

impl Default for ClipPlayer {
    fn default() -> Self {
        Self::new()
    }
}

impl ClipPlayer {
    /// At the start, at normal speed.
    pub const fn new() -> Self {
        Self { time: 0.0, speed: 1.0, runs: 0, stage: Stage::Arriving, is_paused: false }
    }

    /// Moves on, and gives what happened, in order: each label once for each time that it was reached,
    /// however long the step. The player moves whether or not the events are read.
    pub fn advance<'a>(
        &mut self,
        clip: &'a Clip,
        seconds: f32,
    ) -> impl Iterator<Item = ClipEvent<'a>> + use<'a> {
        let (step, count) = (f64::from(seconds) * f64::from(self.speed), clip.frames().len() as u64);
        let (mut reached, mut finish) = (0..0, None);
        if !self.is_paused && self.stage != Stage::Finished && step.is_finite() && step >= 0.0 {
            let first = clip.frame_at(f64::from(self.time)) as u64 + u64::from(self.stage == Stage::Playing);
            let runs = self.move_to(clip, f64::from(self.time) + step);
            let is_over = self.time == f32::MAX;
            (self.stage, finish) =
                if is_over { (Stage::Finished, Some(ClipEvent::Finished)) } else { (Stage::Playing, None) };
            if clip.has_labels() {
                let last = clip.frame_at(f64::from(self.time)) as u64;
                reached = first..runs.saturating_mul(count).saturating_add(last + 1);
            }
        }
        let labels = reached.flat_map(move |frame| &clip.frames()[(frame % count) as usize].labels);
        labels.map(|label| ClipEvent::Label(label)).chain(finish)
    }

    /// `time` counts from the start of the present run. Returns how many new runs were begun.
    fn move_to(&mut self, clip: &Clip, time: f64) -> u64 {
        let runs = ((time + SLACK) / clip.length()).floor();
        let left = clip.plays().map(|plays| plays.saturating_sub(self.runs).max(1));
        if let Some(left) = left.filter(|left| runs >= f64::from(*left)) {
            (self.time, self.runs) = (f32::MAX, self.runs + left - 1);
            return u64::from(left - 1);
        }
        self.time = (time - runs * clip.length()).clamp(-SLACK, clip.length()) as f32;
        self.runs = if left.is_some() { self.runs + runs as u16 } else { 0 };
        runs as u64
    }

    /// Jumps to a time from the start of the clip. Labels on the way do not fire; those of the frame
    /// that it lands on fire in the next step.
    pub fn seek(&mut self, clip: &Clip, seconds: f32) {
        self.restart();
        self.move_to(clip, f64::from(seconds.max(0.0)).min(f32::MAX.into()));
    }

    /// Goes back to the start, and keeps the speed. Call it when the player changes to another clip.
    pub fn restart(&mut self) {
        (self.time, self.runs, self.stage) = (0.0, 0, Stage::Arriving);
    }

    /// Sets a factor on each step. Below 0 it counts as 0; [`Clip::reversed`] plays backwards.
    pub fn set_speed(&mut self, factor: f32) {
        self.speed = factor.max(0.0);
    }

    /// The factor on each step.
    pub fn speed(&self) -> f32 {
        self.speed
    }

    /// While it is paused, steps do nothing.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.is_paused = is_paused;
    }

    /// Whether it is paused.
    pub fn is_paused(&self) -> bool {
        self.is_paused
    }

    /// Whether a clip that does not loop has come to its end.
    pub fn is_finished(&self) -> bool {
        self.stage == Stage::Finished
    }

    /// Seconds into the present run.
    pub fn seconds(&self, clip: &Clip) -> f32 {
        self.time.clamp(0.0, clip.seconds())
    }

    /// The position of the present frame in [`Clip::frames`].
    pub fn frame(&self, clip: &Clip) -> usize {
        if self.time == f32::MAX { clip.resting_frame() } else { clip.frame_at(f64::from(self.time)) }
    }

    /// The sprite to draw.
    pub fn sprite(&self, clip: &Clip) -> SpriteId {
        clip.frames()[self.frame(clip)].sprite
    }
}
