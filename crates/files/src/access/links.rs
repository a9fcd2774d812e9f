//! Decides which files a file may read, and reads them.

use std::collections::BTreeSet;
use std::fs::File;
use std::io;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex};

use spritekiln_vector::{Error, Result};

use super::bytes::read_at_most;
use super::source::Source;
use crate::{Files, Folder, limits};

/// What a file may read. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Links {
    /// The folder that relative paths start from. Without one, nothing is read from a disk.
    base: Option<PathBuf>,
    /// The canonical path of the folder that no read may leave, if there is one.
    confined_to: Option<PathBuf>,
    /// Files in memory, which are tried before the disk.
    files: Files,
    /// The paths that were looked for on a disk, through these links and those that came from them.
    sought: Arc<Mutex<BTreeSet<PathBuf>>>,
    /// The part of `sought` that was there before the file's reader began, such as the file's own path.
    sought_before: BTreeSet<PathBuf>,
}

impl Links {
    /// Only what is inside a folder.
    pub fn confined(folder: &Folder) -> Self {
        Self { base: Some(folder.root.clone()), confined_to: Some(folder.root.clone()), ..Self::default() }
    }

    /// Only these files, and nothing on a disk.
    pub fn in_memory(files: &Files) -> Self {
        Self { files: files.clone(), ..Self::default() }
    }

    /// Any file on a disk, with relative paths starting from the working directory.
    pub fn anywhere() -> Self {
        Self { base: Some(PathBuf::new()), ..Self::default() }
    }

    /// Whether any file on a disk may be read.
    pub fn is_unconfined(&self) -> bool {
        self.base.is_some() && self.confined_to.is_none()
    }

    /// Whether no file on a disk may be read.
    pub fn is_in_memory(&self) -> bool {
        self.base.is_none()
    }

    /// The names of the files beside this one, in order.
    pub fn neighbours(&self) -> Vec<String> {
        let Some(base) = &self.base else { return self.files.names() };
        // An empty base stands for the working directory, which `read_dir` knows only as ".".
        let Ok(entries) = Path::new(".").join(base).read_dir() else { return Vec::new() };
        let mut names: Vec<String> =
            entries.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_unstable();
        names
    }

    /// Reads a file, and gives the links as they are seen from it.
    pub fn open(&self, path: &Path) -> io::Result<(Vec<u8>, Self)> {
        if let Some(bytes) = path.to_str().and_then(|name| self.files.get(name)) {
            return Ok((bytes.to_vec(), self.clone()));
        }
        let Some(base) = &self.base else {
            return Err(io::Error::other("art that is loaded from bytes reads no files"));
        };
        let mut path = base.join(path);
        let links = Self { base: path.parent().map(Path::to_owned), ..self.clone() };
        if let Some(root) = &self.confined_to {
            path = resolve_inside(root, &path)?;
        }
        if let Ok(mut sought) = self.sought.lock() {
            sought.insert(path.clone());
        }
        // Opening a pipe or reading a device can block for ever.
        if !path.metadata()?.is_file() {
            return Err(io::Error::other("it is not a plain file"));
        }
        let bytes = read_at_most(File::open(path)?, limits::FILE_BYTES, "it is")?;
        Ok((bytes, links))
    }

    /// The other files that the reader of a [source](Self::source) has looked for on a disk, found or not. None
    /// lies outside a confining folder.
    pub fn linked_paths(&self) -> Vec<PathBuf> {
        self.sought_paths().difference(&self.sought_before).cloned().collect()
    }

    fn sought_paths(&self) -> BTreeSet<PathBuf> {
        self.sought.lock().map(|sought| sought.clone()).unwrap_or_default()
    }

    /// Reads a file for a reader. Messages call it `name`, or else by its path.
    pub fn source(&self, path: &Path, name: Option<&str>) -> Result<Source<'static>> {
        let file = match name {
            Some(name) => name.to_owned(),
            None => path.display().to_string(),
        };
        let (bytes, links) = self.open(path).map_err(|error| Error::file(&file, None, error))?;
        let links = Self { sought_before: self.sought_paths(), ..links };
        Ok(Source { file, bytes: bytes.into(), links })
    }

    /// Reads what a URL in a file points to.
    pub fn follow(&self, url: &str) -> io::Result<Vec<u8>> {
        let url = url.trim().replace('\\', "/");
        let path = url.strip_prefix("file://").unwrap_or(&url);
        if path.contains("://") || path.starts_with("//") {
            return Err(io::Error::other("nothing is fetched from a network"));
        }
        let path = percent_encoding::percent_decode_str(strip_slash_before_drive(path)).decode_utf8_lossy();
        let (bytes, _) = self.open(Path::new(&*path))?;
        Ok(bytes)
    }
}

/// The canonical form of a path, if that lies inside `root`.
fn resolve_inside(root: &Path, path: &Path) -> io::Result<PathBuf> {
    match path.canonicalize() {
        Ok(canonical) if canonical.starts_with(root) => Ok(canonical),
        // A missing file and one outside get the same error, so that a mod cannot learn which files exist.
        _ => Err(io::Error::other("there is no such file inside the folder that loading is confined to")),
    }
}

/// A URL puts a slash before a Windows drive, as in `file:///C:/art`, and a path must not have it.
fn strip_slash_before_drive(path: &str) -> &str {
    match path.strip_prefix('/') {
        Some(rest) if rest.get(1..2) == Some(":") => rest,
        _ => path,
    }
}
