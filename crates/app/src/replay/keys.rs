//! The part of a replay's script that stands in for the keyboard, the input method and the clipboard.

use std::ops::Range;

use spritekiln_core::Rect;
use winit::event::ElementState;

use super::Replay;
use crate::Key;
use crate::input::{KeyStroke, Label, RawEvent};

impl Replay<'_> {
    /// Holds a key down, on a US layout. A modifier's key sets that modifier. It types nothing: see
    /// [`type_text`](Self::type_text).
    pub fn press(&mut self, key: Key) -> &mut Self {
        self.stroke(KeyStroke {
            place: Some(key),
            label: Label::Unknown,
            state: ElementState::Pressed,
            is_repeat: false,
        })
    }

    /// Holds down a key on which the layout has this character, as an AZERTY keyboard has `'z'` on `Key::KeyW`.
    pub fn press_labelled(&mut self, key: Key, character: char) -> &mut Self {
        let label = Label::Character(character);
        self.stroke(KeyStroke { place: Some(key), label, state: ElementState::Pressed, is_repeat: false })
    }

    /// Repeats a key, as the system does while it is held.
    pub fn repeat(&mut self, key: Key) -> &mut Self {
        self.stroke(KeyStroke {
            place: Some(key),
            label: Label::Unknown,
            state: ElementState::Pressed,
            is_repeat: true,
        })
    }

    /// Lets a key go.
    pub fn release(&mut self, key: Key) -> &mut Self {
        self.stroke(KeyStroke {
            place: Some(key),
            label: Label::Unknown,
            state: ElementState::Released,
            is_repeat: false,
        })
    }

    /// Presses a key and lets it go, before the next frame.
    pub fn tap(&mut self, key: Key) -> &mut Self {
        self.press(key).release(key)
    }

    /// Presses these keys in order and lets them go, before the next frame: `[Key::ControlLeft, Key::KeyZ]`.
    pub fn chord(&mut self, keys: impl AsRef<[Key]>) -> &mut Self {
        for key in keys.as_ref() {
            self.press(*key);
        }
        for key in keys.as_ref().iter().rev() {
            self.release(*key);
        }
        self
    }

    /// Says whether shortcuts are made with Command, as on Apple's devices. By default they are not, on any machine.
    pub fn set_apple_shortcuts(&mut self, is_on: bool) -> &mut Self {
        self.frame.set_apple_shortcuts(is_on);
        self
    }

    /// Types text, a character at a time, with no key's press.
    pub fn type_text(&mut self, text: &str) -> &mut Self {
        for character in text.chars() {
            self.send(RawEvent::text(character.encode_utf8(&mut [0; 4])));
        }
        self
    }

    /// Shows an input method's pre-edit text, with its cursor in bytes. An empty text ends the composition.
    pub fn ime_preedit(&mut self, text: &str, cursor: Option<Range<usize>>) -> &mut Self {
        self.send(RawEvent::ime_preedit(text, cursor))
    }

    /// Ends an input method's composition with this text.
    pub fn ime_commit(&mut self, text: &str) -> &mut Self {
        self.send(RawEvent::ime_preedit("", None)).send(RawEvent::ime_commit(text))
    }

    /// The caret that the last frame gave to [`accept_text`](crate::Frame::accept_text), in the design area. With
    /// `None`, the input method is off.
    pub fn caret(&self) -> Option<Rect> {
        let pixels = self.frame.requests.caret?;
        let min = self.frame.screen().pixel_to_world(pixels.min);
        let max = self.frame.screen().pixel_to_world(pixels.max);
        Some(Rect::new(min, max - min))
    }

    /// Puts text on the clipboard, for the paste shortcut to find. A replay never touches the system's clipboard.
    pub fn set_clipboard(&mut self, text: impl Into<String>) -> &mut Self {
        self.frame.copy_text(text);
        self
    }

    /// The text on the clipboard.
    pub fn clipboard(&self) -> Option<&str> {
        self.frame.clipboard.own_text.as_deref()
    }

    /// Puts text on the clipboard and pastes it, with no key's press.
    pub fn paste(&mut self, text: &str) -> &mut Self {
        self.set_clipboard(text).send(RawEvent::paste(text))
    }

    fn stroke(&mut self, stroke: KeyStroke) -> &mut Self {
        self.frame.receive_key(stroke, None);
        self
    }
}
