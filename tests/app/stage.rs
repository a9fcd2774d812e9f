//! A small game for the tests, and a way to see what it has seen.

use std::cell::RefCell;

use spritekiln::app::{Event, Replay};
use spritekiln::prelude::*;

/// A square design area of 100 units.
pub fn app() -> App {
    App::new("Test", [100.0, 100.0])
}

/// Replays a game with no art, at two pixels to a unit.
pub fn replay<'a>(app: App, update: impl FnMut(&mut Frame) + 'a) -> Replay<'a> {
    app.replay(Library::new(), [200, 200], update).unwrap()
}

/// The events that a game gets from a script, with one more frame after it.
pub fn events_from(script: impl FnOnce(&mut Replay)) -> Vec<Event> {
    let seen = RefCell::new(Vec::new());
    let mut game = replay(app(), |frame| seen.borrow_mut().extend_from_slice(frame.input().events()));
    script(&mut game);
    game.play(1).unwrap();
    seen.take()
}

/// A library with one round sprite, whose edge shows whether it is sharp.
pub fn disc_library() -> (Library, SpriteId) {
    let mut library = Library::new();
    let disc = Group::new().fill(Path::circle([0.0, 0.0], 10.0), Color::hex(0xffc83d));
    let id = library.insert("disc", Drawing::new(disc).unwrap()).unwrap();
    (library, id)
}
