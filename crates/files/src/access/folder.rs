//! A folder that loading is confined to.

use std::path::{Path, PathBuf};

use spritekiln_vector::{Error, Result};

/// A folder of art that you do not trust, such as a mod.
///
/// Nothing outside it is read, whether a file asks by `..`, an absolute path or a symbolic link.
#[derive(Clone, Debug)]
pub struct Folder {
    /// The canonical path, so that other canonical paths can be compared with it.
    pub(super) root: PathBuf,
}

impl Folder {
    /// Confines loading to `root` and the folders in it.
    ///
    /// # Errors
    /// The folder does not exist.
    pub fn new(root: impl AsRef<Path>) -> Result<Self> {
        let root = root.as_ref();
        let root = root.canonicalize().map_err(|error| Error::file(root.display(), None, error))?;
        Ok(Self { root })
    }
}
