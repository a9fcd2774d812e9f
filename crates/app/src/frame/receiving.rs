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
        let event_count = self.input.events().len();
        self.route(&event);
        // A stick at rest trembles within its dead zone, which is no reason to draw.
        let is_tremor = matches!(event, RawEvent::Gamepad(..)) && self.input.events().len() == event_count;
        if !is_tremor {
            self.request_redraw();
        }
    }

    /// Gives an event to the frame's input and to the fixed step's, unless egui takes it.
    fn route(&mut self, event: &RawEvent) {
        let mut give_to_game = |event: &RawEvent| {
            self.input.apply(event);
            self.step_input.apply(event);
        };
        #[cfg(feature = "egui")]
        if let Some(gui) = &mut self.gui {
            return gui.route(event, self.is_cursor_captured, &mut give_to_game);
        }
        give_to_game(event);
    }

    /// Takes a key's stroke, and the text that the layout has made of it.
    pub(crate) fn receive_key(&mut self, stroke: KeyStroke, text: Option<&str>) {
        match (stroke.key(), stroke.state) {
            (Some(key), ElementState::Pressed) => self.press_key(key, &stroke),
            (Some(key), ElementState::Released) => self.release_key(key),
            (None, _) => {}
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

    fn press_key(&mut self, key: Key, stroke: &KeyStroke) {
        let press = self.keyboard.press(key, stroke);
        self.pass_modifiers_on();
        self.receive(RawEvent::KeyPressed(press));
    }

    fn release_key(&mut self, key: Key) {
        self.keyboard.release(key);
        self.pass_modifiers_on();
        self.receive(RawEvent::KeyReleased(key));
        // winit tells Android that it has handled the Back key, so leaving is up to us.
        if cfg!(target_os = "android") && key == Key::BrowserBack {
            self.receive_close_request();
        }
        // A browser on macOS reports no release of a key while Command is held.
        let is_command =
            self.keyboard.uses_apple_shortcuts && matches!(key, Key::SuperLeft | Key::SuperRight);
        if cfg!(target_family = "wasm") && is_command {
            while let Some(key) = self.keyboard.any_plain_key() {
                self.release_key(key);
            }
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
