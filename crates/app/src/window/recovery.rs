//! Opens a window's device, opens another when that one fails, and decides when to give up.

use std::cell::Cell;
use std::rc::Rc;

use spritekiln_core::{Error, Result};

use super::display::Display;
use super::host;

/// The most devices that are tried in a row. A driver that is being reset takes a few seconds to come back.
const MAX_ATTEMPTS: u32 = 100;
/// A device counts as working after this many frames. A browser reports an error some frames after its
/// cause, so a few good frames prove nothing.
const FRAMES_TO_RECOVER: u32 = 60;

/// A window's display, through the loss and the replacement of its device.
#[derive(Default)]
pub(super) struct DeviceRecovery {
    state: State,
    /// The number of devices that were opened since the last one that worked.
    attempts: u32,
    /// The number of frames that the present device has shown.
    frames_shown: u32,
}

#[derive(Default)]
enum State {
    #[default]
    Closed,
    /// A browser opens a device in the background, and the result arrives in this cell.
    Opening(Rc<Cell<Option<Result<Display>>>>),
    Open(Box<Display>),
}

impl DeviceRecovery {
    /// The display, while one is open.
    pub fn display(&mut self) -> Option<&mut Display> {
        match &mut self.state {
            State::Open(display) => Some(display),
            State::Closed | State::Opening(_) => None,
        }
    }

    pub fn is_closed(&self) -> bool {
        matches!(self.state, State::Closed)
    }

    pub fn can_retry(&self) -> bool {
        self.attempts <= MAX_ATTEMPTS
    }

    /// Closes the display if its device has failed. A window takes only one surface at a time, so the old
    /// display must go before a new one is opened.
    ///
    /// # Errors
    /// Too many devices have failed in a row.
    pub fn close_if_failed(&mut self) -> Result<()> {
        let State::Open(display) = &self.state else { return Ok(()) };
        let Some(cause) = display.poll_failure() else { return Ok(()) };
        self.close();
        let error = Error::Platform { cause };
        if !self.can_retry() {
            return Err(error);
        }
        host::log_error(&error);
        Ok(())
    }

    pub fn close(&mut self) {
        self.state = State::Closed;
        self.frames_shown = 0;
    }

    /// Starts to open a display. [`take_opened`](Self::take_opened) gives the result.
    pub fn begin_opening(&mut self, opening: impl Future<Output = Result<Display>> + 'static) {
        let result = Rc::new(Cell::new(None));
        self.state = State::Opening(result.clone());
        self.attempts += 1;
        host::spawn(async move { result.set(Some(opening.await)) });
    }

    /// The display that was being opened, or the reason that it could not be, once that is known.
    pub fn take_opened(&mut self) -> Option<Result<Display>> {
        match &self.state {
            State::Opening(result) => result.take(),
            State::Closed | State::Open(_) => None,
        }
    }

    /// Keeps a display that the renderer is now ready to draw on.
    pub fn finish_opening(&mut self, display: Display) {
        self.state = State::Open(Box::new(display));
    }

    pub fn count_shown_frame(&mut self) {
        self.frames_shown = self.frames_shown.saturating_add(1);
        if self.frames_shown >= FRAMES_TO_RECOVER {
            self.attempts = 0;
        }
    }
}
