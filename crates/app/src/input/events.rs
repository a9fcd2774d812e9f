//! Updates the input from a window's events, or from a replay's script.

use glam::Vec2;
use winit::dpi::PhysicalPosition;
use winit::event::{ElementState, MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;

use super::key::key_for_code;
use super::{Button, Finger, Input, Key};

/// Touchpads scroll in pixels, and this many count as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

impl Input {
    /// Forgets the presses, releases and scrolling that the game has now seen.
    pub(crate) fn end_frame(&mut self) {
        self.keys.end_frame();
        self.buttons.end_frame();
        self.wheel = Vec2::ZERO;
    }

    pub(crate) fn set_key(&mut self, key: Key, state: ElementState) {
        self.keys.set(key, state);
    }

    pub(crate) fn set_button(&mut self, button: Button, state: ElementState) {
        if button == Button::Left && state.is_pressed() && !self.button_down(button) {
            self.drag_start = self.pointer;
            self.has_focus = true;
        }
        self.buttons.set(button, state);
    }

    pub(crate) fn set_pointer(&mut self, pixel: Vec2) {
        self.pointer = Some(pixel);
    }

    pub(crate) fn release_all(&mut self) {
        self.keys.release_all();
        self.buttons.release_all();
        self.fingers.clear();
    }

    pub(crate) fn handle(&mut self, event: &WindowEvent) {
        match event {
            WindowEvent::KeyboardInput { event, is_synthetic: false, .. } => {
                self.has_focus = true;
                if let PhysicalKey::Code(code) = event.physical_key
                    && let Some(key) = key_for_code(code)
                {
                    self.set_key(key, event.state);
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                if let Some(button) = button_for(*button) {
                    self.set_button(button, *state);
                }
            }
            WindowEvent::CursorMoved { position, .. } => self.set_pointer(to_vec2(*position)),
            WindowEvent::MouseWheel { delta, .. } => self.wheel += notches(*delta),
            WindowEvent::Touch(touch) => self.touch(touch.id, touch.phase, to_vec2(touch.location)),
            WindowEvent::Focused(has_focus) => {
                self.has_focus = *has_focus;
                // What is let go in another window is never reported to this one.
                if !has_focus {
                    self.release_all();
                }
            }
            _ => {}
        }
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, pixel: Vec2) {
        if phase == TouchPhase::Started && self.fingers.is_empty() {
            self.first_finger = Some(id);
        }
        match phase {
            TouchPhase::Started | TouchPhase::Moved => self.move_finger(id, pixel),
            TouchPhase::Ended | TouchPhase::Cancelled => self.lift_finger(id, pixel),
        }
    }

    fn move_finger(&mut self, id: u64, pixel: Vec2) {
        match self.fingers.iter_mut().find(|finger| finger.id == id) {
            Some(finger) => finger.pixel = pixel,
            None => self.fingers.push(Finger { id, pixel }),
        }
        if self.first_finger == Some(id) {
            self.set_pointer(pixel);
            self.set_button(Button::Left, ElementState::Pressed);
        }
    }

    fn lift_finger(&mut self, id: u64, pixel: Vec2) {
        self.fingers.retain(|finger| finger.id != id);
        if self.first_finger == Some(id) {
            self.set_pointer(pixel);
            self.set_button(Button::Left, ElementState::Released);
            self.first_finger = None;
        }
    }
}

fn button_for(button: MouseButton) -> Option<Button> {
    match button {
        MouseButton::Left => Some(Button::Left),
        MouseButton::Right => Some(Button::Right),
        MouseButton::Middle => Some(Button::Middle),
        _ => None,
    }
}

fn notches(delta: MouseScrollDelta) -> Vec2 {
    match delta {
        MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
        MouseScrollDelta::PixelDelta(pixels) => to_vec2(pixels) / PIXELS_PER_NOTCH,
    }
}

fn to_vec2(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

#[cfg(test)]
mod tests {
    use spritekiln_core::Camera;

    use super::*;
    use crate::Touch;

    fn input() -> Input {
        Input::new(Camera::fit([100.0, 100.0], [400, 200]))
    }

    #[test]
    fn a_tap_within_one_frame_is_seen_once() {
        let mut input = input();
        input.keys.set(Key::Space, ElementState::Pressed);
        input.keys.set(Key::Space, ElementState::Released);
        assert!(input.key_pressed(Key::Space) && input.key_released(Key::Space));
        assert!(!input.key_down(Key::Space));
        input.end_frame();
        assert!(!input.key_pressed(Key::Space));
    }

    #[test]
    fn losing_focus_releases_held_keys() {
        let mut input = input();
        input.keys.set(Key::KeyA, ElementState::Pressed);
        input.handle(&WindowEvent::Focused(false));
        assert!(input.key_released(Key::KeyA) && !input.key_down(Key::KeyA));
    }

    #[test]
    fn only_the_first_finger_acts_as_the_mouse() {
        let mut input = input();
        input.touch(7, TouchPhase::Started, Vec2::new(200.0, 100.0));
        input.touch(8, TouchPhase::Started, Vec2::new(100.0, 0.0));
        assert_eq!(input.pointer(), Some(Vec2::splat(50.0)));
        input.touch(7, TouchPhase::Ended, Vec2::new(200.0, 100.0));
        assert!(!input.button_down(Button::Left));
        assert_eq!(input.touches().collect::<Vec<_>>(), [Touch { id: 8, position: Vec2::ZERO }]);
    }
}
