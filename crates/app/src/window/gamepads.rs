//! Reads gamepads through gilrs.

use std::time::Duration;

use gilrs::ev::filter::{Filter, axis_dpad_to_button};
use gilrs::{Axis, Button, EventType, GamepadId, Gilrs, GilrsBuilder};
use glam::Vec2;
use winit::event::ElementState;

use crate::input::{GamepadReport, RawEvent};
use crate::{Frame, GamepadButton, Side};

/// Gamepads wake no event loop, so one that sleeps asks them this often. Asking draws no frame.
const POLL_INTERVAL: Duration = Duration::from_millis(16);
/// The same while none is connected.
const EMPTY_POLL_INTERVAL: Duration = Duration::from_millis(500);

pub(super) struct Gamepads {
    gilrs: Gilrs,
    /// gilrs has no event for the gamepads that are there at the start.
    has_announced: bool,
}

impl Gamepads {
    /// There are none where the platform has no gamepads to offer, and the game then runs on its other input.
    pub fn open() -> Option<Self> {
        // The default filters have a dead zone of their own, and force feedback keeps a thread awake.
        let builder = GilrsBuilder::new().with_default_filters(false).with_force_feedback(false);
        Some(Self { gilrs: builder.build().ok()?, has_announced: false })
    }

    pub fn poll_interval(&self) -> Duration {
        if self.gilrs.gamepads().next().is_some() { POLL_INTERVAL } else { EMPTY_POLL_INTERVAL }
    }

    pub fn deliver(&mut self, frame: &mut Frame) {
        if !self.has_announced {
            self.has_announced = true;
            for (id, _) in self.gilrs.gamepads() {
                self.deliver_one(id, EventType::Connected, frame);
            }
        }
        while let Some(event) = self.gilrs.next_event().filter_ev(&axis_dpad_to_button, &mut self.gilrs) {
            // The filter makes events of its own, which gilrs has not seen.
            self.gilrs.update(&event);
            self.deliver_one(event.id, event.event, frame);
        }
    }

    fn deliver_one(&self, id: GamepadId, event: EventType, frame: &mut Frame) {
        if let Some(report) = report_for(event, self.gilrs.gamepad(id)) {
            frame.receive(RawEvent::Gamepad(usize::from(id) as u32, report));
        }
    }
}

fn report_for(event: EventType, gamepad: gilrs::Gamepad<'_>) -> Option<GamepadReport> {
    // gilrs has y up.
    let stick = |x, y| Vec2::new(gamepad.value(x), -gamepad.value(y));
    Some(match event {
        EventType::Connected => GamepadReport::Connected { name: gamepad.name().to_owned() },
        EventType::Disconnected => GamepadReport::Disconnected,
        EventType::ButtonPressed(button, _) => {
            GamepadReport::Button(button_for(button)?, ElementState::Pressed)
        }
        EventType::ButtonReleased(button, _) => {
            GamepadReport::Button(button_for(button)?, ElementState::Released)
        }
        EventType::ButtonChanged(Button::LeftTrigger2, pull, _) => GamepadReport::Trigger(Side::Left, pull),
        EventType::ButtonChanged(Button::RightTrigger2, pull, _) => GamepadReport::Trigger(Side::Right, pull),
        EventType::AxisChanged(Axis::LeftStickX | Axis::LeftStickY, ..) => {
            GamepadReport::Stick(Side::Left, stick(Axis::LeftStickX, Axis::LeftStickY))
        }
        EventType::AxisChanged(Axis::RightStickX | Axis::RightStickY, ..) => {
            GamepadReport::Stick(Side::Right, stick(Axis::RightStickX, Axis::RightStickY))
        }
        _ => return None,
    })
}

fn button_for(button: Button) -> Option<GamepadButton> {
    Some(match button {
        Button::South => GamepadButton::South,
        Button::East => GamepadButton::East,
        Button::West => GamepadButton::West,
        Button::North => GamepadButton::North,
        Button::LeftTrigger => GamepadButton::LeftBumper,
        Button::RightTrigger => GamepadButton::RightBumper,
        Button::LeftTrigger2 => GamepadButton::LeftTrigger,
        Button::RightTrigger2 => GamepadButton::RightTrigger,
        Button::LeftThumb => GamepadButton::LeftStick,
        Button::RightThumb => GamepadButton::RightStick,
        Button::Select => GamepadButton::Select,
        Button::Start => GamepadButton::Start,
        Button::Mode => GamepadButton::Home,
        Button::DPadUp => GamepadButton::DpadUp,
        Button::DPadDown => GamepadButton::DpadDown,
        Button::DPadLeft => GamepadButton::DpadLeft,
        Button::DPadRight => GamepadButton::DpadRight,
        Button::C | Button::Z | Button::Unknown => return None,
    })
}
