//! Writes results to files and to the terminal.

use std::io::{self, Cursor, Write};
use std::path::Path;

use image::{ImageFormat, RgbaImage};
use spritekiln::{Error, Library};

use crate::CommandResult;

/// A file to write into a folder.
pub struct OutputFile {
    pub name: String,
    pub bytes: Vec<u8>,
}

pub fn encode_png(image: &RgbaImage) -> CommandResult<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

/// Writes all the files to a temporary folder first, so that a failure leaves those of an earlier run whole.
pub fn write_all(folder: &Path, files: &[OutputFile]) -> CommandResult {
    let folder_error = |error: io::Error| Error::file(folder.display(), None, error);
    std::fs::create_dir_all(folder).map_err(folder_error)?;
    let staging = tempfile::Builder::new().prefix(".spritekiln").tempdir_in(folder).map_err(folder_error)?;
    for OutputFile { name, bytes } in files {
        if folder.join(name).is_dir() {
            return Err(Error::file(folder.join(name).display(), None, "a folder is in the way").into());
        }
        std::fs::write(staging.path().join(name), bytes).map_err(folder_error)?;
    }
    for OutputFile { name, .. } in files {
        std::fs::rename(staging.path().join(name), folder.join(name)).map_err(folder_error)?;
    }
    Ok(())
}

/// Writes to standard output. A reader that stops early, such as `head`, is no failure.
pub fn print(text: &str) -> CommandResult {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}

pub fn print_warnings(library: &Library) {
    for warning in library.warnings() {
        eprintln!("warning: {warning}");
    }
}

/// The ending of a noun that follows this number.
pub fn plural(count: u32) -> &'static str {
    if count == 1 { "" } else { "s" }
}

/// Rounds to the nearest `1 / steps_per_unit`, which hides the digits that are only rounding error.
pub fn rounded(number: f64, steps_per_unit: f64) -> f64 {
    // Adding 0 turns -0 into 0.
    (number * steps_per_unit).round() / steps_per_unit + 0.0
}
