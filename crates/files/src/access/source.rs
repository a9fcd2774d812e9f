//! A file as it is handed to a reader.

use std::borrow::Cow;

use spritekiln_vector::{Error, Result};

use super::bytes::check_size;
use super::links::Links;
use crate::limits;

/// A file for a reader.
pub struct Source<'a> {
    /// What messages call the file.
    pub file: String,
    /// The file's content.
    pub bytes: Cow<'a, [u8]>,
    /// The other files that this one may read.
    pub links: Links,
}

impl<'a> Source<'a> {
    /// A file that is already in memory.
    ///
    /// # Errors
    /// It is past [`limits::FILE_BYTES`].
    pub fn of(file: &str, bytes: &'a [u8], links: Links) -> Result<Self> {
        check_size(bytes, limits::FILE_BYTES, "it is").map_err(|error| Error::file(file, None, error))?;
        Ok(Self { file: file.to_owned(), bytes: bytes.into(), links })
    }
}
