//! Bounds the work of one frame, since a small file can describe an endless one.

use spritekiln_files::limits;

use super::FrameResult;

/// The steps that a layer or a shape counts as, where a path segment is one step.
const STEPS_PER_ELEMENT: u64 = 4;

/// Counts the steps and the levels of nesting that evaluating one frame takes.
#[derive(Default)]
pub(crate) struct StepCounter {
    total: u64,
    depth: u32,
}

impl StepCounter {
    pub fn total(&self) -> u64 {
        self.total
    }

    pub fn spend(&mut self, steps: u64) -> FrameResult<()> {
        self.total = self.total.saturating_add(steps);
        if self.total > limits::FRAME_STEPS {
            return Err(format!(
                "its layers, copies and path segments are past the limit of {} steps for a frame",
                limits::FRAME_STEPS
            ));
        }
        Ok(())
    }

    /// Counts one layer or shape.
    pub fn spend_on_element(&mut self) -> FrameResult<()> {
        self.spend(STEPS_PER_ELEMENT)
    }

    /// Counts one element, and evaluates its contents one level of nesting deeper.
    pub fn nested<T>(&mut self, evaluate: impl FnOnce(&mut Self) -> FrameResult<T>) -> FrameResult<T> {
        self.spend_on_element()?;
        if self.depth >= limits::NESTING {
            return Err(format!("it is nested past the limit of {} levels", limits::NESTING));
        }
        self.depth += 1;
        let result = evaluate(self);
        self.depth -= 1;
        result
    }
}
