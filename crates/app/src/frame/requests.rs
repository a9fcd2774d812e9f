//! What a game asks of its window. The event loop carries it out after the frame.

use spritekiln_core::{Error, Rect};

use super::{Cursor, Frame};

/// The requests that wait for the end of the frame.
#[derive(Debug, Default)]
pub(crate) struct WindowRequests {
    pub title: Option<String>,
    pub fullscreen: Option<bool>,
    /// The caret of the text field that has the focus, in physical pixels.
    pub caret: Option<Rect>,
    /// Whether the input method is to drop what it is composing.
    pub cancels_composition: bool,
    pub cursor: Cursor,
    pub captures_cursor: bool,
    pub exit: bool,
    /// The first error that the game has failed with.
    pub error: Option<Error>,
}

impl WindowRequests {
    /// Forgets what each frame must ask for anew.
    pub fn begin_frame(&mut self) {
        self.caret = None;
        self.cancels_composition = false;
        self.cursor = Cursor::Default;
    }
}

impl Frame {
    /// Whether the window fills the screen.
    pub fn is_fullscreen(&self) -> bool {
        self.is_fullscreen
    }

    /// Enters or leaves borderless fullscreen after this frame.
    pub fn set_fullscreen(&mut self, is_on: bool) {
        self.requests.fullscreen = Some(is_on);
    }

    /// Changes the window's title after this frame.
    pub fn set_title(&mut self, title: impl Into<String>) {
        self.requests.title = Some(title.into());
    }

    /// Closes the window after this frame.
    pub fn exit(&mut self) {
        self.requests.exit = true;
    }

    /// Closes the window after this frame, and makes [`App::run`](crate::App::run) return the error.
    pub fn fail(&mut self, error: Error) {
        if self.requests.error.is_none() {
            self.requests.error = Some(error);
        }
        self.exit();
    }
}
