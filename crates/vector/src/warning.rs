//! Reports of what a reader left out of a file.

use std::fmt;

/// Something in a file that was left out or guessed at. The rest of the file still loads.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Warning {
    /// The file's path, or the name given to its bytes.
    pub file: String,
    /// The part concerned.
    pub element: String,
    /// What is wrong, and what was done instead.
    pub cause: String,
}

impl fmt::Display for Warning {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}: {}", self.file, self.element, self.cause)
    }
}

/// Makes a [`Warning`], which only Spritekiln's own crates may do.
pub trait WarningExt {
    /// A warning about one element of a file.
    fn new(file: impl Into<String>, element: impl Into<String>, cause: impl Into<String>) -> Self;
}

#[doc(hidden)]
impl WarningExt for Warning {
    fn new(file: impl Into<String>, element: impl Into<String>, cause: impl Into<String>) -> Self {
        Self { file: file.into(), element: element.into(), cause: cause.into() }
    }
}
