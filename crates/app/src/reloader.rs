//! Watches files, and reloads their art when they are saved.

use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::task::Waker;
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use spritekiln_core::{Art, Error, Library, Result};

/// A save is several writes and renames. A file is read once they have stopped for this long.
const DEBOUNCE_TIME: Duration = Duration::from_millis(80);

type Loader = Box<dyn FnMut(&Path) -> Result<Art> + Send>;

/// Reloads art when its file is saved. It needs the `hot-reload` feature.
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
    watcher: RecommendedWatcher,
    changes: Receiver<Change>,
    files: Vec<WatchedFile>,
    /// The watcher's thread shares it.
    waker: Arc<Mutex<Option<Waker>>>,
}

/// An event of the file system, with the time at which the watcher's thread saw it.
struct Change {
    time: Instant,
    event: notify::Event,
}

struct WatchedFile {
    path: PathBuf,
    /// The path with its links resolved, which is how events name the file.
    real_path: PathBuf,
    load: Loader,
    /// The time of the last change that has not been reloaded yet.
    changed_at: Option<Instant>,
}

impl WatchedFile {
    fn is_due(&self) -> bool {
        self.changed_at.is_some_and(|time| time.elapsed() >= DEBOUNCE_TIME)
    }

    fn reload(&mut self, library: &mut Library) -> Result<PathBuf> {
        self.changed_at = None;
        let art = (self.load)(&self.path)?;
        library.reload(art)?;
        Ok(self.path.clone())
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
        let (sender, changes) = channel();
        let waker = Arc::new(Mutex::new(None::<Waker>));
        let watchers_waker = waker.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            if let Ok(event) = event
                && is_change(&event)
            {
                // Sending fails only once the reloader has been dropped.
                _ = sender.send(Change { time: Instant::now(), event });
                if let Ok(Some(waker)) = watchers_waker.lock().as_deref() {
                    waker.wake_by_ref();
                }
            }
        });
        let watcher = watcher
            .map_err(|error| Error::Platform { cause: format!("files cannot be watched: {error}") })?;
        Ok(Self { watcher, changes, files: Vec::new(), waker })
    }

    /// Loads a file now, for you to add to the library, and again whenever it is saved.
    ///
    /// # Errors
    /// The file cannot be loaded or watched.
    pub fn watch(
        &mut self,
        path: impl Into<PathBuf>,
        mut load: impl FnMut(&Path) -> Result<Art> + Send + 'static,
    ) -> Result<Art> {
        let path = path.into();
        let real_path = path.canonicalize().map_err(|error| Error::file(path.display(), None, error))?;
        // An editor that saves by renaming replaces the file, so only its folder can be watched.
        let folder = real_path.parent().unwrap_or(&real_path);
        self.watcher
            .watch(folder, RecursiveMode::NonRecursive)
            .map_err(|error| Error::file(path.display(), None, error))?;
        let art = load(&path)?;
        self.files.push(WatchedFile { path, real_path, load: Box::new(load), changed_at: None });
        Ok(art)
    }

    /// Reloads the files that were saved, and gives the path of each or the reason that it failed.
    /// A file that fails keeps its old art. This call never waits.
    pub fn poll(&mut self, library: &mut Library) -> Vec<Result<PathBuf>> {
        for Change { time, event } in self.changes.try_iter() {
            for file in &mut self.files {
                if event.need_rescan() || event.paths.contains(&file.real_path) {
                    file.changed_at = Some(time);
                }
            }
        }
        let mut results = Vec::new();
        for file in &mut self.files {
            if file.is_due() {
                results.push(file.reload(library));
            }
        }
        results
    }

    /// Wakes this whenever a file in a watched folder changes, for a loop that sleeps.
    pub fn set_waker(&mut self, waker: Waker) {
        if let Ok(mut shared) = self.waker.lock() {
            *shared = Some(waker);
        }
    }

    /// How long it is until [`poll`](Self::poll) reloads a file that it has seen change. It waits for a save to end.
    pub fn time_to_reload(&self) -> Option<Duration> {
        let changes = self.files.iter().filter_map(|file| file.changed_at);
        changes.map(|time| DEBOUNCE_TIME.saturating_sub(time.elapsed())).min()
    }
}

/// Reading a file is an event too, and reloading on it would never end.
fn is_change(event: &notify::Event) -> bool {
    !event.kind.is_access() || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
}
