//! Gets a file's bytes while the game goes on: from a disk on a thread, or in a browser from the page's server.

#[cfg(not(target_family = "wasm"))]
mod disk;
#[cfg(target_family = "wasm")]
mod http;
mod transfer;

use std::fmt;
use std::sync::Arc;

use spritekiln_core::{Error, Result};

#[cfg(not(target_family = "wasm"))]
use self::disk::Reader;
#[cfg(target_family = "wasm")]
use self::http::Reader;
use self::transfer::Transfer;
use crate::Frame;

/// A file that is on its way. [`Frame::fetch`] starts it, and dropping this cancels it.
///
/// ```no_run
/// # use spritekiln::prelude::*;
/// let mut fetch = None;
/// App::new("Game", [800.0, 600.0]).run(Library::new(), move |frame| {
///     let fetch = fetch.get_or_insert_with(|| frame.fetch("levels/forest.svg"));
///     if let Some(bytes) = fetch.take() {
///         let added = bytes.and_then(svg::parse).and_then(|art| frame.library_mut().add(art));
///         if let Err(error) = added {
///             frame.fail(error);
///         }
///     }
/// })?;
/// # Ok::<(), spritekiln::Error>(())
/// ```
#[must_use = "dropping a fetch cancels it"]
pub struct Fetch {
    path: String,
    transfer: Arc<Transfer>,
    _reader: Reader,
}

impl Frame {
    /// Starts to read a file, and returns at once. On a desktop, `path` starts from the working directory. In a browser
    /// it is a URL, which starts from the page's.
    ///
    /// An app that draws [on demand](crate::App::on_demand) gets a frame whenever more of the file has come.
    pub fn fetch(&self, path: impl Into<String>) -> Fetch {
        let path = path.into();
        let transfer = Arc::new(Transfer::new(self.waker()));
        let reader = Reader::start(path.clone(), transfer.clone());
        Fetch { path, transfer, _reader: reader }
    }
}

impl Fetch {
    /// How many bytes have come.
    pub fn received_bytes(&self) -> u64 {
        self.transfer.received_bytes()
    }

    /// The share that has come, from 0 to 1. There is none while the size is unknown, as it is until the end if a
    /// server compresses the file.
    pub fn progress(&self) -> Option<f32> {
        self.transfer.progress()
    }

    /// The file's bytes, in the first call after they have all come. Every other call gives `None`.
    ///
    /// # Errors
    /// The file is missing, the connection broke, or it is larger than `limits::FILE_BYTES`. The error names the file.
    pub fn take(&mut self) -> Option<Result<Vec<u8>>> {
        let outcome = self.transfer.take_outcome()?;
        Some(outcome.map_err(|cause| Error::file(&self.path, None, cause)))
    }
}

impl fmt::Debug for Fetch {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.debug_tuple("Fetch").field(&self.path).finish()
    }
}
