//! The state of the keys, the mouse and touches.

mod apply;
mod dropped_file;
mod event;
mod fingers;
mod gamepad;
mod key;
mod keyboard;
mod layout;
mod modifiers;
mod pinch;
mod press_state;
mod raw_event;
#[cfg(test)]
mod tests;
mod wheel;

use glam::Vec2;
use spritekiln_core::Camera;

#[cfg(any(feature = "egui", feature = "winit-030"))]
pub(crate) use self::apply::MAX_EVENTS;
pub use self::dropped_file::DroppedFile;
pub use self::event::{ButtonEvent, Event, KeyPress};
use self::fingers::Finger;
pub(crate) use self::gamepad::GamepadReport;
pub use self::gamepad::{Gamepad, GamepadButton, GamepadEvent, Side};
pub use self::key::Key;
pub(crate) use self::key::key_for_code;
pub(crate) use self::keyboard::{KeyStroke, Keyboard};
pub(crate) use self::layout::Label;
pub use self::modifiers::Modifiers;
pub use self::pinch::Pinch;
use self::press_state::PressState;
pub(crate) use self::raw_event::RawEvent;
pub(crate) use self::wheel::notches;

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
    /// The side button that goes back a page.
    Back,
    /// The side button that goes forward a page.
    Forward,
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
    events: Vec<Event>,
    keys: PressState<Key>,
    modifiers: Modifiers,
    buttons: PressState<Button>,
    pointer: Option<Vec2>,
    is_pointer_covered: bool,
    wheel: Vec2,
    motion: Vec2,
    gamepads: Vec<Gamepad>,
    dead_zone: f32,
    /// Oldest first. The first acts as the mouse.
    fingers: Vec<Finger>,
    /// In physical pixels.
    pinch: Option<Pinch>,
    /// Where the left button last went down.
    drag_start: Option<Vec2>,
    has_focus: bool,
    /// Whether an input method has pre-edit text.
    is_composing: bool,
    is_file_hovering: bool,
    pub(crate) uses_apple_shortcuts: bool,
}

impl Input {
    /// What has happened since the last frame, in order. In a fixed step, it is what has since the step before.
    ///
    /// ```no_run
    /// # use spritekiln::{app::Event, prelude::*};
    /// # fn update(frame: &Frame, name: &mut String) {
    /// for event in frame.input().events() {
    ///     match event {
    ///         Event::Text(text) | Event::ImeCommit(text) => name.push_str(text),
    ///         Event::KeyPressed(press) if press.logical_key == Key::Escape => name.clear(),
    ///         _ => {}
    ///     }
    /// }
    /// # }
    /// ```
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// The keys that went down since the last frame, in order. Auto-repeat does not count.
    pub fn key_presses(&self) -> impl Iterator<Item = KeyPress> {
        self.events.iter().filter_map(|event| match event {
            Event::KeyPressed(press) if !press.is_repeat => Some(*press),
            _ => None,
        })
    }

    /// The modifiers that are held now. Each press tells those that were held for it.
    pub fn modifiers(&self) -> Modifiers {
        self.modifiers
    }

    /// Whether the user expects Apple's shortcuts: on macOS and iOS, and in a browser on them.
    pub fn uses_apple_shortcuts(&self) -> bool {
        self.uses_apple_shortcuts
    }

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

    /// Where the mouse or the first finger was last seen, in the design area. There is none while egui has the mouse.
    pub fn pointer(&self) -> Option<Vec2> {
        self.visible_pointer().map(|pixel| self.camera.pixel_to_world(pixel))
    }

    /// The point of the world under the pointer, if that is inside this camera's viewport.
    pub fn pointer_in(&self, camera: &Camera) -> Option<Vec2> {
        self.visible_pointer()
            .filter(|pixel| camera.viewport().contains(*pixel))
            .map(|pixel| camera.pixel_to_world(pixel))
    }

    /// The point of this camera's world that is under a point of the design area, such as an event's position.
    pub fn point_in(&self, point: Vec2, camera: &Camera) -> Vec2 {
        camera.pixel_to_world(self.camera.world_to_pixel(point))
    }

    /// How far the pointer has moved since the left button or the first finger went down, in design units.
    /// It lasts into the frame of the release, where it tells a swipe from a tap. A cancelled touch has no release.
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

    /// How far the mouse has moved since the last frame while it was [captured](crate::Frame::capture_cursor), with y
    /// down. The unit is the mouse's own, which is near a pixel, and the window's edges do not stop it.
    pub fn motion(&self) -> Vec2 {
        self.motion
    }

    /// The fingers on the screen, oldest first.
    pub fn touches(&self) -> impl Iterator<Item = Touch> {
        self.fingers.iter().map(|finger| self.touch_of(*finger))
    }

    /// The fingers that went down since the last frame, where they did, even if they are lifted again. Those that
    /// were cancelled in that time do not count.
    pub fn touches_started(&self) -> impl Iterator<Item = Touch> {
        self.events.iter().enumerate().filter_map(|(index, event)| match event {
            Event::TouchStarted(touch) if !is_cancelled(touch.id, &self.events[index..]) => Some(*touch),
            _ => None,
        })
    }

    /// Whether a file is being dragged over the window.
    pub fn is_file_hovering(&self) -> bool {
        self.is_file_hovering
    }

    /// The files that were dropped on the window since the last frame.
    pub fn dropped_files(&self) -> impl Iterator<Item = &DroppedFile> {
        self.events.iter().filter_map(|event| match event {
            Event::FileDropped(file) => Some(file),
            _ => None,
        })
    }

    /// In physical pixels. A click keeps its place, even if the mouse has since gone behind a panel.
    fn visible_pointer(&self) -> Option<Vec2> {
        let has_click = !self.buttons.down.is_empty() || !self.buttons.released.is_empty();
        self.pointer.filter(|_| !self.is_pointer_covered || has_click)
    }

    /// The pointer in physical pixels, unless a finger holds it.
    #[cfg(feature = "egui")]
    pub(crate) fn mouse_pixel(&self) -> Option<Vec2> {
        self.pointer.filter(|_| self.fingers.is_empty())
    }

    pub(crate) fn new(camera: Camera, dead_zone: f32) -> Self {
        Self {
            camera,
            events: Vec::new(),
            keys: PressState::new(),
            modifiers: Modifiers::default(),
            buttons: PressState::new(),
            pointer: None,
            is_pointer_covered: false,
            wheel: Vec2::ZERO,
            motion: Vec2::ZERO,
            gamepads: Vec::new(),
            dead_zone,
            fingers: Vec::new(),
            pinch: None,
            drag_start: None,
            has_focus: true,
            is_composing: false,
            is_file_hovering: false,
            uses_apple_shortcuts: false,
        }
    }
}

/// Whether the first of these events to end a finger's touch cancels it.
fn is_cancelled(id: u64, events: &[Event]) -> bool {
    let outcome = events.iter().find_map(|event| match event {
        Event::TouchEnded(touch) if touch.id == id => Some(false),
        Event::TouchCancelled(touch) if touch.id == id => Some(true),
        _ => None,
    });
    outcome.unwrap_or(false)
}

/// -1, 0 or 1, for two opposite directions that cancel when both are held.
fn axis(is_negative_held: bool, is_positive_held: bool) -> f32 {
    match (is_negative_held, is_positive_held) {
        (true, false) => -1.0,
        (false, true) => 1.0,
        _ => 0.0,
    }
}
