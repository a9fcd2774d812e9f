//! Reads art from a disk, and notes which other files went into it.

use std::path::Path;

use spritekiln_core::{Art, Result};
use spritekiln_files::internal::{Links, Source};

/// Has `read` read the file at `path`, which messages call `name` or else by its path.
pub(crate) fn load_art(
    links: &Links,
    path: &Path,
    name: Option<&str>,
    read: impl FnOnce(Source<'_>) -> Result<Art>,
) -> Result<Art> {
    let source = links.source(path, name)?;
    let own_links = source.links.clone();
    let mut art = read(source)?;
    for linked in own_links.linked_paths() {
        art.link_file(linked);
    }
    Ok(art)
}
