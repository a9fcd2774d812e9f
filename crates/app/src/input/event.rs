//! What has happened to the keys, the mouse, the touch screen and the window, as a game reads it.

use std::ops::Range;
use std::path::PathBuf;

use glam::Vec2;

use super::{Button, DroppedFile, GamepadEvent, Key, Modifiers, Touch};

/// One of the things that [`Input::events`](super::Input::events) lists. Positions are in the design area.
///
/// ```
/// # use spritekiln::{app::*, prelude::*};
/// fn was_left(input: &Input) -> bool {
///     input.events().contains(&Event::Focused(false))
/// }
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// A key went down, or repeats because it is held.
    KeyPressed(KeyPress),
    /// A key came up.
    KeyReleased(Key),
    /// A button of the mouse, or the first finger, went down.
    ButtonPressed(ButtonEvent),
    /// A button of the mouse, or the last finger, came up.
    ButtonReleased(ButtonEvent),
    /// The system took away the finger that held this button, or the window lost the focus. It is no click, and ends no swipe.
    ButtonCancelled(Button),
    /// The mouse, or the finger that acts as the mouse, moved to this point.
    PointerMoved(Vec2),
    /// The mouse left the window, or went behind one of egui's panels.
    PointerLeft,
    /// The mouse moved by this much while it was [captured](crate::Frame::capture_cursor).
    MouseMotion(Vec2),
    /// The wheel turned by this many notches. Away from the user is positive y.
    Wheel(Vec2),
    /// A finger went down.
    TouchStarted(Touch),
    /// A finger moved.
    TouchMoved(Touch),
    /// A finger was lifted.
    TouchEnded(Touch),
    /// The system took a finger away, as it does for a gesture of its own or for a palm.
    TouchCancelled(Touch),
    /// The user typed this. It follows the key's press, holds no control characters, and is not given for shortcuts.
    Text(String),
    /// An input method is composing this text, which replaces the last pre-edit text. An empty one ends that.
    ImePreedit {
        /// The text so far.
        text: String,
        /// The bytes that the input method has selected, on character boundaries. With `None`, hide the caret.
        cursor: Option<Range<usize>>,
    },
    /// An input method has finished this text. An empty pre-edit text comes first, if there was any.
    ImeCommit(String),
    /// The user pasted this, with the platform's shortcut. Its lines end in `\n`.
    Paste(String),
    /// A file is being dragged over the window. A browser does not tell which.
    FileHovered(Option<PathBuf>),
    /// The files that were being dragged have left the window.
    FileHoverCancelled,
    /// A file was dropped on the window.
    FileDropped(DroppedFile),
    /// Something happened to a gamepad.
    Gamepad {
        /// Its [id](crate::Gamepad::id).
        id: u32,
        /// What happened.
        event: GamepadEvent,
    },
    /// The window gained or lost the keyboard's focus.
    Focused(bool),
    /// The user wants to leave, by the window's close button or Android's Back key. It is given only under
    /// [`App::confirm_close`](crate::App::confirm_close), and [`Frame::exit`](crate::Frame::exit) grants it.
    CloseRequested,
}

/// The press of a key.
///
/// ```
/// # use spritekiln::app::KeyPress;
/// fn is_undo(press: &KeyPress) -> bool {
///     press.modifiers.command && press.character == Some('z')
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct KeyPress {
    /// The place on the keyboard, which is the same in every layout. Use it to steer.
    pub key: Key,
    /// What the layout makes of that place: `KeyZ` wherever Z is, or `ArrowLeft` for `Numpad4` without Num Lock.
    /// It is the place itself for a meaning that no `Key` names. Use it for menus and for editing.
    pub logical_key: Key,
    /// The layout's character for the key, in lower case. Use it for shortcuts. In a script that is not Latin it is
    /// the character of a US keyboard, as such layouts have their shortcuts there.
    pub character: Option<char>,
    /// The modifiers that were held at that moment.
    pub modifiers: Modifiers,
    /// Whether the key was held already.
    pub is_repeat: bool,
}

/// The press or the release of a button.
///
/// ```
/// # use spritekiln::{app::*, prelude::*};
/// fn adds_to_selection(press: &ButtonEvent) -> bool {
///     press.button == Button::Left && press.modifiers.shift
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ButtonEvent {
    /// Which button.
    pub button: Button,
    /// Where the pointer was, unless it has not been seen yet.
    pub position: Option<Vec2>,
    /// The modifiers that were held at that moment.
    pub modifiers: Modifiers,
    /// Whether a finger stands in for the button. It then has a touch event too.
    pub is_touch: bool,
}
