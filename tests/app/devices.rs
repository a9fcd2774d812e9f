//! The cursor and gamepads.

use std::cell::Cell;

use spritekiln::app::{Cursor, Event, GamepadButton, GamepadEvent, Side};
use spritekiln::prelude::*;

use crate::stage::{app, events_from, replay};

#[test]
fn a_cursors_shape_lasts_for_the_frames_that_set_it() {
    let mut game = replay(app(), |frame| {
        if frame.input().button_down(Button::Left) {
            frame.set_cursor(Cursor::Grabbing);
        }
    });
    assert_eq!(game.press_button(Button::Left).play(2).unwrap().cursor(), Cursor::Grabbing);
    assert_eq!(game.release_button(Button::Left).play(1).unwrap().cursor(), Cursor::Default);
}

#[test]
fn a_captured_cursor_gives_motion_and_is_let_go_without_the_focus() {
    let moved = Cell::new(Vec2::ZERO);
    let mut game = replay(app(), |frame| {
        moved.set(moved.get() + frame.input().motion());
        if frame.input().key_pressed(Key::KeyC) {
            frame.capture_cursor(true);
        }
    });
    game.move_mouse_by([99.0, 99.0]).tap(Key::KeyC).play(1).unwrap();
    game.move_mouse_by([3.0, 0.0]).move_mouse_by([1.0, -2.0]).play(2).unwrap();
    assert_eq!((moved.get(), game.cursor()), (vec2(4.0, -2.0), Cursor::Hidden));
    assert!(!game.set_focus(false).play(1).unwrap().frame().is_cursor_captured());
    assert!(game.set_focus(true).play(1).unwrap().frame().is_cursor_captured());
}

#[test]
fn a_gamepad_that_is_unplugged_lets_go_first() {
    let events = events_from(|game| {
        game.press_gamepad(3, GamepadButton::Start)
            .connect_gamepad(3, "Pad")
            .press_gamepad(3, GamepadButton::South);
        game.move_stick(3, Side::Left, [0.0, -1.0])
            .pull_trigger(3, Side::Right, f32::NAN)
            .disconnect_gamepad(3);
    });
    let expected = [
        GamepadEvent::Connected,
        GamepadEvent::Pressed(GamepadButton::South),
        GamepadEvent::StickMoved(Side::Left, Vec2::NEG_Y),
        GamepadEvent::Released(GamepadButton::South),
        GamepadEvent::StickMoved(Side::Left, Vec2::ZERO),
        GamepadEvent::Disconnected,
    ];
    assert_eq!(events, expected.map(|event| Event::Gamepad { id: 3, event }));
}

#[test]
fn the_dead_zone_is_round_and_a_tremor_within_it_draws_no_frame() {
    let frames = Cell::new(0);
    let mut game = replay(app().on_demand(true).dead_zone(0.2), |_| frames.set(frames.get() + 1));
    game.connect_gamepad(0, "Pad").play(5).unwrap().move_stick(0, Side::Right, [0.1, 0.1]).play(5).unwrap();
    assert_eq!(frames.get(), 1);
    for (position, expected) in [([0.36, 0.48], vec2(0.3, 0.4)), ([3.0, 4.0], vec2(0.6, 0.8))] {
        let input = game.move_stick(0, Side::Right, position).play(1).unwrap().frame().input();
        assert!(input.gamepad(0).unwrap().stick(Side::Right).abs_diff_eq(expected, 1e-6));
    }
    assert_eq!(frames.get(), 3);
}
