//! The part of a replay's script that stands in for gamepads.

use glam::Vec2;
use winit::event::ElementState;

use super::Replay;
use crate::input::{GamepadReport, RawEvent};
use crate::{GamepadButton, Side};

impl Replay<'_> {
    /// Plugs in a gamepad with this id. One that is not connected does nothing.
    pub fn connect_gamepad(&mut self, id: u32, name: impl Into<String>) -> &mut Self {
        self.send(RawEvent::Gamepad(id, GamepadReport::Connected { name: name.into() }))
    }

    /// Unplugs a gamepad.
    pub fn disconnect_gamepad(&mut self, id: u32) -> &mut Self {
        self.send(RawEvent::Gamepad(id, GamepadReport::Disconnected))
    }

    /// Holds a gamepad's button down.
    pub fn press_gamepad(&mut self, id: u32, button: GamepadButton) -> &mut Self {
        self.send(RawEvent::Gamepad(id, GamepadReport::Button(button, ElementState::Pressed)))
    }

    /// Lets a gamepad's button go.
    pub fn release_gamepad(&mut self, id: u32, button: GamepadButton) -> &mut Self {
        self.send(RawEvent::Gamepad(id, GamepadReport::Button(button, ElementState::Released)))
    }

    /// Moves a stick to a position from -1 to 1, with y down. The dead zone applies to it.
    pub fn move_stick(&mut self, id: u32, side: Side, position: impl Into<Vec2>) -> &mut Self {
        self.send(RawEvent::Gamepad(id, GamepadReport::Stick(side, position.into())))
    }

    /// Pulls a trigger, from 0 to 1. Its button is pressed apart from that.
    pub fn pull_trigger(&mut self, id: u32, side: Side, pull: f32) -> &mut Self {
        self.send(RawEvent::Gamepad(id, GamepadReport::Trigger(side, pull)))
    }
}
