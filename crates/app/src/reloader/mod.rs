//! Watches files, and reloads their art when they are saved.

mod folders;

use std::fmt;
use std::path::{Path, PathBuf};
use std::task::Waker;
use std::time::{Duration, Instant};

use spritekiln_core::{Art, Error, Library, Result};

use self::folders::{Change, FolderWatcher, real_path};

/// A save is several writes and renames. A file is read once they have stopped for this long.
const DEBOUNCE_TIME: Duration = Duration::from_millis(80);

type Loader = Box<dyn FnMut(&Path) -> Result<Art> + Send>;

/// Reloads art when its file, or one that it [links to](Art::linked_files), is saved. It needs the `hot-reload` feature.
///
/// ```no_run
/// # use spritekiln::{Reloader, prelude::*};
/// # let mut library = Library::new();
/// let mut reloader = Reloader::new()?;
/// library.add(reloader.watch("art/hero.svg", |path| svg::load(path))?)?;
///
/// // Each frame:
/// for error in reloader.poll(&mut library).into_iter().filter_map(Result::err) {
///     eprintln!("{error}");
/// }
/// # Ok::<(), spritekiln::Error>(())
/// ```
pub struct Reloader {
    folders: FolderWatcher,
    files: Vec<WatchedFile>,
}

struct WatchedFile {
    path: PathBuf,
    /// The file and then those that it links to, as events name them.
    real_paths: Vec<PathBuf>,
    load: Loader,
    /// The time of the last change that has not been reloaded yet.
    changed_at: Option<Instant>,
    /// Whether one of `real_paths` has changed since the last load.
    is_saved: bool,
    has_failed: bool,
}

impl WatchedFile {
    fn note(&mut self, change: &Change) {
        let is_saved = self.real_paths.iter().any(|path| change.affects(path));
        // A load that fails tells no links, so what it lacked may be any file nearby.
        let mut folders = self.real_paths.iter().filter_map(|path| path.parent());
        let may_be_mended = self.has_failed && folders.any(|folder| change.concerns(folder));
        self.is_saved |= is_saved;
        if is_saved || may_be_mended {
            self.changed_at = Some(change.time);
        }
    }

    fn is_due(&self) -> bool {
        self.changed_at.is_some_and(|time| time.elapsed() >= DEBOUNCE_TIME)
    }

    /// Loads the file, and watches those that it links to now.
    fn load(&mut self, folders: &mut FolderWatcher) -> Result<Art> {
        let art = (self.load)(&self.path)?;
        self.real_paths.truncate(1);
        for linked in art.linked_files().iter().filter_map(|path| real_path(path)) {
            // A link into a folder that is closed to us has already given its warning.
            _ = folders.watch_folder_of(&linked);
            self.real_paths.push(linked);
        }
        Ok(art)
    }

    /// Gives nothing if a file that was not saved fails again, since that error is known.
    fn reload(&mut self, folders: &mut FolderWatcher, library: &mut Library) -> Option<Result<PathBuf>> {
        let was_saved = self.is_saved;
        self.is_saved = false;
        self.changed_at = None;
        let result = self.load(folders).and_then(|art| library.reload(art));
        self.has_failed = result.is_err();
        if self.has_failed && !was_saved {
            return None;
        }
        Some(result.map(|_| self.path.clone()))
    }
}

impl fmt::Debug for Reloader {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_list().entries(self.files.iter().map(|file| &file.path)).finish()
    }
}

impl Reloader {
    /// A reloader with no files.
    ///
    /// # Errors
    /// The system cannot watch files.
    pub fn new() -> Result<Self> {
        let folders = FolderWatcher::new()
            .map_err(|error| Error::Platform { cause: format!("files cannot be watched: {error}") })?;
        Ok(Self { folders, files: Vec::new() })
    }

    /// Loads a file now, for you to add to the library, and again whenever it is saved.
    ///
    /// # Errors
    /// The file cannot be loaded or watched.
    pub fn watch(
        &mut self,
        path: impl Into<PathBuf>,
        load: impl FnMut(&Path) -> Result<Art> + Send + 'static,
    ) -> Result<Art> {
        let path = path.into();
        let real_path = path.canonicalize().map_err(|error| Error::file(path.display(), None, error))?;
        self.folders.watch_folder_of(&real_path).map_err(|error| Error::file(path.display(), None, error))?;
        let mut file = WatchedFile {
            path,
            real_paths: vec![real_path],
            load: Box::new(load),
            changed_at: None,
            is_saved: false,
            has_failed: false,
        };
        let art = file.load(&mut self.folders)?;
        self.files.push(file);
        Ok(art)
    }

    /// Reloads the files that were saved, and gives the path of each or the reason that it failed.
    /// A file that fails keeps its old art. This call never waits.
    pub fn poll(&mut self, library: &mut Library) -> Vec<Result<PathBuf>> {
        for change in self.folders.take_changes() {
            for file in &mut self.files {
                file.note(&change);
            }
        }
        let mut results = Vec::new();
        for file in &mut self.files {
            if file.is_due() {
                results.extend(file.reload(&mut self.folders, library));
            }
        }
        results
    }

    /// Wakes this whenever a file in a watched folder changes, for a loop that sleeps.
    pub fn set_waker(&mut self, waker: Waker) {
        self.folders.set_waker(waker);
    }

    /// How long it is until [`poll`](Self::poll) reloads a file that it has seen change. It waits for a save to end.
    pub fn time_to_reload(&self) -> Option<Duration> {
        let changes = self.files.iter().filter_map(|file| file.changed_at);
        changes.map(|time| DEBOUNCE_TIME.saturating_sub(time.elapsed())).min()
    }
}
