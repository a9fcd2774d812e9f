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

/// A reader that stops early, such as `head`, is no failure.
pub fn print(text: &str) -> Outcome {
    match io::stdout().write_all(text.as_bytes()) {
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(()),
    }
}
