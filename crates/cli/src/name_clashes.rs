//! Lets files that use the same names share a library.

use std::path::Path;

use spritekiln::{Art, Library, Result};

/// Adds a file's art. If one of its names is taken, all of them get the file's as a prefix, with a warning.
/// Returns the art as it was added.
pub fn add_with_free_names(library: &mut Library, mut art: Art, file: &Path) -> Result<Art> {
    if library.add(art.clone()).is_ok() {
        return Ok(art);
    }
    let prefix = format!("{}/", file.file_stem().unwrap_or_default().to_string_lossy());
    art.warn(
        "the file",
        format!("an earlier file has some of its names, so all of them start with `{prefix}`"),
    );
    let prefixed = art.prefixed(&prefix);
    library.add(prefixed.clone())?;
    Ok(prefixed)
}
