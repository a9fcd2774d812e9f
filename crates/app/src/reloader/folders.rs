//! Watches folders, also while they are deleted and made again.
//!
//! An editor that saves by renaming replaces the file, so a file is watched through its folder.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::sync::mpsc::{Receiver, channel};
use std::sync::{Arc, Mutex};
use std::task::Waker;
use std::time::Instant;

use notify::event::{AccessKind, AccessMode, ModifyKind};
use notify::{EventKind, RecommendedWatcher, RecursiveMode, Watcher};

/// An event of the file system, with the time at which the watcher's thread saw it.
pub(super) struct Change {
    pub time: Instant,
    event: notify::Event,
}

impl Change {
    /// Whether the file at a [real path](real_path) may differ now.
    pub fn affects(&self, file: &Path) -> bool {
        self.event.paths.iter().any(|path| path == file) || self.replaces(file)
    }

    /// Whether this made, deleted or renamed `path` or a folder above it.
    fn replaces(&self, path: &Path) -> bool {
        let changes_names = matches!(
            self.event.kind,
            EventKind::Create(_) | EventKind::Remove(_) | EventKind::Modify(ModifyKind::Name(_))
        );
        let is_above = self.event.paths.iter().any(|changed| path.starts_with(changed));
        self.event.need_rescan() || (changes_names && is_above)
    }

    /// Whether this happened in a folder or to it.
    pub fn concerns(&self, folder: &Path) -> bool {
        self.event.paths.iter().any(|path| path.parent() == Some(folder)) || self.replaces(folder)
    }

    /// Reading a file is an event too, and reloading on it would never end.
    fn is_read(&self) -> bool {
        let kind = self.event.kind;
        kind.is_access() && kind != EventKind::Access(AccessKind::Close(AccessMode::Write))
    }
}

/// What the watcher's thread needs to know.
#[derive(Default)]
struct Interest {
    folders: BTreeSet<PathBuf>,
    waker: Option<Waker>,
}

pub(super) struct FolderWatcher {
    watcher: RecommendedWatcher,
    changes: Receiver<Change>,
    interest: Arc<Mutex<Interest>>,
    /// The folders that the system watches for us.
    watched: BTreeSet<PathBuf>,
}

impl FolderWatcher {
    pub fn new() -> notify::Result<Self> {
        let (sender, changes) = channel();
        let interest = Arc::new(Mutex::new(Interest::default()));
        let threads_interest = interest.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let (Ok(event), Ok(interest)) = (event, threads_interest.lock()) else { return };
            let change = Change { time: Instant::now(), event };
            if change.is_read() || !interest.folders.iter().any(|folder| change.concerns(folder)) {
                return;
            }
            // Sending fails only once the reloader has been dropped.
            _ = sender.send(change);
            let waker = interest.waker.clone();
            drop(interest);
            if let Some(waker) = waker {
                waker.wake();
            }
        })?;
        Ok(Self { watcher, changes, interest, watched: BTreeSet::new() })
    }

    pub fn set_waker(&mut self, waker: Waker) {
        if let Ok(mut interest) = self.interest.lock() {
            interest.waker = Some(waker);
        }
    }

    /// Watches the folder of the file at a [real path](real_path). Neither has to exist yet.
    pub fn watch_folder_of(&mut self, file: &Path) -> notify::Result<()> {
        let folder = file.parent().unwrap_or(file);
        if let Ok(mut interest) = self.interest.lock() {
            interest.folders.insert(folder.to_owned());
        }
        self.watch_nearest(folder)
    }

    /// The changes since the last call.
    pub fn take_changes(&mut self) -> Vec<Change> {
        let changes: Vec<Change> = self.changes.try_iter().collect();
        if changes.is_empty() {
            return changes;
        }
        // A watch follows the folder that it was set on, and not a new one of the same name.
        for folder in self.watched.clone() {
            if changes.iter().any(|change| change.replaces(&folder)) {
                // The system has already dropped the watch of a deleted folder.
                _ = self.watcher.unwatch(&folder);
                self.watched.remove(&folder);
            }
        }
        let folders = self.interest.lock().map(|interest| interest.folders.clone()).unwrap_or_default();
        for folder in folders {
            // A folder that goes again just now sends another change, which brings us back here.
            _ = self.watch_nearest(&folder);
        }
        changes
    }

    /// Watches `folder`, or the nearest that exists above it, and the parent of that.
    fn watch_nearest(&mut self, folder: &Path) -> notify::Result<()> {
        let nearest = nearest_existing(folder);
        // On Windows only its parent tells that a folder is gone. A parent that is closed to us is no error.
        if let Some(parent) = nearest.parent() {
            _ = self.watch_once(parent);
        }
        self.watch_once(nearest)?;
        // A folder that was made before the watch began has sent no event.
        if nearest_existing(folder) != nearest {
            return self.watch_nearest(folder);
        }
        Ok(())
    }

    fn watch_once(&mut self, folder: &Path) -> notify::Result<()> {
        if !self.watched.contains(folder) {
            self.watcher.watch(folder, RecursiveMode::NonRecursive)?;
            self.watched.insert(folder.to_owned());
        }
        Ok(())
    }
}

fn nearest_existing(folder: &Path) -> &Path {
    folder.ancestors().find(|ancestor| ancestor.is_dir()).unwrap_or(folder)
}

/// A path as events give it: absolute, and with links resolved in as much of it as exists.
pub(super) fn real_path(path: &Path) -> Option<PathBuf> {
    let path = std::path::absolute(path).ok()?;
    path.ancestors().find_map(|ancestor| {
        let mut real = ancestor.canonicalize().ok()?;
        real.extend(path.strip_prefix(ancestor).ok()?);
        Some(real)
    })
}
