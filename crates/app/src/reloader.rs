use std::fmt;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::time::{Duration, Instant};

use notify::event::{AccessKind, AccessMode};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};
use spritekiln_core::{Art, Error, Library, Result};

/// A save is several writes and renames. A file is read once they have stopped for this long.
const QUIET_TIME: Duration = Duration::from_millis(80);

type Load = Box<dyn FnMut(&Path) -> Result<Art> + Send>;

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
    changes: Receiver<(Instant, notify::Event)>,
    files: Vec<Watched>,
}

struct Watched {
    path: PathBuf,
    /// With links resolved, as events name it.
    real_path: PathBuf,
    load: Load,
    changed_at: Option<Instant>,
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
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            // Reading a file is an event too, and reloading on it would never end.
            let is_change = |event: &notify::Event| {
                !event.kind.is_access()
                    || event.kind == EventKind::Access(AccessKind::Close(AccessMode::Write))
            };
            if let Some(event) = event.ok().filter(is_change) {
                _ = sender.send((Instant::now(), event));
            }
        });
        let watcher = watcher
            .map_err(|error| Error::Platform { cause: format!("files cannot be watched: {error}") })?;
        Ok(Self { watcher, changes, files: Vec::new() })
    }

    /// Loads a file now, for you to add to the library, and again whenever it is saved.
    ///
    /// # Errors
    /// It cannot be loaded or watched.
    pub fn watch(
        &mut self,
        path: impl Into<PathBuf>,
        mut load: impl FnMut(&Path) -> Result<Art> + Send + 'static,
    ) -> Result<Art> {
        let path = path.into();
        let real_path = path.canonicalize().map_err(|error| Error::file(path.display(), None, error))?;
        // An editor that saves by renaming replaces the file, so only its folder can be watched.
        self.watcher
            .watch(real_path.parent().unwrap_or(&real_path), RecursiveMode::NonRecursive)
            .map_err(|error| Error::file(path.display(), None, error))?;
        let art = load(&path)?;
        self.files.push(Watched { path, real_path, load: Box::new(load), changed_at: None });
        Ok(art)
    }

    /// Reloads the files that were saved, and gives the path of each or the reason that it failed.
    /// A file that fails keeps its old art. It never waits.
    pub fn poll(&mut self, library: &mut Library) -> Vec<Result<PathBuf>> {
        for (time, event) in self.changes.try_iter() {
            let changed = self
                .files
                .iter_mut()
                .filter(|file| event.need_rescan() || event.paths.contains(&file.real_path));
            changed.for_each(|file| file.changed_at = Some(time));
        }
        let reload = |file: &mut Watched| {
            file.changed_at.take_if(|time| time.elapsed() >= QUIET_TIME)?;
            Some((file.load)(&file.path).and_then(|art| library.reload(art)).map(|()| file.path.clone()))
        };
        self.files.iter_mut().filter_map(reload).collect()
    }
}
