//! Limits the work that a file's CSS may take.

use std::cell::Cell;

/// A step is one test of a selector, one value copied, or the like.
const BASE_STEPS: usize = 1 << 23;

/// Counts steps. Work stops early once they are spent, and the file is then refused.
pub(super) struct Budget {
    limit: usize,
    spent: Cell<usize>,
}

impl Budget {
    /// Each byte earns a step, so that a file is never refused for its length alone.
    pub fn for_text(text: &str) -> Self {
        Self { limit: BASE_STEPS + text.len(), spent: Cell::new(0) }
    }

    pub fn spend(&self, steps: usize) {
        self.spent.set(self.spent.get().saturating_add(steps));
    }

    pub fn is_spent(&self) -> bool {
        self.spent.get() > self.limit
    }

    pub fn check(&self) -> Result<(), String> {
        if self.is_spent() {
            return Err(format!("its CSS is past the limit of {} steps of work", self.limit));
        }
        Ok(())
    }
}
