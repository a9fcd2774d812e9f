//! Tells a window when to read its file again.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use spritekiln::{Art, Library, Reloader, Result};

/// Watches files and loads none, since keys change how a window reads its file, and a map is not [`Art`].
pub struct Saves {
    reloader: Reloader,
    linked_files: HashSet<PathBuf>,
}

impl Saves {
    pub fn of(file: &Path) -> Result<Self> {
        let mut reloader = Reloader::new()?;
        reloader.watch(file, load_nothing)?;
        Ok(Self { reloader, linked_files: HashSet::new() })
    }

    /// Watches the files that the window's file links to as well. A missing one is left for the next call.
    pub fn watch_linked(&mut self, files: &[PathBuf]) {
        for file in files {
            if !self.linked_files.contains(file) && self.reloader.watch(file, load_nothing).is_ok() {
                self.linked_files.insert(file.clone());
            }
        }
    }

    /// Whether a file was saved since the last call.
    pub fn poll(&mut self) -> bool {
        !self.reloader.poll(&mut Library::new()).is_empty()
    }
}

fn load_nothing(_: &Path) -> Result<Art> {
    Ok(Art::new(""))
}
