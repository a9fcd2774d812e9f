//! The state of the keys, the mouse and touches.

pub mod key;

use glam::Vec2;
use spritekiln_core::Camera;
use winit::dpi::PhysicalPosition;
use winit::event::{MouseButton, MouseScrollDelta, TouchPhase, WindowEvent};
use winit::keyboard::PhysicalKey;

use self::key::{Key, key_at};

/// Touchpads scroll in pixels, and this many count as one notch of a wheel.
const PIXELS_PER_NOTCH: f32 = 40.0;

/// A button of the mouse. The first finger on a touch screen acts as `Left`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Button {
    /// The main button.
    Left,
    /// The second button.
    Right,
    /// The wheel.
    Middle,
}

/// A finger on the screen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Touch {
    /// The same for as long as the finger stays down.
    pub id: u64,
    /// Where it is, in design units.
    pub position: Vec2,
}

/// The state of the keys, the mouse and touches. A tap shorter than a frame still counts as pressed.
#[derive(Debug)]
pub struct Input {
    pub(crate) camera: Camera,
    keys: Switches<Key>,
    buttons: Switches<Button>,
    pointer: Option<Vec2>,
    wheel: Vec2,
    fingers: Vec<(u64, Vec2)>,
    first_finger: Option<u64>,
    /// Where the left button last went down.
    drag_start: Option<Vec2>,
    has_focus: bool,
}

#[derive(Debug)]
struct Switches<T> {
    down: Vec<T>,
    pressed: Vec<T>,
    released: Vec<T>,
}

impl<T: Copy + PartialEq> Switches<T> {
    fn new() -> Self {
        Self { down: Vec::new(), pressed: Vec::new(), released: Vec::new() }
    }

    fn set(&mut self, switch: T, is_down: bool) {
        if !is_down {
            self.released.extend(self.down.extract_if(.., |other| *other == switch));
        } else if !self.down.contains(&switch) {
            self.down.push(switch);
            self.pressed.push(switch);
        }
    }

    fn release_all(&mut self) {
        self.released.append(&mut self.down);
    }

    fn end_frame(&mut self) {
        self.pressed.clear();
        self.released.clear();
    }
}

impl Input {
    /// Whether a key is held. Keys are named by their place on a US keyboard.
    pub fn key_down(&self, key: Key) -> bool {
        self.keys.down.contains(&key)
    }

    /// Whether a key went down since the last frame. Auto-repeat does not count.
    pub fn key_pressed(&self, key: Key) -> bool {
        self.keys.pressed.contains(&key)
    }

    /// Whether a key came up since the last frame.
    pub fn key_released(&self, key: Key) -> bool {
        self.keys.released.contains(&key)
    }

    /// Which way the arrow keys and W, A, S and D point: -1, 0 or 1 along each axis, with y down.
    pub fn direction(&self) -> Vec2 {
        let held = |keys: [Key; 2]| f32::from(keys.into_iter().any(|key| self.key_down(key)));
        Vec2::new(
            held([Key::ArrowRight, Key::KeyD]) - held([Key::ArrowLeft, Key::KeyA]),
            held([Key::ArrowDown, Key::KeyS]) - held([Key::ArrowUp, Key::KeyW]),
        )
    }

    /// Whether a button is held.
    pub fn button_down(&self, button: Button) -> bool {
        self.buttons.down.contains(&button)
    }

    /// Whether a button went down since the last frame.
    pub fn button_pressed(&self, button: Button) -> bool {
        self.buttons.pressed.contains(&button)
    }

    /// Whether a button came up since the last frame.
    pub fn button_released(&self, button: Button) -> bool {
        self.buttons.released.contains(&button)
    }

    /// Where the mouse or the first finger was last seen, in the design area.
    pub fn pointer(&self) -> Option<Vec2> {
        self.pointer.map(|pixel| self.camera.pixel_to_world(pixel))
    }

    /// The point of the world under the pointer, if that is inside this camera's viewport.
    pub fn pointer_in(&self, camera: &Camera) -> Option<Vec2> {
        self.pointer
            .filter(|pixel| camera.viewport().contains(*pixel))
            .map(|pixel| camera.pixel_to_world(pixel))
    }

    /// How far the pointer has moved since the left button or the first finger went down, in design units.
    /// It lasts into the frame of the release, where it tells a swipe from a tap.
    pub fn drag(&self) -> Option<Vec2> {
        let start = self
            .drag_start
            .filter(|_| self.button_down(Button::Left) || self.button_released(Button::Left))?;
        Some(self.pointer()? - self.camera.pixel_to_world(start))
    }

    /// Whether keys come to this window. A game may want to pause when they do not.
    pub fn has_focus(&self) -> bool {
        self.has_focus
    }

    /// Notches scrolled since the last frame. Away from the user is positive y.
    pub fn wheel(&self) -> Vec2 {
        self.wheel
    }

    /// The fingers on the screen, oldest first.
    pub fn touches(&self) -> impl Iterator<Item = Touch> {
        self.fingers.iter().map(|&(id, pixel)| Touch { id, position: self.camera.pixel_to_world(pixel) })
    }

    pub(crate) fn new(camera: Camera) -> Self {
        let (keys, buttons) = (Switches::new(), Switches::new());
        Self {
            camera,
            keys,
            buttons,
            pointer: None,
            wheel: Vec2::ZERO,
            fingers: Vec::new(),
            first_finger: None,
            drag_start: None,
            has_focus: true,
        }
    }

    pub(crate) fn end_frame(&mut self) {
        self.keys.end_frame();
        self.buttons.end_frame();
        self.wheel = Vec2::ZERO;
    }

    pub(crate) fn set_key(&mut self, key: Key, is_down: bool) {
        self.keys.set(key, is_down);
    }

    pub(crate) fn set_button(&mut self, button: Button, is_down: bool) {
        if button == Button::Left && is_down && !self.button_down(button) {
            (self.drag_start, self.has_focus) = (self.pointer, true);
        }
        self.buttons.set(button, is_down);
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
                    && let Some(key) = key_at(code)
                {
                    self.set_key(key, event.state.is_pressed());
                }
            }
            WindowEvent::MouseInput { state, button, .. } => {
                let button = match button {
                    MouseButton::Left => Button::Left,
                    MouseButton::Right => Button::Right,
                    MouseButton::Middle => Button::Middle,
                    _ => return,
                };
                self.set_button(button, state.is_pressed());
            }
            WindowEvent::CursorMoved { position, .. } => self.set_pointer(pixel(*position)),
            WindowEvent::MouseWheel { delta, .. } => {
                self.wheel += match *delta {
                    MouseScrollDelta::LineDelta(x, y) => Vec2::new(x, y),
                    MouseScrollDelta::PixelDelta(step) => pixel(step) / PIXELS_PER_NOTCH,
                }
            }
            WindowEvent::Touch(touch) => self.touch(touch.id, touch.phase, pixel(touch.location)),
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

    fn touch(&mut self, id: u64, phase: TouchPhase, position: Vec2) {
        if phase == TouchPhase::Started && self.fingers.is_empty() {
            self.first_finger = Some(id);
        }
        let is_down = matches!(phase, TouchPhase::Started | TouchPhase::Moved);
        match self.fingers.iter_mut().find(|(other, _)| *other == id) {
            Some(finger) => finger.1 = position,
            None => self.fingers.push((id, position)),
        }
        self.fingers.retain(|(other, _)| is_down || *other != id);
        if self.first_finger == Some(id) {
            self.pointer = Some(position);
            self.set_button(Button::Left, is_down);
            self.first_finger.take_if(|_| !is_down);
        }
    }
}

fn pixel(position: PhysicalPosition<f64>) -> Vec2 {
    Vec2::new(position.x as f32, position.y as f32)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn input() -> Input {
        Input::new(Camera::fit([100.0, 100.0], [400, 200]))
    }

    #[test]
    fn a_tap_within_one_frame_is_seen_once() {
        let mut input = input();
        input.keys.set(Key::Space, true);
        input.keys.set(Key::Space, false);
        assert!(input.key_pressed(Key::Space) && input.key_released(Key::Space));
        assert!(!input.key_down(Key::Space));
        input.end_frame();
        assert!(!input.key_pressed(Key::Space));
    }

    #[test]
    fn losing_focus_releases_held_keys() {
        let mut input = input();
        input.keys.set(Key::KeyA, true);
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
