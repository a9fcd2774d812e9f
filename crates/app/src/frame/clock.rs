//! Counts a game's time, in frames and in fixed steps.

/// A longer frame is a pause, such as a minimised window, and must not fling things across the world.
const MAX_FRAME_SECONDS: f32 = 0.25;
/// The frame that ends a sleep counts as no longer than one of a display at 60 Hz.
const WAKING_FRAME_SECONDS: f64 = 1.0 / 60.0;
/// A frame that is as long as a step must get one step, however its length was rounded.
const ROUNDING_TOLERANCE: f64 = 1e-6;

/// A fixed time step with an accumulator.
#[derive(Debug)]
pub(super) struct Clock {
    /// The sum of every frame's capped length, and of the sleep between frames.
    pub seconds: f64,
    /// The length of this frame in seconds, before it is capped.
    pub real_delta: f32,
    step_seconds: f32,
    /// The time that no step has been taken for yet.
    accumulator: f64,
    /// Whether the game is inside a fixed step now.
    pub is_in_step: bool,
    /// Whether the game has asked for a step in this frame. A frame in which it does not is a pause.
    pub was_step_requested: bool,
    /// Whether the game has ever taken a fixed step.
    pub has_stepped: bool,
}

impl Clock {
    pub fn new(step_seconds: f32) -> Self {
        Self {
            seconds: 0.0,
            real_delta: 0.0,
            step_seconds,
            accumulator: 0.0,
            is_in_step: false,
            was_step_requested: false,
            has_stepped: false,
        }
    }

    pub fn begin_frame(&mut self, seconds: f32) {
        self.real_delta = seconds;
        self.was_step_requested = false;
        self.seconds += f64::from(self.delta());
        self.accumulator += f64::from(self.delta());
    }

    /// Begins a short frame. The rest of the time has passed, but no step or animation has to catch up on it.
    pub fn begin_frame_after_idling(&mut self, seconds: f64) {
        let frame_seconds = seconds.min(WAKING_FRAME_SECONDS);
        self.seconds += seconds - frame_seconds;
        self.begin_frame(frame_seconds as f32);
    }

    pub fn end_frame(&mut self) {
        self.is_in_step = false;
        if self.was_step_requested {
            // The steps that the game left untaken are dropped, so that they never pile up.
            self.accumulator %= f64::from(self.step_seconds);
        } else {
            // The game is paused, so it has no time to catch up on.
            self.accumulator = (self.accumulator - f64::from(self.delta())).max(0.0);
        }
    }

    /// Begins the next fixed step, and returns whether one was due.
    pub fn step(&mut self) -> bool {
        let step_seconds = f64::from(self.step_seconds);
        self.was_step_requested = true;
        self.is_in_step = self.accumulator + ROUNDING_TOLERANCE >= step_seconds;
        if self.is_in_step {
            self.accumulator -= step_seconds;
            self.has_stepped = true;
        }
        self.is_in_step
    }

    /// The length of the present step, or else the capped length of the frame.
    pub fn delta(&self) -> f32 {
        if self.is_in_step { self.step_seconds } else { self.real_delta.min(MAX_FRAME_SECONDS) }
    }

    /// How far the time is from the last step to the next, from 0 to 1.
    pub fn between_steps(&self) -> f32 {
        let mut accumulated = self.accumulator;
        if !self.was_step_requested {
            // A paused frame's time does not count, so that what is drawn holds still.
            accumulated -= f64::from(self.delta());
        }
        (accumulated as f32 / self.step_seconds).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Plays one frame, and returns its number of steps and how far it is to the next.
    fn frame(clock: &mut Clock, seconds: f32) -> (usize, f32) {
        clock.begin_frame(seconds);
        let mut steps = 0;
        while clock.step() {
            steps += 1;
        }
        let between_steps = clock.between_steps();
        clock.end_frame();
        (steps, between_steps)
    }

    #[test]
    fn steps_and_the_share_between_them_add_up_to_the_time() {
        let mut clock = Clock::new(0.0625);
        let frames = [0.03125, 0.046875, 0.1875, 9.0].map(|seconds| frame(&mut clock, seconds));
        assert_eq!(frames, [(0, 0.5), (1, 0.25), (3, 0.25), (4, 0.25)]);
    }

    #[test]
    fn a_pause_is_not_caught_up_on_and_holds_the_picture_still() {
        let mut clock = Clock::new(0.0625);
        frame(&mut clock, 0.03125);
        for _ in 0..10 {
            clock.begin_frame(0.046875);
            assert_eq!(clock.between_steps(), 0.5);
            clock.end_frame();
            assert!(!clock.was_step_requested);
        }
        assert_eq!(frame(&mut clock, 0.03125), (1, 0.0));
    }
}
