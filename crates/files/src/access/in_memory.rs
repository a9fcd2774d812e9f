//! Files that are given as bytes, for programs with no disk to read.

use std::collections::BTreeMap;
use std::fmt;
use std::sync::Arc;

/// Files in memory, for a description that is loaded from bytes and names others.
///
/// ```
/// # use spritekiln_files::Files;
/// # let png: &[u8] = &[];
/// let images = Files::new().with("hero.png", png);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Files(BTreeMap<String, Arc<[u8]>>);

impl Files {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one, under the name that the description uses.
    pub fn with(mut self, name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        self.0.insert(name.into(), bytes.as_ref().into());
        self
    }

    pub(super) fn get(&self, name: &str) -> Option<&[u8]> {
        self.0.get(name).map(Arc::as_ref)
    }

    /// The names of the files, in order.
    pub(super) fn names(&self) -> Vec<String> {
        self.0.keys().cloned().collect()
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.0.keys()).finish()
    }
}
