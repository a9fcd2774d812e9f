//! The part of a replay's script that stands in for the mouse and the touch screen.

use glam::Vec2;
use winit::event::{ElementState, TouchPhase};

use super::Replay;
use crate::input::RawEvent;
use crate::{Button, Cursor};

impl Replay<'_> {
    /// Moves the pointer to a point of the design area.
    pub fn point_at(&mut self, point: impl Into<Vec2>) -> &mut Self {
        let pixel = self.frame.screen().world_to_pixel(point);
        self.send(RawEvent::PointerMoved(pixel))
    }

    /// Holds a button of the mouse down.
    pub fn press_button(&mut self, button: Button) -> &mut Self {
        self.send(RawEvent::Button(button, ElementState::Pressed))
    }

    /// Lets a button go.
    pub fn release_button(&mut self, button: Button) -> &mut Self {
        self.send(RawEvent::Button(button, ElementState::Released))
    }

    /// Moves the pointer to a point and clicks the left button there, before the next frame.
    pub fn click(&mut self, point: impl Into<Vec2>) -> &mut Self {
        self.point_at(point).press_button(Button::Left).release_button(Button::Left)
    }

    /// Takes the mouse out of the window.
    pub fn leave_window(&mut self) -> &mut Self {
        self.send(RawEvent::PointerLeft)
    }

    /// Moves the mouse by this much, if the game has [captured](crate::Frame::capture_cursor) it.
    pub fn move_mouse_by(&mut self, step: impl Into<Vec2>) -> &mut Self {
        if self.frame.is_cursor_captured { self.send(RawEvent::MouseMotion(step.into())) } else { self }
    }

    /// The cursor's shape after the last frame.
    pub fn cursor(&self) -> Cursor {
        if self.frame.is_cursor_captured { Cursor::Hidden } else { self.frame.requests.cursor }
    }

    /// Turns the wheel by this many notches. Away from the user is positive y.
    pub fn scroll(&mut self, notches: impl Into<Vec2>) -> &mut Self {
        self.send(RawEvent::Wheel(notches.into()))
    }

    /// Puts the finger with this id down on a point of the design area.
    pub fn start_touch(&mut self, id: u64, point: impl Into<Vec2>) -> &mut Self {
        self.touch(id, TouchPhase::Started, point.into())
    }

    /// Moves a finger that is down.
    pub fn move_touch(&mut self, id: u64, point: impl Into<Vec2>) -> &mut Self {
        self.touch(id, TouchPhase::Moved, point.into())
    }

    /// Lifts a finger, where it is.
    pub fn end_touch(&mut self, id: u64) -> &mut Self {
        self.finish_touch(id, TouchPhase::Ended)
    }

    /// Takes a finger away, as the system does for a gesture of its own.
    pub fn cancel_touch(&mut self, id: u64) -> &mut Self {
        self.finish_touch(id, TouchPhase::Cancelled)
    }

    fn touch(&mut self, id: u64, phase: TouchPhase, point: Vec2) -> &mut Self {
        let pixel = self.frame.screen().world_to_pixel(point);
        self.fingers.insert(id, pixel);
        self.send(RawEvent::Touch { id, phase, pixel })
    }

    fn finish_touch(&mut self, id: u64, phase: TouchPhase) -> &mut Self {
        let Some(pixel) = self.fingers.remove(&id) else { return self };
        self.send(RawEvent::Touch { id, phase, pixel })
    }
}
