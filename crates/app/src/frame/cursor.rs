//! The mouse's cursor: its shape, and its capture.

use super::Frame;

/// What the mouse's cursor looks like. The names follow CSS's.
///
/// ```
/// # use spritekiln::{app::*, prelude::*};
/// fn hover(frame: &mut Frame, button: Rect) {
///     if frame.input().pointer().is_some_and(|point| button.contains(point)) {
///         frame.set_cursor(Cursor::Pointer);
///     }
/// }
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cursor {
    /// The usual arrow.
    #[default]
    Default,
    /// Nothing, for a game that draws its own.
    Hidden,
    /// A hand that points, for a link or a button.
    Pointer,
    /// A bar, for text.
    Text,
    /// A cross, for aiming.
    Crosshair,
    /// Arrows in all four directions.
    Move,
    /// An open hand.
    Grab,
    /// A closed hand.
    Grabbing,
    /// An arrow with a plus, for something that will be copied.
    Copy,
    /// A barred circle.
    NotAllowed,
    /// The program is busy.
    Wait,
    /// The program is busy, but takes input.
    Progress,
    /// A question mark.
    Help,
    /// Arrows to the left and the right.
    ResizeHorizontal,
    /// Arrows up and down.
    ResizeVertical,
    /// Arrows to the top right and the bottom left.
    ResizeNeSw,
    /// Arrows to the top left and the bottom right.
    ResizeNwSe,
    /// A magnifier with a plus.
    ZoomIn,
    /// A magnifier with a minus.
    ZoomOut,
}

impl Frame {
    /// Sets the cursor's shape until the next frame, which starts with [`Cursor::Default`] again.
    pub fn set_cursor(&mut self, cursor: Cursor) {
        self.requests.cursor = cursor;
    }

    /// Hides the cursor and keeps it in the window, or lets it go. Steer by [`Input::motion`](crate::Input::motion)
    /// while it is captured.
    ///
    /// It is let go while the window lacks the focus. A browser captures it only after a click, and lets it go
    /// for Escape until the next click.
    pub fn capture_cursor(&mut self, is_on: bool) {
        self.requests.captures_cursor = is_on;
    }

    /// Whether the cursor is captured now.
    pub fn is_cursor_captured(&self) -> bool {
        self.is_cursor_captured
    }

    pub(crate) fn wants_cursor_captured(&self) -> bool {
        self.requests.captures_cursor && self.input.has_focus()
    }
}
