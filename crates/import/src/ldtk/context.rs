//! What every part of a project's conversion uses: its images, its limits and its warnings.

use std::collections::HashSet;

use spritekiln_core::{Error, Result, Sampling};

use super::budget::Budget;
use crate::map_images::Images;

/// A damaged project could give a warning for each of its elements, and nobody reads that many.
const MAX_WARNINGS: usize = 1000;

pub(super) struct Context<'a> {
    pub images: Images<'a>,
    pub sampling: Sampling,
    budget: Budget,
    /// The element and the cause of each warning so far.
    warned: HashSet<(String, String)>,
}

impl<'a> Context<'a> {
    pub fn new(mut images: Images<'a>, sampling: Sampling, budget: Budget) -> Self {
        images.linked_bytes = budget.linked_bytes;
        Self { images, sampling, budget, warned: HashSet::new() }
    }

    pub fn error(&self, element: &str, cause: impl std::fmt::Display) -> Error {
        Error::file(self.images.file, Some(element), cause)
    }

    /// Counts something of an element against the limits.
    pub fn count(
        &mut self,
        element: &str,
        count: impl FnOnce(&mut Budget) -> Result<(), String>,
    ) -> Result<()> {
        count(&mut self.budget).map_err(|cause| self.error(element, cause))
    }

    /// Adds a warning, once however many levels give it.
    pub fn warn(&mut self, element: &str, cause: impl Into<String>) {
        if self.warned.len() > MAX_WARNINGS {
            return;
        }
        let cause = cause.into();
        let is_new = self.warned.insert((element.to_owned(), cause.clone()));
        if self.warned.len() > MAX_WARNINGS {
            self.images
                .warnings
                .warn("project", format!("only its first {MAX_WARNINGS} warnings are listed"));
        } else if is_new {
            self.images.warnings.warn(element, cause);
        }
    }
}
