//! Follows the input's events, to know what the player holds and to tell when an action is complete.

use spritekiln::app::{Event, KeyPress};
use spritekiln::prelude::*;

use super::controls::{Action, Drag};

#[derive(Clone, Copy, PartialEq)]
enum Pointer {
    Mouse,
    Finger(u64),
}

#[derive(Default)]
pub struct Hands {
    keys: Vec<Key>,
    /// Oldest first.
    drags: Vec<(Pointer, Drag)>,
}

impl Hands {
    /// The keys that are held. One that went down for a shortcut is not among them.
    pub fn keys(&self) -> &[Key] {
        &self.keys
    }

    pub fn drags(&self) -> impl Iterator<Item = &Drag> {
        self.drags.iter().map(|(_, drag)| drag)
    }

    /// The fingers that are down now will neither steer nor act when they are lifted.
    pub fn forget_drags(&mut self) {
        self.drags.clear();
    }

    /// Returns the action that the event completes, if there is one.
    pub fn follow(&mut self, event: &Event) -> Option<Action> {
        match *event {
            Event::KeyPressed(press) => return self.press_key(press),
            Event::KeyReleased(key) => self.keys.retain(|other| *other != key),

            Event::TouchStarted(touch) => self.start_drag(Pointer::Finger(touch.id), touch.position),
            Event::TouchMoved(touch) => self.move_drag(Pointer::Finger(touch.id), touch.position),
            Event::TouchEnded(touch) => {
                self.move_drag(Pointer::Finger(touch.id), touch.position);
                return self.finish_drag(Pointer::Finger(touch.id));
            }
            Event::TouchCancelled(touch) => self.cancel_drag(Pointer::Finger(touch.id)),

            // A finger presses the left button too, and must not count twice.
            Event::ButtonPressed(press) if press.button == Button::Left && !press.is_touch => {
                self.start_drag(Pointer::Mouse, press.position?);
            }
            Event::PointerMoved(point) => self.move_drag(Pointer::Mouse, point),
            Event::ButtonReleased(release) if release.button == Button::Left => {
                return self.finish_drag(Pointer::Mouse);
            }
            Event::ButtonCancelled(Button::Left) => self.cancel_drag(Pointer::Mouse),
            _ => {}
        }
        None
    }

    fn press_key(&mut self, press: KeyPress) -> Option<Action> {
        if press.modifiers.is_shortcut() {
            return None;
        }
        if !self.keys.contains(&press.key) {
            self.keys.push(press.key);
        }
        (!press.is_repeat).then_some(Action::Press(press))
    }

    fn start_drag(&mut self, pointer: Pointer, point: Vec2) {
        self.drags.push((pointer, Drag { start: point, position: point, swipe: Vec2::ZERO }));
    }

    fn move_drag(&mut self, pointer: Pointer, point: Vec2) {
        if let Some((_, drag)) = self.drags.iter_mut().find(|(other, _)| *other == pointer) {
            drag.swipe += point - drag.position;
            drag.position = point;
        }
    }

    fn finish_drag(&mut self, pointer: Pointer) -> Option<Action> {
        let index = self.drags.iter().position(|(other, _)| *other == pointer)?;
        let (_, finished) = self.drags.remove(index);
        // Fingers that swipe together make one swipe.
        for (_, drag) in &mut self.drags {
            drag.swipe = Vec2::ZERO;
        }
        Some(Action::Lift(finished))
    }

    fn cancel_drag(&mut self, pointer: Pointer) {
        self.drags.retain(|(other, _)| *other != pointer);
    }
}
