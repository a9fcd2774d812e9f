//! Where files come from, and which others they may link to.

use std::borrow::Cow;
use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use spritekiln_vector::{Error, Result};

use crate::limits;

/// A folder of art that you do not trust, such as a mod.
///
/// Nothing outside it is read, whether a file asks by `..`, an absolute path or a symbolic link.
#[derive(Clone, Debug)]
pub struct Folder {
    root: PathBuf,
}

impl Folder {
    /// Confines loading to `root` and the folders in it.
    ///
    /// # Errors
    /// The folder does not exist.
    pub fn new(root: impl AsRef<Path>) -> Result<Self> {
        let root = root.as_ref();
        Ok(Self { root: root.canonicalize().map_err(|error| Error::file(root.display(), None, error))? })
    }
}

/// Files in memory, for a description that is loaded from bytes and names others.
///
/// ```
/// # use spritekiln_files::Files;
/// # let png: &[u8] = &[];
/// let images = Files::new().with("hero.png", png);
/// ```
#[derive(Clone, Default)]
#[must_use]
pub struct Files(BTreeMap<String, Arc<[u8]>>);

impl Files {
    /// No files.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds one, under the name that the description uses.
    pub fn with(mut self, name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        self.0.insert(name.into(), bytes.as_ref().into());
        self
    }
}

impl fmt::Debug for Files {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.0.keys()).finish()
    }
}

/// A file for a reader.
pub struct Source<'a> {
    /// What messages call it.
    pub file: String,
    pub bytes: Cow<'a, [u8]>,
    pub links: Links,
}

impl<'a> Source<'a> {
    pub fn of(file: &str, bytes: &'a [u8], links: Links) -> Result<Self> {
        check_size(bytes, limits::FILE_BYTES, "it is").map_err(|error| Error::file(file, None, error))?;
        Ok(Self { file: file.to_owned(), bytes: bytes.into(), links })
    }
}

/// What a file may read. The default is nothing.
#[derive(Clone, Debug, Default)]
pub struct Links {
    base: Option<PathBuf>,
    fence: Option<PathBuf>,
    files: Files,
}

impl Links {
    /// Only what is inside a folder.
    pub fn confined(folder: &Folder) -> Self {
        Self { base: Some(folder.root.clone()), fence: Some(folder.root.clone()), files: Files::new() }
    }

    /// Only these files, and nothing on a disk.
    pub fn in_memory(files: &Files) -> Self {
        Self { files: files.clone(), ..Self::default() }
    }

    pub fn anywhere() -> Self {
        Self { base: Some(PathBuf::new()), ..Self::default() }
    }

    pub fn is_unconfined(&self) -> bool {
        self.base.is_some() && self.fence.is_none()
    }

    pub fn is_in_memory(&self) -> bool {
        self.base.is_none()
    }

    /// The names of the files beside this one, in order.
    pub fn neighbours(&self) -> Vec<String> {
        let Some(base) = &self.base else { return self.files.0.keys().cloned().collect() };
        let entries = Path::new(".").join(base).read_dir().into_iter().flatten().flatten();
        let mut names: Vec<String> =
            entries.filter_map(|entry| entry.file_name().into_string().ok()).collect();
        names.sort_unstable();
        names
    }

    /// Reads a file, and gives the links as they are seen from it.
    pub fn open(&self, path: &Path) -> io::Result<(Vec<u8>, Self)> {
        let refuse = |cause: &str| Err(io::Error::other(cause));
        if let Some(bytes) = path.to_str().and_then(|name| self.files.0.get(name)) {
            return Ok((bytes.to_vec(), self.clone()));
        }
        let Some(base) = &self.base else { return refuse("art that is loaded from bytes reads no files") };
        let mut path = base.join(path);
        let beside = Self { base: path.parent().map(Path::to_owned), ..self.clone() };
        if let Some(fence) = &self.fence {
            // One answer for both, so that a mod cannot learn which files exist outside.
            match path.canonicalize() {
                Ok(real) if real.starts_with(fence) => path = real,
                _ => return refuse("there is no such file inside the folder that loading is confined to"),
            }
        }
        // Opening a pipe or reading a device can block for ever.
        if !path.metadata()?.is_file() {
            return refuse("it is not a plain file");
        }
        Ok((read_at_most(File::open(path)?, limits::FILE_BYTES, "it is")?, beside))
    }

    /// Reads a file that is called by its path, unless it is given a name.
    pub fn source(&self, path: &Path, name: Option<&str>) -> Result<Source<'static>> {
        let file = name.map_or_else(|| path.display().to_string(), str::to_owned);
        let (bytes, links) = self.open(path).map_err(|error| Error::file(&file, None, error))?;
        Ok(Source { file, bytes: bytes.into(), links })
    }

    /// Reads what a URL in a file points to.
    pub fn follow(&self, url: &str) -> io::Result<Vec<u8>> {
        let url = url.trim().replace('\\', "/");
        let path = url.strip_prefix("file://").unwrap_or(&url);
        if path.contains("://") || path.starts_with("//") {
            return Err(io::Error::other("nothing is fetched from a network"));
        }
        // A Windows drive comes after a slash: `file:///C:/art`.
        let path = path.strip_prefix('/').filter(|rest| rest.get(1..2) == Some(":")).unwrap_or(path);
        let path = percent_encoding::percent_decode_str(path).decode_utf8_lossy();
        Ok(self.open(Path::new(&*path))?.0)
    }
}

/// `subject` starts the message of a refusal.
pub fn read_at_most(reader: impl Read, limit: u64, subject: &str) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes)?;
    check_size(&bytes, limit, subject)?;
    Ok(bytes)
}

pub fn check_size(bytes: &[u8], limit: u64, subject: &str) -> io::Result<()> {
    if bytes.len() as u64 > limit {
        return Err(io::Error::other(format!("{subject} past the size limit of {} MiB", limit >> 20)));
    }
    Ok(())
}

/// UTF-8, or what a byte order mark says.
pub fn text(bytes: &[u8]) -> io::Result<Cow<'_, str>> {
    match encoding_rs::UTF_8.decode(bytes) {
        (text, _, false) => Ok(text),
        (_, encoding, true) => {
            Err(io::Error::other(format!("it is not valid {} text; save it as UTF-8", encoding.name())))
        }
    }
}
