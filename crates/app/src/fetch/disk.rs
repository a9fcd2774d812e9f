//! Reads a file from a disk, on a thread of its own.

use std::fs::File;
use std::io::Read;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use super::transfer::{Outcome, Transfer};

/// Progress is noted, and a cancellation noticed, after each this many bytes.
const CHUNK_BYTES: u64 = 256 << 10;

/// Dropping this stops the thread.
pub(super) struct Reader {
    is_cancelled: Arc<AtomicBool>,
}

impl Reader {
    pub fn start(path: String, transfer: Arc<Transfer>) -> Self {
        let is_cancelled = Arc::new(AtomicBool::new(false));
        let work = {
            let transfer = transfer.clone();
            let is_cancelled = is_cancelled.clone();
            move || transfer.finish(read(&path, &transfer, &is_cancelled))
        };
        if let Err(error) = std::thread::Builder::new().name("spritekiln fetch".to_owned()).spawn(work) {
            transfer.finish(Err(format!("there is no thread to read it on: {error}")));
        }
        Self { is_cancelled }
    }
}

impl Drop for Reader {
    fn drop(&mut self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }
}

fn read(path: &str, transfer: &Transfer, is_cancelled: &AtomicBool) -> Outcome {
    let metadata = std::fs::metadata(path).map_err(|error| error.to_string())?;
    // Opening a pipe or reading a device can block for ever.
    if !metadata.is_file() {
        return Err("it is not a plain file".to_owned());
    }
    transfer.expect(metadata.len())?;
    let file = File::open(path).map_err(|error| error.to_string())?;
    let mut bytes = Vec::new();
    while !is_cancelled.load(Ordering::Relaxed) {
        let count = (&file).take(CHUNK_BYTES).read_to_end(&mut bytes).map_err(|error| error.to_string())?;
        if count == 0 {
            return Ok(bytes);
        }
        transfer.advance_to(bytes.len() as u64)?;
    }
    Err("it was cancelled".to_owned())
}
