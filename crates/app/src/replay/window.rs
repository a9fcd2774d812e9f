//! The part of a replay's script that stands in for the window.

use std::path::PathBuf;

use super::Replay;
use crate::DroppedFile;
use crate::input::RawEvent;

impl Replay<'_> {
    /// Gives the window the focus, or takes it away.
    pub fn set_focus(&mut self, has_focus: bool) -> &mut Self {
        self.send(RawEvent::Focused(has_focus))
    }

    /// Presses the window's close button.
    pub fn request_close(&mut self) -> &mut Self {
        self.frame.receive_close_request();
        self
    }

    /// Drags a file over the window.
    pub fn hover_file(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.send(RawEvent::FileHovered(Some(path.into())))
    }

    /// Drags the files away again.
    pub fn cancel_file_hover(&mut self) -> &mut Self {
        self.send(RawEvent::FileHoverCancelled)
    }

    /// Drops a file on the window, as a desktop does: by its path.
    pub fn drop_file(&mut self, path: impl Into<PathBuf>) -> &mut Self {
        self.send(RawEvent::FileDropped(DroppedFile::at(path.into())))
    }

    /// Drops a file on the window, as a browser does: with a name and bytes.
    pub fn drop_bytes(&mut self, name: impl Into<String>, bytes: impl AsRef<[u8]>) -> &mut Self {
        self.send(RawEvent::FileDropped(DroppedFile::in_memory(name.into(), Ok(bytes.as_ref().into()))))
    }

    /// Gives the game one of winit's events, as its window would. It needs the `winit-030` feature.
    #[cfg(feature = "winit-030")]
    pub fn window_event(&mut self, event: winit::event::WindowEvent) -> &mut Self {
        self.frame.record_window_event(&event);
        self.frame.receive_window_event(&event);
        self
    }
}
