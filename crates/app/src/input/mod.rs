//! The state of the keys, the mouse and touches.

mod events;
mod key;
mod press_state;

use glam::Vec2;
use spritekiln_core::Camera;

pub use self::key::Key;
use self::press_state::PressState;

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
    /// A number that stays the same for as long as the finger stays down.
    pub id: u64,
    /// Where the finger is, in design units.
    pub position: Vec2,
}

/// The state of the keys, the mouse and touches. A tap shorter than a frame still counts as pressed.
#[derive(Debug)]
pub struct Input {
    /// The screen's camera. Positions are kept in physical pixels, and this turns them into design units.
    pub(crate) camera: Camera,
    keys: PressState<Key>,
    buttons: PressState<Button>,
    pointer: Option<Vec2>,
    wheel: Vec2,
    fingers: Vec<Finger>,
    /// The id of the finger that acts as the mouse.
    first_finger: Option<u64>,
    /// Where the left button last went down.
    drag_start: Option<Vec2>,
    has_focus: bool,
}

/// A [`Touch`] in physical pixels.
#[derive(Debug)]
struct Finger {
    id: u64,
    pixel: Vec2,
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
        let right = self.key_down(Key::ArrowRight) || self.key_down(Key::KeyD);
        let left = self.key_down(Key::ArrowLeft) || self.key_down(Key::KeyA);
        let down = self.key_down(Key::ArrowDown) || self.key_down(Key::KeyS);
        let up = self.key_down(Key::ArrowUp) || self.key_down(Key::KeyW);
        Vec2::new(axis(left, right), axis(up, down))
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
        if !self.button_down(Button::Left) && !self.button_released(Button::Left) {
            return None;
        }
        let start = self.drag_start?;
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
        self.fingers
            .iter()
            .map(|finger| Touch { id: finger.id, position: self.camera.pixel_to_world(finger.pixel) })
    }

    pub(crate) fn new(camera: Camera) -> Self {
        Self {
            camera,
            keys: PressState::new(),
            buttons: PressState::new(),
            pointer: None,
            wheel: Vec2::ZERO,
            fingers: Vec::new(),
            first_finger: None,
            drag_start: None,
            has_focus: true,
        }
    }
}

/// -1, 0 or 1, for two opposite directions that cancel when both are held.
fn axis(is_negative_held: bool, is_positive_held: bool) -> f32 {
    match (is_negative_held, is_positive_held) {
        (true, false) => -1.0,
        (false, true) => 1.0,
        _ => 0.0,
    }
}
