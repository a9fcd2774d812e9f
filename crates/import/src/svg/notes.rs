//! Collects the warnings of one file, from wherever they arise.

use std::collections::HashSet;
use std::sync::{Mutex, PoisonError};

use spritekiln_core::{Art, Error};

/// usvg's callbacks must be `Sync`, hence the lock.
pub(super) struct Notes {
    pub file: String,
    warnings: Mutex<Vec<(String, String)>>,
}

impl Notes {
    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), warnings: Mutex::default() }
    }

    pub fn warn(&self, element: impl Into<String>, cause: impl Into<String>) {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner).push((element.into(), cause.into()));
    }

    pub fn error(&self, element: Option<&str>, cause: impl std::fmt::Display) -> Error {
        Error::file(&self.file, element, cause)
    }

    /// Each warning goes in once, however often the part was met.
    pub fn add_to(&self, art: &mut Art) {
        let warnings = self.warnings.lock().unwrap_or_else(PoisonError::into_inner);
        let mut seen = HashSet::new();
        for (element, cause) in warnings.iter().filter(|warning| seen.insert(*warning)) {
            art.warn(element, cause);
        }
    }
}
