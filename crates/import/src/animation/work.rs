//! Bounds the work of one frame, since a small file can describe an endless one.

use spritekiln_core::internal::{Node, NodeError};
use spritekiln_files::limits;

/// The error is a cause. The caller knows the file and the frame.
pub(crate) type Outcome<T> = Result<T, String>;

/// What a layer or a shape counts as, where a path segment is one step.
const STEPS_PER_PART: u64 = 4;

pub(crate) struct Work {
    steps: u64,
    depth: u32,
}

impl Work {
    pub fn new() -> Self {
        Self::of(0)
    }

    pub fn of(steps: u64) -> Self {
        Self { steps, depth: 0 }
    }

    pub fn steps(&self) -> u64 {
        self.steps
    }

    pub fn spend(&mut self, steps: u64) -> Outcome<()> {
        self.steps = self.steps.saturating_add(steps);
        if self.steps > limits::FRAME_STEPS {
            return Err(format!(
                "its layers, copies and path segments are past the limit of {} steps for a frame",
                limits::FRAME_STEPS
            ));
        }
        Ok(())
    }

    pub fn part(&mut self) -> Outcome<()> {
        self.spend(STEPS_PER_PART)
    }

    /// Goes one level down.
    pub fn inside<T>(&mut self, run: impl FnOnce(&mut Self) -> Outcome<T>) -> Outcome<T> {
        self.part()?;
        if self.depth >= limits::NESTING {
            return Err(format!("it is nested past the limit of {} levels", limits::NESTING));
        }
        self.depth += 1;
        let outcome = run(self);
        self.depth -= 1;
        outcome
    }
}

pub(crate) fn checked(node: Result<Node, NodeError>) -> Outcome<Node> {
    node.map_err(|fault| fault.to_string())
}
