//! Lets files that use the same names share a library.

use std::path::Path;

use spritekiln::{Art, Library};
use spritekiln_core::internal::has_free_names;

/// If the library has one of the art's names, all of them get the file's as a prefix, with a warning.
pub fn with_free_names(mut art: Art, file: &Path, library: &Library) -> Art {
    if has_free_names(&art, library) {
        return art;
    }
    let prefix = format!("{}/", file.file_stem().unwrap_or_default().to_string_lossy());
    art.warn(
        "the file",
        format!("an earlier file has some of its names, so all of them start with `{prefix}`"),
    );
    art.prefixed(&prefix)
}
