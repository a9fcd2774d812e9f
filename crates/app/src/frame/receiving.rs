//! Takes input in, from a window or from a replay's script, and passes it on to the game.

use winit::event::ElementState;
use winit::keyboard::ModifiersState;

use super::Frame;
use crate::Key;
use crate::input::{KeyStroke, RawEvent};

impl Frame {
    pub(crate) fn receive(&mut self, event: RawEvent) {
        if event.is_void() {
            return;
        }
        if matches!(event, RawEvent::Focused(false) | RawEvent::Suspended) {
            self.keyboard.release_all();
        }
        self.request_redraw();
        self.input.apply(&event);
        self.step_input.apply(&event);
    }

    /// Takes a key's stroke, and the text that the layout has made of it.
    pub(crate) fn receive_key(&mut self, stroke: KeyStroke, text: Option<&str>) {
        if let Some(key) = stroke.key() {
            let event = match stroke.state {
                ElementState::Pressed => RawEvent::KeyPressed(self.keyboard.press(key, &stroke)),
                ElementState::Released => {
                    self.keyboard.release(key);
                    RawEvent::KeyReleased(key)
                }
            };
            self.pass_modifiers_on();
            self.receive(event);
            // winit tells Android that it has handled the Back key, so leaving is up to us.
            if cfg!(target_os = "android") && key == Key::BrowserBack && !stroke.state.is_pressed() {
                self.receive_close_request();
            }
        }
        if !stroke.state.is_pressed() {
            return;
        }
        if self.keyboard.is_paste(&stroke) {
            if let Some(text) = self.clipboard.text() {
                self.receive(RawEvent::paste(&text));
            }
        } else if let Some(text) = text.filter(|text| self.keyboard.is_typing(text)) {
            self.receive(RawEvent::text(text));
        }
    }

    pub(crate) fn receive_modifiers(&mut self, state: ModifiersState) {
        self.keyboard.report_modifiers(state);
        self.pass_modifiers_on();
    }

    fn pass_modifiers_on(&mut self) {
        let modifiers = self.keyboard.modifiers();
        if modifiers != self.input.modifiers() {
            self.receive(RawEvent::Modifiers(modifiers));
        }
    }

    pub(crate) fn receive_close_request(&mut self) {
        if self.confirms_close {
            self.receive(RawEvent::CloseRequested);
        } else {
            self.exit();
        }
    }

    pub(crate) fn set_apple_shortcuts(&mut self, is_on: bool) {
        self.keyboard.uses_apple_shortcuts = is_on;
        self.input.uses_apple_shortcuts = is_on;
        self.step_input.uses_apple_shortcuts = is_on;
    }
}
