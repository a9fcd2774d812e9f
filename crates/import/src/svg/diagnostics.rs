//! Collects the warnings of one file, and makes errors that name that file.

use std::collections::HashSet;
use std::fmt::Display;
use std::sync::{Mutex, MutexGuard, PoisonError};

use spritekiln_core::{Art, Error};

pub(super) struct Diagnostics {
    pub file: String,
    /// usvg's callbacks must be `Sync`, hence the lock.
    warnings: Mutex<Vec<Warning>>,
}

#[derive(PartialEq, Eq, Hash)]
struct Warning {
    element: String,
    cause: String,
}

impl Diagnostics {
    pub fn new(file: &str) -> Self {
        Self { file: file.to_owned(), warnings: Mutex::default() }
    }

    pub fn warn(&self, element: impl Into<String>, cause: impl Into<String>) {
        self.warnings().push(Warning { element: element.into(), cause: cause.into() });
    }

    pub fn error(&self, element: Option<&str>, cause: impl Display) -> Error {
        Error::file(&self.file, element, cause)
    }

    /// Adds each warning once. A file may be parsed several times, so the same warning can arise again.
    pub fn add_warnings_to(&self, art: &mut Art) {
        let warnings = self.warnings();
        let mut seen = HashSet::new();
        for warning in warnings.iter() {
            let is_new = seen.insert(warning);
            if is_new {
                art.warn(&warning.element, &warning.cause);
            }
        }
    }

    fn warnings(&self) -> MutexGuard<'_, Vec<Warning>> {
        self.warnings.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
