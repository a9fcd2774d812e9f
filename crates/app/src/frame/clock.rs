/// A longer frame is a pause, such as a minimised window, and must not fling things across the world.
const LONGEST_FRAME: f32 = 0.25;
/// Frames that are as long as a step must get one each, however they are rounded.
const SLACK: f64 = 1e-6;

/// Counts a game's time, in frames and in fixed steps.
#[derive(Debug)]
pub(crate) struct Clock {
    pub seconds: f64,
    /// Not capped.
    pub real_delta: f32,
    step: f32,
    /// The time that no step has been taken for yet.
    owed: f64,
    pub is_in_step: bool,
    was_asked: bool,
    pub has_stepped: bool,
}

impl Clock {
    pub fn new(step: f32) -> Self {
        Self {
            seconds: 0.0,
            real_delta: 0.0,
            step,
            owed: 0.0,
            is_in_step: false,
            was_asked: false,
            has_stepped: false,
        }
    }

    pub fn begin_frame(&mut self, seconds: f32) {
        (self.real_delta, self.was_asked) = (seconds, false);
        self.seconds += f64::from(self.delta());
        self.owed += f64::from(self.delta());
    }

    /// Returns whether the game has asked for steps. If not it is paused, and has no time to catch up on.
    pub fn end_frame(&mut self) -> bool {
        self.is_in_step = false;
        self.owed = if self.was_asked {
            self.owed % f64::from(self.step)
        } else {
            (self.owed - f64::from(self.delta())).max(0.0)
        };
        self.was_asked
    }

    pub fn step(&mut self) -> bool {
        (self.was_asked, self.is_in_step) = (true, self.owed + SLACK >= f64::from(self.step));
        self.owed -= if self.is_in_step { f64::from(self.step) } else { 0.0 };
        self.has_stepped |= self.is_in_step;
        self.is_in_step
    }

    pub fn delta(&self) -> f32 {
        if self.is_in_step { self.step } else { self.real_delta.min(LONGEST_FRAME) }
    }

    pub fn between(&self) -> f32 {
        let owed = self.owed - if self.was_asked { 0.0 } else { f64::from(self.delta()) };
        (owed as f32 / self.step).clamp(0.0, 1.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(clock: &mut Clock, seconds: f32) -> (usize, f32) {
        clock.begin_frame(seconds);
        let outcome = (std::iter::from_fn(|| clock.step().then_some(())).count(), clock.between());
        clock.end_frame();
        outcome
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
            assert_eq!((clock.between(), clock.end_frame()), (0.5, false));
        }
        assert_eq!(frame(&mut clock, 0.03125), (1, 0.0));
    }
}
