//! What the player asks of a game, once shortcuts and the menu's own presses are left out.

use spritekiln::app::KeyPress;
use spritekiln::glam::IVec2;
use spritekiln::prelude::*;

/// Something that the player does once.
#[derive(Clone, Copy)]
pub enum Action {
    Press(KeyPress),
    /// A finger was lifted, or the mouse's button was let go.
    Lift(Drag),
}

/// The way of a finger, or of the mouse with its button down. A tap is a drag that goes nowhere.
#[derive(Clone, Copy)]
pub struct Drag {
    pub start: Vec2,
    pub position: Vec2,
    /// How far it has come since it began, or since another finger was lifted.
    pub swipe: Vec2,
}

pub struct Controls {
    /// What has happened since the game last took its controls, in order.
    pub actions: Vec<Action>,
    pub held_keys: Vec<Key>,
    /// Where the fingers and the pressed mouse are, oldest first.
    pub held_points: Vec<Vec2>,
}

impl Controls {
    /// The keys that are held, and those that were pressed too briefly to be seen held.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let pressed = self.actions.iter().filter_map(|action| match action {
            Action::Press(press) => Some(press.key),
            Action::Lift(_) => None,
        });
        self.held_keys.iter().copied().chain(pressed)
    }

    /// Where fingers were lifted. A brief tap is seen only here.
    pub fn lifted_points(&self) -> impl Iterator<Item = Vec2> {
        self.actions.iter().filter_map(|action| match action {
            Action::Lift(drag) => Some(drag.position),
            Action::Press(_) => None,
        })
    }

    /// Which way the keys point: -1, 0 or 1 along each axis, with y down.
    pub fn direction(&self) -> Vec2 {
        let is_wanted = |way: &IVec2| self.keys().any(|key| way_of(key) == Some(*way));
        let ways = [IVec2::NEG_X, IVec2::X, IVec2::NEG_Y, IVec2::Y];
        ways.into_iter().filter(is_wanted).sum::<IVec2>().as_vec2()
    }
}

/// The way of an arrow key, or of W, A, S or D.
pub fn way_of(key: Key) -> Option<IVec2> {
    match key {
        Key::ArrowLeft | Key::KeyA => Some(IVec2::NEG_X),
        Key::ArrowRight | Key::KeyD => Some(IVec2::X),
        Key::ArrowUp | Key::KeyW => Some(IVec2::NEG_Y),
        Key::ArrowDown | Key::KeyS => Some(IVec2::Y),
        _ => None,
    }
}
