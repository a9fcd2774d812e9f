//! Writes results to files and to the terminal.

use std::io::{self, Cursor, Write};
use std::path::Path;

use image::{ImageFormat, RgbaImage};
use spritekiln::Error;

use crate::Outcome;

pub fn png(image: &RgbaImage) -> Outcome<Vec<u8>> {
    let mut bytes = Cursor::new(Vec::new());
    image.write_to(&mut bytes, ImageFormat::Png)?;
    Ok(bytes.into_inner())
}

pub fn write(path: &Path, bytes: &[u8]) -> Outcome {
    Ok(std::fs::write(path, bytes).map_err(|error| Error::file(path.display(), None, error))?)
}

/// Writes all the files beside their places first, so that a failure leaves earlier ones whole.
pub fn write_all(folder: &Path, files: &[(String, Vec<u8>)]) -> Outcome {
    let failure = |error: io::Error| Error::file(folder.display(), None, error);
    std::fs::create_dir_all(folder).map_err(failure)?;
    let staging = tempfile::Builder::new().prefix(".spritekiln").tempdir_in(folder).map_err(failure)?;
    for (name, bytes) in files {
        if folder.join(name).is_dir() {
            return Err(Error::file(folder.join(name).display(), None, "a folder is in the way").into());
        }
        std::fs::write(staging.path().join(name), bytes).map_err(failure)?;
    }
    for (name, _) in files {
        std::fs::rename(staging.path().join(name), folder.join(name)).map_err(failure)?;
    }
    Ok(())
}

/// A reader that stops early, such as `head`, is no failure.
pub fn print(text: &str) -> Outcome {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
