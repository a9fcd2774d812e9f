//! Bounds the work of one frame, since a small file can describe an endless one.

use spritekiln_files::limits;

use crate::FrameResult;

/// The steps that a layer or a shape counts as, where a path segment is one step.
const STEPS_PER_ELEMENT: u64 = 4;

/// Counts the steps and the levels of nesting that evaluating one frame takes.
pub struct StepCounter {
    pub total: u64,
    pub depth: u32,
    pub limit: u64,
    /// Says what it means to pass the limit.
    pub cause: fn() -> String,
}

impl Default for StepCounter {
    fn default() -> Self {
        Self::limited(limits::FRAME_STEPS, past_the_steps_of_a_frame)
    }
}

fn past_the_steps_of_a_frame() -> String {
    let limit = limits::FRAME_STEPS;
    format!("its layers, copies and path segments are past the limit of {limit} steps for a frame")
}

pub fn past_the_steps_of_a_file() -> String {
    let limit = limits::ANIMATION_STEPS;
    format!(
        "it is past the limit of {limit} steps for a whole file; take fewer frames, or a lower frame rate"
    )
}

impl StepCounter {
    /// A counter for other work than one frame.
    pub fn limited(limit: u64, cause: fn() -> String) -> Self {
        Self { total: 0, depth: 0, limit, cause }
    }

    /// A counter of its own for the steps that this one has left.
    pub fn share(&self) -> Self {
        Self::limited(self.left(), self.cause)
    }

    pub fn left(&self) -> u64 {
        self.limit.saturating_sub(self.total)
    }

    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn spend(&mut self, steps: u64) -> FrameResult<()> {
        self.total = self.total.saturating_add(steps);
        if self.total > self.limit { Err((self.cause)()) } else { Ok(()) }
    }

    /// Counts one layer or shape.
    pub fn spend_on_element(&mut self) -> FrameResult<()> {
        self.spend(STEPS_PER_ELEMENT)
    }

    /// Counts one element, and evaluates its contents one level of nesting deeper.
    pub fn nested<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> FrameResult<T>) -> FrameResult<T> {
        self.enter()?;
        let result = evaluate(self);
        self.leave();
        result
    }

    /// Counts one element, and goes one level of nesting deeper until [`leave`](Self::leave).
    pub fn enter(&mut self) -> FrameResult<()> {
        self.spend_on_element()?;
        if self.depth >= limits::NESTING {
            return Err(format!("it is nested past the limit of {} levels", limits::NESTING));
        }
        self.depth += 1;
        Ok(())
    }

    pub fn leave(&mut self) {
        self.depth -= 1;
    }
}
