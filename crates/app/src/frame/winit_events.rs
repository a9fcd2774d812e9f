//! Translates winit's events into our own.

use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{Ime, KeyEvent, MouseButton, WindowEvent};
use winit::keyboard::{Key as LogicalKey, NamedKey, PhysicalKey};

use super::Frame;
use crate::input::{KeyStroke, Label, RawEvent, key_for_code, notches};
use crate::{Button, DroppedFile};

impl Frame {
    pub(crate) fn receive_window_event(&mut self, event: &WindowEvent) {
        match event {
            // Windows reports the keys that an input method has used, such as the Enter that ends a composition.
            WindowEvent::KeyboardInput { event, .. } if event.logical_key == NamedKey::Process => {}
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.receive_key(stroke_of(event), event.text.as_deref());
            }
            // winit makes these up for the keys that are down as the focus comes.
            WindowEvent::KeyboardInput { event, .. } if event.state.is_pressed() => {
                if let Some(key) = stroke_of(event).key() {
                    self.keyboard.hold(key);
                }
            }
            WindowEvent::ModifiersChanged(modifiers) => self.receive_modifiers(modifiers.state()),
            WindowEvent::CloseRequested => self.receive_close_request(),
            WindowEvent::Resized(_)
            | WindowEvent::ScaleFactorChanged { .. }
            | WindowEvent::Occluded(false) => {
                self.request_redraw();
            }
            _ => {
                if let Some(event) = raw_event_for(event, self.scale_factor) {
                    self.receive(event);
                }
            }
        }
    }
}

fn raw_event_for(event: &WindowEvent, scale_factor: f32) -> Option<RawEvent> {
    Some(match event {
        WindowEvent::MouseInput { state, button, .. } => RawEvent::Button(button_for(*button)?, *state),
        WindowEvent::CursorMoved { position, .. } => RawEvent::PointerMoved(to_vec2(*position)),
        WindowEvent::CursorLeft { .. } => RawEvent::PointerLeft,
        WindowEvent::MouseWheel { delta, .. } => RawEvent::Wheel(notches(*delta, scale_factor)),
        WindowEvent::Touch(touch) => {
            RawEvent::Touch { id: touch.id, phase: touch.phase, pixel: to_vec2(touch.location) }
        }
        WindowEvent::Ime(Ime::Preedit(text, cursor)) => {
            RawEvent::ime_preedit(text, cursor.map(|(start, end)| start..end))
        }
        WindowEvent::Ime(Ime::Commit(text)) => RawEvent::ime_commit(text),
        WindowEvent::Ime(Ime::Disabled) => RawEvent::ime_preedit("", None),
        WindowEvent::HoveredFile(path) => RawEvent::FileHovered(Some(path.clone())),
        WindowEvent::HoveredFileCancelled => RawEvent::FileHoverCancelled,
        WindowEvent::DroppedFile(path) => RawEvent::FileDropped(DroppedFile::at(path.clone())),
        WindowEvent::Focused(has_focus) => RawEvent::Focused(*has_focus),
        _ => return None,
    })
}

fn stroke_of(event: &KeyEvent) -> KeyStroke {
    let place = match event.physical_key {
        PhysicalKey::Code(code) => key_for_code(code),
        PhysicalKey::Unidentified(_) => None,
    };
    KeyStroke { place, label: label_of(event), state: event.state, is_repeat: event.repeat }
}

fn label_of(event: &KeyEvent) -> Label {
    // Num Lock is a modifier too, so the number pad is read with the modifiers.
    let is_on_number_pad = event.location == winit::keyboard::KeyLocation::Numpad;
    let key = if is_on_number_pad { event.logical_key.clone() } else { key_without_modifiers(event) };
    match key {
        LogicalKey::Character(text) => Label::of_text(&text),
        LogicalKey::Named(name) => Label::Named(name),
        LogicalKey::Dead(_) | LogicalKey::Unidentified(_) => Label::Unknown,
    }
}

#[cfg(not(any(target_family = "wasm", target_os = "android", target_os = "ios")))]
fn key_without_modifiers(event: &KeyEvent) -> LogicalKey {
    use winit::platform::modifier_supplement::KeyEventExtModifierSupplement;
    event.key_without_modifiers()
}

/// Only desktops tell what a key would be without Shift and Alt.
#[cfg(any(target_family = "wasm", target_os = "android", target_os = "ios"))]
fn key_without_modifiers(event: &KeyEvent) -> LogicalKey {
    event.logical_key.clone()
}

fn button_for(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Right => Some(Button::Right),
        MouseButton::Middle => Some(Button::Middle),
        MouseButton::Back => Some(Button::Back),
        MouseButton::Forward => Some(Button::Forward),
        MouseButton::Other(_) => None,
    }
}

fn to_vec2(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}
