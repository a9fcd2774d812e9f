//! Writes a pack to a disk, so that a failure leaves an older one whole.

use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use spritekiln_core::{Error, Result};

use super::Builder;

impl Builder {
    /// Writes the pack to a file. One that is there already stays whole if that fails.
    ///
    /// # Errors
    /// As for [`to_bytes`](Self::to_bytes), or the file cannot be written.
    pub fn write(&self, path: impl AsRef<Path>) -> Result<()> {
        replace_file(path.as_ref(), &self.to_bytes()?)
    }

    /// For a build script: writes `NAME.kiln` and the [names](Self::rust_names) in it as `NAME.rs` into `OUT_DIR`. It
    /// tells Cargo which files to watch, and has it show the warnings.
    ///
    /// # Errors
    /// As for [`write`](Self::write), or `OUT_DIR` is not set.
    pub fn write_for_cargo(&self, name: &str) -> Result<()> {
        let folder = std::env::var_os("OUT_DIR").map(PathBuf::from);
        let folder = folder
            .ok_or_else(|| Error::file(name, None, "OUT_DIR is not set, so this is not a build script"))?;
        for path in self.files() {
            println!("cargo::rerun-if-changed={}", on_one_line(&path.display().to_string()));
        }
        for warning in self.warnings() {
            println!("cargo::warning={}", on_one_line(&warning.to_string()));
        }
        self.write(folder.join(format!("{name}.kiln")))?;
        replace_file(&folder.join(format!("{name}.rs")), self.rust_names().as_bytes())
    }
}

/// Cargo takes each line for an instruction, so a name in the art must not start one.
fn on_one_line(text: &str) -> String {
    text.replace(char::is_control, " ")
}

/// Writes a file. One that is there already stays whole if that fails, as on a full disk.
///
/// # Errors
/// It cannot be written.
pub fn replace_file(path: &Path, bytes: &[u8]) -> Result<()> {
    // A new file has nothing to lose, and a pipe or a device cannot be replaced.
    let written = if path.is_file() { write_beside(path, bytes) } else { std::fs::write(path, bytes) };
    written.map_err(|error| Error::file(path.display(), None, error))
}

/// Writes beside a file, and then moves over it. A link to the file stays a link.
fn write_beside(path: &Path, bytes: &[u8]) -> io::Result<()> {
    let path = path.canonicalize()?;
    // A file that may not be written must not be replaced either.
    let permissions = File::options().write(true).open(&path)?.metadata()?.permissions();
    let folder = path.parent().unwrap_or(&path);
    let mut staged = match tempfile::Builder::new().prefix(".spritekiln").tempfile_in(folder) {
        Err(error) if error.kind() == io::ErrorKind::PermissionDenied => return std::fs::write(&path, bytes),
        staged => staged?,
    };
    staged.write_all(bytes)?;
    staged.as_file().set_permissions(permissions)?;
    staged.persist(&path)?;
    Ok(())
}
