//! The state of gamepads. These types are there without the `gamepad` feature too, for replays.

use glam::Vec2;
use winit::event::ElementState;

use super::press_state::PressState;
use super::{Event, Input};

/// A button of a gamepad, named by its place.
///
/// ```
/// # use spritekiln::{app::*, prelude::*};
/// fn jumps(pad: &Gamepad) -> bool {
///     pad.button_pressed(GamepadButton::South)
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum GamepadButton {
    /// The lowest of the four on the right: A on an Xbox pad, and the cross on a PlayStation's.
    South,
    /// The right one of those.
    East,
    /// The left one of those.
    West,
    /// The top one of those.
    North,
    /// The left shoulder button.
    LeftBumper,
    /// The right shoulder button.
    RightBumper,
    /// The left trigger, when it is pulled most of the way.
    LeftTrigger,
    /// The right trigger, when it is pulled most of the way.
    RightTrigger,
    /// The left stick, when it is pushed in.
    LeftStick,
    /// The right stick, when it is pushed in.
    RightStick,
    /// Select, Back or Share.
    Select,
    /// Start or Options.
    Start,
    /// The button with the maker's logo.
    Home,
    /// Up on the directional pad.
    DpadUp,
    /// Down on the directional pad.
    DpadDown,
    /// Left on the directional pad.
    DpadLeft,
    /// Right on the directional pad.
    DpadRight,
}

/// One of a gamepad's two sticks, or of its two triggers.
///
/// ```
/// # use spritekiln::{app::*, prelude::*};
/// fn throttle(pad: &Gamepad) -> f32 {
///     pad.trigger(Side::Right) - pad.trigger(Side::Left)
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Side {
    /// The left one.
    Left,
    /// The right one.
    Right,
}

/// What has happened to a gamepad.
///
/// ```
/// # use spritekiln::{app::*, prelude::*};
/// fn is_unplugged(event: &Event) -> bool {
///     matches!(event, Event::Gamepad { event: GamepadEvent::Disconnected, .. })
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum GamepadEvent {
    /// It was plugged in, or was there at the start.
    Connected,
    /// It is gone. Its buttons were released and its sticks centred just before.
    Disconnected,
    /// A button went down.
    Pressed(GamepadButton),
    /// A button came up.
    Released(GamepadButton),
    /// A stick moved to what [`Gamepad::stick`] gives.
    StickMoved(Side, Vec2),
    /// A trigger moved to what [`Gamepad::trigger`] gives.
    TriggerMoved(Side, f32),
}

/// A gamepad that is connected.
///
/// ```
/// # use spritekiln::{app::*, prelude::*};
/// fn steering(input: &Input) -> Vec2 {
///     input.gamepads().first().map_or(input.direction(), |pad| pad.stick(Side::Left))
/// }
/// ```
#[derive(Debug)]
pub struct Gamepad {
    id: u32,
    name: String,
    buttons: PressState<GamepadButton>,
    sticks: [Vec2; 2],
    triggers: [f32; 2],
}

impl Gamepad {
    /// A small number that stays the same for as long as it is connected.
    pub fn id(&self) -> u32 {
        self.id
    }

    /// The name of its model.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// Whether a button is held.
    pub fn button_down(&self, button: GamepadButton) -> bool {
        self.buttons.is_down(button)
    }

    /// Whether a button went down since the last frame.
    pub fn button_pressed(&self, button: GamepadButton) -> bool {
        self.buttons.pressed.contains(&button)
    }

    /// Whether a button came up since the last frame.
    pub fn button_released(&self, button: GamepadButton) -> bool {
        self.buttons.released.contains(&button)
    }

    /// Where a stick points, with y down. Its length is 0 in the [dead zone](crate::App::dead_zone), and grows to 1.
    pub fn stick(&self, side: Side) -> Vec2 {
        self.sticks[side as usize]
    }

    /// How far a trigger is pulled, from 0 to 1.
    pub fn trigger(&self, side: Side) -> f32 {
        self.triggers[side as usize]
    }

    pub(super) fn end_frame(&mut self) {
        self.buttons.end_frame();
    }

    /// Takes in a button's or an axis's report, and returns what that has changed.
    fn apply(&mut self, report: &GamepadReport, dead_zone: f32) -> Option<GamepadEvent> {
        match *report {
            GamepadReport::Button(button, ElementState::Pressed) if !self.button_down(button) => {
                self.buttons.press(button);
                Some(GamepadEvent::Pressed(button))
            }
            GamepadReport::Button(button, ElementState::Released) if self.button_down(button) => {
                self.buttons.release(button);
                Some(GamepadEvent::Released(button))
            }
            GamepadReport::Stick(side, position) if position.is_finite() => {
                let position = outside_dead_zone(position, dead_zone);
                let old = std::mem::replace(&mut self.sticks[side as usize], position);
                (old != position).then_some(GamepadEvent::StickMoved(side, position))
            }
            GamepadReport::Trigger(side, pull) if pull.is_finite() => {
                let pull = pull.clamp(0.0, 1.0);
                let old = std::mem::replace(&mut self.triggers[side as usize], pull);
                (old != pull).then_some(GamepadEvent::TriggerMoved(side, pull))
            }
            _ => None,
        }
    }
}

/// The zone is round, so that it does not pull a slight slant onto an axis. Past it the length starts again from 0.
fn outside_dead_zone(position: Vec2, dead_zone: f32) -> Vec2 {
    let length = (position.length() - dead_zone) / (1.0 - dead_zone);
    if length > 0.0 { position.normalize_or_zero() * length.min(1.0) } else { Vec2::ZERO }
}

/// What a gamepad itself tells.
#[derive(Clone, Debug, PartialEq)]
#[cfg_attr(
    all(target_family = "wasm", not(feature = "gamepad")),
    allow(dead_code, reason = "the web has no replays")
)]
pub(crate) enum GamepadReport {
    Connected { name: String },
    Disconnected,
    Button(GamepadButton, ElementState),
    Stick(Side, Vec2),
    Trigger(Side, f32),
}

impl Input {
    /// The gamepads that are connected, oldest first. A window has none without the `gamepad` feature.
    pub fn gamepads(&self) -> &[Gamepad] {
        &self.gamepads
    }

    /// The gamepad with this id, while it is connected.
    pub fn gamepad(&self, id: u32) -> Option<&Gamepad> {
        self.gamepads.iter().find(|gamepad| gamepad.id == id)
    }

    pub(super) fn apply_gamepad(&mut self, id: u32, report: &GamepadReport) {
        let index = self.gamepads.iter().position(|gamepad| gamepad.id == id);
        let event = match (report, index) {
            (GamepadReport::Connected { name }, None) => {
                let buttons = PressState::new();
                self.gamepads.push(Gamepad {
                    id,
                    name: name.clone(),
                    buttons,
                    sticks: [Vec2::ZERO; 2],
                    triggers: [0.0; 2],
                });
                Some(GamepadEvent::Connected)
            }
            (GamepadReport::Disconnected, Some(index)) => {
                self.let_go_of_gamepad(index);
                self.gamepads.remove(index);
                Some(GamepadEvent::Disconnected)
            }
            (_, Some(index)) => self.gamepads[index].apply(report, self.dead_zone),
            (_, None) => None,
        };
        if let Some(event) = event {
            self.record(Event::Gamepad { id, event });
        }
    }

    fn let_go_of_gamepad(&mut self, index: usize) {
        let id = self.gamepads[index].id;
        while let Some(&button) = self.gamepads[index].buttons.down.first() {
            self.apply_gamepad(id, &GamepadReport::Button(button, ElementState::Released));
        }
        for side in [Side::Left, Side::Right] {
            self.apply_gamepad(id, &GamepadReport::Stick(side, Vec2::ZERO));
            self.apply_gamepad(id, &GamepadReport::Trigger(side, 0.0));
        }
    }
}
