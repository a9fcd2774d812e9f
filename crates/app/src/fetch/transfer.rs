//! What a reader has got so far, which it shares with the game.

use std::sync::{Mutex, MutexGuard, PoisonError};
use std::task::Waker;

use spritekiln_files::limits::FILE_BYTES;

/// A file's bytes, or the reason that there are none.
pub(super) type Outcome = Result<Vec<u8>, String>;

pub(super) struct Transfer {
    state: Mutex<State>,
    waker: Waker,
}

#[derive(Default)]
struct State {
    received_bytes: u64,
    total_bytes: Option<u64>,
    is_complete: bool,
    outcome: Option<Outcome>,
}

impl Transfer {
    pub fn new(waker: Waker) -> Self {
        Self { state: Mutex::default(), waker }
    }

    /// Notes the file's size, or refuses it before any of it is read.
    pub fn expect(&self, total_bytes: u64) -> Result<(), String> {
        check_size(total_bytes)?;
        self.lock().total_bytes = Some(total_bytes);
        Ok(())
    }

    /// Notes how much has come, or refuses a file that has turned out too large.
    pub fn advance_to(&self, received_bytes: u64) -> Result<(), String> {
        check_size(received_bytes)?;
        self.lock().received_bytes = received_bytes;
        self.waker.wake_by_ref();
        Ok(())
    }

    pub fn finish(&self, outcome: Outcome) {
        let mut state = self.lock();
        state.is_complete = outcome.is_ok();
        state.outcome = Some(outcome);
        drop(state);
        self.waker.wake_by_ref();
    }

    pub fn received_bytes(&self) -> u64 {
        self.lock().received_bytes
    }

    pub fn progress(&self) -> Option<f32> {
        let state = self.lock();
        if state.is_complete {
            return Some(1.0);
        }
        // Another origin's server does not tell that it compresses, so its size can turn out to be too small.
        let total_bytes = state.total_bytes.filter(|total| *total >= state.received_bytes.max(1))?;
        Some(state.received_bytes as f32 / total_bytes as f32)
    }

    pub fn take_outcome(&self) -> Option<Outcome> {
        self.lock().outcome.take()
    }

    fn lock(&self) -> MutexGuard<'_, State> {
        self.state.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn check_size(bytes: u64) -> Result<(), String> {
    if bytes > FILE_BYTES {
        return Err(format!("it is past the size limit of {} MiB", FILE_BYTES >> 20));
    }
    Ok(())
}
