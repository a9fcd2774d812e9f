//! A file that the user has dropped on the window.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spritekiln_core::{Error, Result};

/// A file that the user has dropped on the window.
///
/// ```
/// # use spritekiln::{app::*, prelude::*};
/// fn open(file: &DroppedFile) -> spritekiln::Result<spritekiln::Art> {
///     svg::Options::new().file_name(file.name()).parse(file.read()?)
/// }
/// ```
#[derive(Clone, PartialEq)]
pub struct DroppedFile {
    name: String,
    source: Source,
}

#[derive(Clone, PartialEq)]
enum Source {
    Path(PathBuf),
    /// A browser gives a file's bytes, or the reason that it has none, and no path.
    Read(std::result::Result<Arc<[u8]>, String>),
}

impl DroppedFile {
    /// The file's name, with its extension and without its folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Where the file is. A browser does not tell.
    pub fn path(&self) -> Option<&Path> {
        match &self.source {
            Source::Path(path) => Some(path),
            Source::Read(_) => None,
        }
    }

    /// The file's content, on any platform.
    ///
    /// # Errors
    /// The file cannot be read, is a folder or a device, or has more than 256 MiB.
    pub fn read(&self) -> Result<Vec<u8>> {
        let bytes = match &self.source {
            Source::Path(path) => read_plain_file(path),
            Source::Read(Ok(bytes)) => Ok(bytes.to_vec()),
            Source::Read(Err(cause)) => Err(cause.clone()),
        };
        bytes.map_err(|cause| Error::file(&self.name, None, cause))
    }

    pub(crate) fn at(path: PathBuf) -> Self {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        Self { name, source: Source::Path(path) }
    }

    pub(crate) fn in_memory(name: String, bytes: std::result::Result<Arc<[u8]>, String>) -> Self {
        Self { name, source: Source::Read(bytes) }
    }

    /// Refuses a file that would fill the memory, as a video that is dropped by mistake would.
    pub(crate) fn check_size(bytes: u64) -> std::result::Result<(), String> {
        const MAX_MIB: u64 = 256;
        if bytes > MAX_MIB << 20 {
            return Err(format!("it has {bytes} bytes, and a dropped file may have {MAX_MIB} MiB"));
        }
        Ok(())
    }
}

fn read_plain_file(path: &Path) -> std::result::Result<Vec<u8>, String> {
    let metadata = path.metadata().map_err(|error| error.to_string())?;
    // Reading a pipe or a device might never end.
    if !metadata.is_file() {
        return Err("it is not a plain file".to_owned());
    }
    DroppedFile::check_size(metadata.len())?;
    std::fs::read(path).map_err(|error| error.to_string())
}

impl fmt::Debug for DroppedFile {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("DroppedFile").field(&self.name).finish()
    }
}
