//! Tracks the fingers on a touch screen, the oldest of which acts as the mouse.

use glam::Vec2;
use winit::event::TouchPhase;

use super::apply::Holder;
use super::{Button, Event, Input, Pinch, Touch};

/// A [`Touch`] in physical pixels.
#[derive(Clone, Copy, Debug)]
pub(super) struct Finger {
    id: u64,
    pixel: Vec2,
}

impl Input {
    pub(super) fn touch(&mut self, id: u64, phase: TouchPhase, pixel: Vec2) {
        let finger = Finger { id, pixel };
        let index = self.fingers.iter().position(|other| other.id == id);
        match (phase, index) {
            (TouchPhase::Started, None) => self.start_finger(finger),
            (TouchPhase::Started | TouchPhase::Moved, Some(index)) => self.move_finger(index, finger),
            (TouchPhase::Ended, Some(index)) => self.end_finger(index, finger),
            (TouchPhase::Cancelled, Some(index)) => self.cancel_finger(index),
            // This finger was cancelled when the focus went, or went down before the game began.
            (_, None) => {}
        }
    }

    pub(super) fn touch_of(&self, finger: Finger) -> Touch {
        Touch { id: finger.id, position: self.camera.pixel_to_world(finger.pixel) }
    }

    pub(super) fn cancel_fingers(&mut self) {
        // The newest go first, so that none takes over the pointer.
        for index in (0..self.fingers.len()).rev() {
            self.cancel_finger(index);
        }
    }

    fn start_finger(&mut self, finger: Finger) {
        self.fingers.push(finger);
        self.record(Event::TouchStarted(self.touch_of(finger)));
        if self.fingers.len() == 1 {
            self.move_pointer(finger.pixel);
            self.press_button(Button::Left, Holder::Finger);
        }
    }

    fn move_finger(&mut self, index: usize, finger: Finger) {
        // Android reports every finger when one of them moves.
        if self.fingers[index].pixel == finger.pixel {
            return;
        }
        if index < 2
            && let Some(other) = self.fingers.get(1 - index)
        {
            self.pinch =
                Some(Pinch::after_move(self.pinch, other.pixel, self.fingers[index].pixel, finger.pixel));
        }
        self.fingers[index] = finger;
        self.record(Event::TouchMoved(self.touch_of(finger)));
        if index == 0 {
            self.move_pointer(finger.pixel);
        }
    }

    fn end_finger(&mut self, index: usize, finger: Finger) {
        self.fingers.remove(index);
        self.record(Event::TouchEnded(self.touch_of(finger)));
        if index > 0 {
            return;
        }
        self.move_pointer(finger.pixel);
        match self.fingers.first().copied() {
            Some(heir) => {
                // The start moves as far as the pointer does, so that the drag goes on from where it was.
                self.drag_start = self.drag_start.map(|start| start + heir.pixel - finger.pixel);
                self.move_pointer(heir.pixel);
            }
            None => self.release_button(Button::Left, Holder::Finger),
        }
    }

    fn cancel_finger(&mut self, index: usize) {
        let finger = self.fingers.remove(index);
        self.record(Event::TouchCancelled(self.touch_of(finger)));
        if index > 0 {
            return;
        }
        // What the cancelled finger has dragged counts for nothing.
        let heir = self.fingers.first().copied();
        self.drag_start = heir.map(|heir| heir.pixel);
        if let Some(heir) = heir {
            self.move_pointer(heir.pixel);
        } else if self.buttons.is_down(Button::Left) {
            self.buttons.cancel(Button::Left);
            self.record(Event::ButtonCancelled(Button::Left));
        }
    }
}
