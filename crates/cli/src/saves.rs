//! Tells a window, or `pack --watch`, when to read its files again.

use std::collections::HashSet;
use std::path::{Path, PathBuf};

use spritekiln::{Art, Library, Reloader, Result};

/// Watches files and loads none, since keys change how a window reads its file, and a map is not [`Art`].
pub struct Saves {
    reloader: Reloader,
    files: HashSet<PathBuf>,
}

impl Saves {
    pub fn new() -> Result<Self> {
        Ok(Self { reloader: Reloader::new()?, files: HashSet::new() })
    }

    pub fn of(file: &Path) -> Result<Self> {
        let mut saves = Self::new()?;
        saves.watch(file)?;
        Ok(saves)
    }

    pub fn watch(&mut self, file: &Path) -> Result<()> {
        if !self.files.contains(file) {
            self.reloader.watch(file, load_nothing)?;
            self.files.insert(file.to_owned());
        }
        Ok(())
    }

    /// Watches the files that those link to as well. A missing one is left for the next call.
    pub fn watch_linked(&mut self, files: &[PathBuf]) {
        for file in files {
            _ = self.watch(file);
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
