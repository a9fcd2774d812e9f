//! Picks the frame of a clip with whole numbers alone.
//!
//! The CPU bakes the frames that the GPU will pick, so the two must agree to the bit. A float would also lose its
//! precision within hours. The twin of this file is `retained/playhead.wgsl`.

use super::frames::TIME_TOLERANCE;
use crate::Clip;

/// A tick is about a microsecond.
const TICKS_PER_SECOND: f64 = (1 << 20) as f64;
/// Times stay within two years of 0, so that one fits in 48 bits, and so does the difference of two.
const MAX_TICKS: i64 = 1 << 46;
/// A rate is in fixed point, with this many bits after the point.
const RATE_FRACTION_BITS: u32 = 56;
/// A rate fits in 48 bits too, which allows 4,096 runs a second.
const MAX_RATE: u64 = (1 << 48) - 1;
/// A whole run, as a phase.
const RUN: f64 = (1u64 << u32::BITS) as f64;

/// A time in ticks.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Ticks(pub i64);

impl Ticks {
    /// The nearest tick. A NaN is 0.
    pub fn from_seconds(seconds: f64) -> Self {
        Self(((seconds * TICKS_PER_SECOND).round() as i64).clamp(-MAX_TICKS, MAX_TICKS))
    }
}

/// When a clip starts, and how fast it runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Playhead {
    /// The start of the first run.
    pub start: Ticks,
    /// The runs in a tick, in fixed point.
    pub rate: u64,
}

impl Playhead {
    /// For a clip that starts at a time in seconds, and runs at a factor of its own speed.
    pub fn new(clip: &Clip, start: f64, speed: f32) -> Self {
        let speed = f64::from(speed.max(0.0));
        let runs_per_tick = speed / clip.length() / TICKS_PER_SECOND;
        let rate = (runs_per_tick * (1u64 << RATE_FRACTION_BITS) as f64).round() as u64;
        Self { start: Ticks::from_seconds(start - TIME_TOLERANCE / speed), rate: rate.min(MAX_RATE) }
    }

    /// The position in [`Clip::frames`] of the frame that shows at a time.
    pub fn frame(self, clip: &Clip, now: Ticks) -> usize {
        let progress = i128::from(now.0 - self.start.0) * i128::from(self.rate);
        let phase = (progress >> (RATE_FRACTION_BITS - u32::BITS)) as u32;
        Phases(clip).frame((progress >> RATE_FRACTION_BITS) as i64, phase)
    }
}

/// The frames of a clip by phase, which is the share of a run that has passed, in 32 bits.
#[derive(Clone, Copy, Debug)]
pub struct Phases<'a>(pub &'a Clip);

impl Phases<'_> {
    /// The phase at which a frame starts.
    pub fn start_of(self, frame: usize) -> u32 {
        self.phase_at(self.0.times()[frame])
    }

    /// The frame that shows once the clip has finished.
    pub fn resting_frame(self) -> usize {
        self.0.resting_frame()
    }

    /// The frame that shows at a phase, after some whole runs.
    pub fn frame(self, runs: i64, phase: u32) -> usize {
        let phase = match self.0.plays() {
            Some(plays) if runs >= i64::from(plays) => return self.resting_frame(),
            Some(_) if runs < 0 => 0,
            _ => phase,
        };
        let later_starts = &self.0.times()[1..self.0.frames().len()];
        later_starts.partition_point(|start| self.phase_at(*start) <= phase)
    }

    fn phase_at(self, seconds: f64) -> u32 {
        (seconds / self.0.length() * RUN).ceil() as u32
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::SpriteId;

    #[test]
    fn it_picks_what_the_clip_gives_for_the_same_time_even_after_ten_hours() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..3000 {
            // Times on a grid of 64ths are exact in floats, and often fall on the very start of a frame.
            let frames = (0..random.usize(1..9))
                .map(|slot| (SpriteId::placeholder(slot), random.u8(u8::from(slot == 0)..9) as f32 / 16.0));
            let clip = Clip::new(frames).unwrap().repeated(random.u16(..4));
            let clip = if random.bool() { clip.ping_pong() } else { clip };
            let now = [0.0, 36_000.0][random.usize(..2)] + f64::from(random.u16(..500)) / 64.0;
            let start = [0.0, now][random.usize(..2)] - f64::from(random.i16(-64..400)) / 64.0;
            let speed = [0.0, 0.5, 1.0, 1.0, 3.0][random.usize(..5)];
            let frame = Playhead::new(&clip, start, speed).frame(&clip, Ticks::from_seconds(now));
            let expected = clip.sprite_at((now - start) as f32 * speed);
            assert_eq!(clip.frames()[frame].sprite, expected, "{now} {start} {speed} {clip:?}");
        }
    }
}
