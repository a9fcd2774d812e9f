//! Updates the input from raw events, and lists what they have changed.

use glam::Vec2;
use winit::event::ElementState;

use super::{Button, ButtonEvent, Event, Input, Key, KeyPress, Modifiers, RawEvent};

/// A window that cannot draw has no frames to empty the list, so the list stops growing here.
pub(crate) const MAX_EVENTS: usize = 1 << 14;

/// What holds a button down.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Holder {
    Mouse,
    Finger,
}

impl Input {
    /// Forgets the events, presses, releases and scrolling that the game has now seen.
    pub(crate) fn end_frame(&mut self) {
        self.events.clear();
        self.keys.end_frame();
        self.buttons.end_frame();
        self.wheel = Vec2::ZERO;
        self.pinch = None;
        self.motion = Vec2::ZERO;
        for gamepad in &mut self.gamepads {
            gamepad.end_frame();
        }
    }

    pub(crate) fn apply(&mut self, event: &RawEvent) {
        match event {
            RawEvent::KeyPressed(press) => self.press_key(*press),
            RawEvent::KeyReleased(key) => self.release_key(*key),
            RawEvent::Modifiers(modifiers) => self.modifiers = *modifiers,
            RawEvent::Button(button, ElementState::Pressed) => self.press_button(*button, Holder::Mouse),
            RawEvent::Button(button, ElementState::Released) => self.release_button(*button, Holder::Mouse),
            RawEvent::PointerMoved(pixel) => self.move_pointer(*pixel),
            RawEvent::PointerLeft => self.record(Event::PointerLeft),
            #[cfg(feature = "egui")]
            RawEvent::PointerCovered => {
                self.is_pointer_covered = true;
                self.record(Event::PointerLeft);
            }
            RawEvent::MouseMotion(step) => {
                self.motion += *step;
                self.record(Event::MouseMotion(*step));
            }
            RawEvent::Wheel(notches) => {
                self.wheel += *notches;
                self.record(Event::Wheel(*notches));
            }
            RawEvent::Touch { id, phase, pixel } => self.touch(*id, *phase, *pixel),
            RawEvent::Text(text) => self.record(Event::Text(text.clone())),
            RawEvent::ImePreedit { text, cursor } => self.set_preedit(text, cursor.clone()),
            RawEvent::ImeCommit(text) => {
                self.set_preedit("", None);
                self.record(Event::ImeCommit(text.clone()));
            }
            RawEvent::Paste(text) => self.record(Event::Paste(text.clone())),
            RawEvent::FileHovered(path) => {
                self.is_file_hovering = true;
                self.record(Event::FileHovered(path.clone()));
            }
            RawEvent::FileHoverCancelled => {
                self.is_file_hovering = false;
                self.record(Event::FileHoverCancelled);
            }
            RawEvent::FileDropped(file) => {
                self.is_file_hovering = false;
                self.record(Event::FileDropped(file.clone()));
            }
            RawEvent::Gamepad(id, report) => self.apply_gamepad(*id, report),
            RawEvent::Focused(has_focus) => {
                // What is let go in another window is never reported to this one.
                if !has_focus {
                    self.release_all();
                }
                self.set_focus(*has_focus);
            }
            RawEvent::CloseRequested => self.record(Event::CloseRequested),
            RawEvent::Suspended => self.release_all(),
        }
    }

    pub(super) fn record(&mut self, event: Event) {
        if self.events.len() < MAX_EVENTS {
            self.events.push(event);
        }
    }

    fn press_key(&mut self, press: KeyPress) {
        // Without a window manager, and in some web pages, keys come with no word of the focus.
        self.set_focus(true);
        if press.is_repeat {
            self.keys.hold(press.key);
        } else {
            self.keys.press(press.key);
        }
        self.record(Event::KeyPressed(press));
    }

    fn release_key(&mut self, key: Key) {
        if self.keys.is_down(key) {
            self.keys.release(key);
            self.record(Event::KeyReleased(key));
        }
    }

    pub(super) fn press_button(&mut self, button: Button, holder: Holder) {
        if self.buttons.is_down(button) {
            return;
        }
        if button == Button::Left {
            self.drag_start = self.pointer;
            self.set_focus(true);
        }
        self.buttons.press(button);
        self.record(Event::ButtonPressed(self.button_event(button, holder)));
    }

    pub(super) fn release_button(&mut self, button: Button, holder: Holder) {
        if self.buttons.is_down(button) {
            self.buttons.release(button);
            self.record(Event::ButtonReleased(self.button_event(button, holder)));
        }
    }

    fn button_event(&self, button: Button, holder: Holder) -> ButtonEvent {
        let is_touch = holder == Holder::Finger;
        ButtonEvent { button, position: self.pointer(), modifiers: self.modifiers, is_touch }
    }

    pub(super) fn move_pointer(&mut self, pixel: Vec2) {
        if self.pointer != Some(pixel) || self.is_pointer_covered {
            self.is_pointer_covered = false;
            self.pointer = Some(pixel);
            self.record(Event::PointerMoved(self.camera.pixel_to_world(pixel)));
        }
    }

    /// Platforms clear the pre-edit text far more often than there is any, which a text field need not hear of.
    fn set_preedit(&mut self, text: &str, cursor: Option<std::ops::Range<usize>>) {
        if self.is_composing || !text.is_empty() {
            self.is_composing = !text.is_empty();
            self.record(Event::ImePreedit { text: text.to_owned(), cursor });
        }
    }

    fn set_focus(&mut self, has_focus: bool) {
        if self.has_focus != has_focus {
            self.has_focus = has_focus;
            self.record(Event::Focused(has_focus));
        }
    }

    fn release_all(&mut self) {
        self.cancel_fingers();
        while let Some(&key) = self.keys.down.first() {
            self.release_key(key);
        }
        while let Some(&button) = self.buttons.down.first() {
            // `button_released` tells of it, so that a game stops what the button held. As an event it is no click.
            self.buttons.release(button);
            self.record(Event::ButtonCancelled(button));
        }
        self.modifiers = Modifiers::default();
        self.set_preedit("", None);
    }
}
