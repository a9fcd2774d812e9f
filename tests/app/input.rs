//! Events, typed text, input methods, the clipboard and dropped files.

use std::cell::{Cell, RefCell};

use spritekiln::app::winit::event::{Ime, WindowEvent};
use spritekiln::app::{Event, KeyPress};
use spritekiln::prelude::*;

use crate::stage::{app, events_from, replay};

fn presses(events: &[Event]) -> Vec<KeyPress> {
    let press_of = |event: &Event| if let Event::KeyPressed(press) = event { Some(*press) } else { None };
    events.iter().filter_map(press_of).collect()
}

fn preedit(text: &str, cursor: Option<std::ops::Range<usize>>) -> Event {
    Event::ImePreedit { text: text.to_owned(), cursor }
}

#[test]
fn presses_come_in_order_with_the_modifiers_of_their_moment() {
    let events = events_from(|game| {
        game.tap(Key::ArrowUp).chord([Key::ShiftRight, Key::ArrowLeft]).press(Key::KeyA).repeat(Key::KeyA);
    });
    let seen: Vec<_> =
        presses(&events).iter().map(|press| (press.key, press.modifiers.shift, press.is_repeat)).collect();
    let expected = [
        (Key::ArrowUp, false, false),
        (Key::ShiftRight, true, false),
        (Key::ArrowLeft, true, false),
        (Key::KeyA, false, false),
        (Key::KeyA, false, true),
    ];
    assert_eq!(seen, expected);
}

#[test]
fn each_event_reaches_exactly_one_fixed_step() {
    for step_seconds in [1.0 / 240.0, 1.0 / 60.0, 1.0 / 13.0] {
        let seen = RefCell::new(Vec::new());
        let mut game = replay(app().fixed_step(step_seconds), |frame| {
            while frame.step() {
                seen.borrow_mut().extend(frame.input().key_presses().map(|press| press.key));
            }
        });
        game.tap(Key::KeyA).play(1).unwrap().tap(Key::KeyB).tap(Key::KeyA).play(10).unwrap();
        assert_eq!(seen.take(), [Key::KeyA, Key::KeyB, Key::KeyA]);
    }
}

#[test]
fn positions_are_in_the_design_area() {
    let events = events_from(|game| _ = game.click([30.0, 40.0]).scroll([0.0, f32::NAN]).scroll([0.0, 2.0]));
    let [
        Event::PointerMoved(point),
        Event::ButtonPressed(press),
        Event::ButtonReleased(_),
        Event::Wheel(notches),
    ] = &events[..]
    else {
        panic!("{events:?}");
    };
    assert_eq!(
        (*point, press.position, *notches),
        (vec2(30.0, 40.0), Some(vec2(30.0, 40.0)), vec2(0.0, 2.0))
    );
}

#[test]
fn typed_text_has_no_control_characters() {
    let events = events_from(|game| _ = game.type_text("é\r\u{8}\t!"));
    assert_eq!(events, [Event::Text("é".to_owned()), Event::Text("!".to_owned())]);
}

#[test]
fn winits_input_method_events_give_preedit_text_and_a_commit() {
    let events = events_from(|game| {
        for ime in [
            Ime::Enabled,
            Ime::Preedit(String::new(), None),
            Ime::Preedit("にほん".to_owned(), Some((9, 9))),
            Ime::Preedit("日本".to_owned(), Some((0, 6))),
            Ime::Preedit(String::new(), None),
            Ime::Commit("日本".to_owned()),
            Ime::Preedit("ご".to_owned(), None),
            Ime::Disabled,
        ] {
            game.window_event(WindowEvent::Ime(ime));
        }
    });
    let expected = [
        preedit("にほん", Some(9..9)),
        preedit("日本", Some(0..6)),
        preedit("", None),
        Event::ImeCommit("日本".to_owned()),
        preedit("ご", None),
        preedit("", None),
    ];
    assert_eq!(events, expected);
}

#[test]
fn the_input_method_is_on_only_in_frames_that_ask_and_follows_the_camera() {
    let asks = Cell::new(true);
    let mut game = replay(app(), |frame| {
        frame.set_camera(frame.screen().zoomed(2.0).looking_at([0.0, 0.0]));
        if asks.get() {
            frame.accept_text(Rect::new([5.0, 10.0], [1.0, 8.0]));
        }
    });
    assert_eq!(game.play(1).unwrap().caret(), Some(Rect::new([60.0, 70.0], [2.0, 16.0])));
    asks.set(false);
    assert_eq!(game.play(1).unwrap().caret(), None);
}

#[test]
fn what_a_game_copies_comes_back_with_the_paste_shortcut() {
    let pasted = RefCell::new(Vec::new());
    let mut game = replay(app(), |frame| {
        if frame.input().key_pressed(Key::KeyC) {
            frame.copy_text("one\r\ntwo");
        }
        for event in frame.input().events() {
            if let Event::Paste(text) = event {
                pasted.borrow_mut().push(text.clone());
            }
        }
    });
    game.tap(Key::KeyC).play(1).unwrap();
    assert_eq!(game.clipboard(), Some("one\r\ntwo"));
    game.tap(Key::KeyV).chord([Key::SuperLeft, Key::KeyV]).chord([Key::ControlRight, Key::KeyV]);
    game.set_clipboard("three").set_apple_shortcuts(true).chord([Key::SuperLeft, Key::KeyV]).play(1).unwrap();
    assert_eq!(pasted.take(), ["one\ntwo", "three"]);
}

#[test]
fn dropped_files_are_read_by_path_or_from_memory_and_a_folder_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.txt");
    std::fs::write(&path, "on disk").unwrap();
    let events = events_from(|game| {
        game.drop_file(&path).drop_bytes("b.txt", "in a page").drop_file(folder.path());
    });
    let [Event::FileDropped(a), Event::FileDropped(b), Event::FileDropped(c)] = &events[..] else {
        panic!("{events:?}");
    };
    assert_eq!((a.name(), a.path(), a.read().unwrap()), ("a.txt", Some(&*path), b"on disk".to_vec()));
    assert_eq!((b.name(), b.path(), b.read().unwrap()), ("b.txt", None, b"in a page".to_vec()));
    assert!(c.read().unwrap_err().to_string().contains("not a plain file"));
}

#[test]
fn losing_the_focus_lets_go_of_modifiers_and_cancels_fingers() {
    let mut game = replay(app(), |_| {});
    game.press(Key::AltLeft).start_touch(1, [10.0, 10.0]).play(1).unwrap();
    assert!(game.frame().input().modifiers().alt);
    let input = game.move_touch(1, [90.0, 10.0]).set_focus(false).frame().input();
    assert!(!input.modifiers().alt && !input.has_focus());
    assert!(!input.button_down(Button::Left) && input.drag().is_none());
}

#[test]
fn a_replays_seed_is_fixed() {
    assert_eq!(replay(app(), |_| {}).frame().seed(), 0);
    assert_eq!(replay(app().seed(7), |_| {}).frame().seed(), 7);
}

#[test]
fn steady_input_allocates_nothing() {
    let mut game = replay(app(), |frame| while frame.step() {});
    for round in 0..4_u8 {
        let point = Vec2::splat(f32::from(round));
        let counted = allocation_counter::measure(|| {
            game.tap(Key::KeyA).click(point).scroll([0.0, 1.0]).start_touch(1, point + 0.5).end_touch(1);
        });
        assert!(round == 0 || counted.count_total == 0, "round {round}: {counted:?}");
        game.play(1).unwrap();
    }
}

#[test]
fn losing_the_focus_in_a_drag_is_no_click() {
    let events = events_from(|game| {
        game.point_at([10.0, 10.0]).press_button(Button::Left).set_focus(false);
    });
    assert_eq!(events[2..], [Event::ButtonCancelled(Button::Left), Event::Focused(false)]);
}
