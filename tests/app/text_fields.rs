//! A text field that a frame drives: keys, the clipboard, winit's input method events and the pointer.

use std::cell::RefCell;

use spritekiln::app::Replay;
use spritekiln::app::winit::event::{Ime, WindowEvent};
use spritekiln::prelude::*;

use crate::stage::{app, replay};

const AREA: Rect = Rect { min: vec2(10.0, 40.0), max: vec2(90.0, 56.0) };

/// A game with one field, and what it has learnt from that.
struct Chat {
    field: TextField,
    sent: Vec<String>,
    /// The presses of keys that were left to the game.
    game_keys: usize,
    frames: usize,
    zoom: f32,
}

fn chat() -> RefCell<Chat> {
    let field = TextField::new(&TextStyle::new(&Font::default(), 10.0), AREA).clears_on_submit();
    RefCell::new(Chat { field, sent: Vec::new(), game_keys: 0, frames: 0, zoom: 1.0 })
}

fn start(app: App, chat: &RefCell<Chat>) -> Replay<'_> {
    replay(app, |frame| {
        let chat = &mut *chat.borrow_mut();
        frame.set_camera(frame.screen().zoomed(chat.zoom));
        let response = frame.edit_text(&mut chat.field);
        chat.sent.extend(response.submitted);
        if !response.took_keys {
            chat.game_keys += frame.input().key_presses().count();
        }
        chat.frames += 1;
        frame.draw(&chat.field);
    })
}

#[test]
fn a_field_takes_keys_from_a_click_until_escape() {
    let chat = chat();
    let mut game = start(app(), &chat);
    game.tap(Key::KeyW).type_text("w").play(1).unwrap();
    assert_eq!((chat.borrow().field.string(), chat.borrow().game_keys, game.caret()), ("", 1, None));

    // All of this arrives within one frame.
    game.click(AREA.center()).type_text("one").tap(Key::Enter).type_text("twx").tap(Key::Backspace);
    game.type_text("o")
        .press(Key::Enter)
        .repeat(Key::Enter)
        .release(Key::Enter)
        .type_text("3")
        .tap(Key::Escape);
    game.play(1).unwrap();
    assert_eq!(chat.borrow().sent, ["one", "two"]);
    assert_eq!((chat.borrow().field.string(), chat.borrow().game_keys, game.caret()), ("3", 1, None));
}

#[test]
fn the_platforms_shortcuts_cut_paste_and_undo() {
    for (is_apple, modifier) in [(false, Key::ControlRight), (true, Key::SuperLeft)] {
        let chat = chat();
        let mut game = start(app(), &chat);
        game.set_apple_shortcuts(is_apple).click(AREA.center()).type_text("[b]é");
        game.chord([modifier, Key::KeyA]).chord([modifier, Key::KeyX]).play(1).unwrap();
        assert_eq!((game.clipboard(), chat.borrow().field.string()), (Some("[b]é"), ""));
        game.chord([modifier, Key::KeyV]).chord([modifier, Key::KeyV]).play(1).unwrap();
        assert_eq!(chat.borrow().field.string(), "[b]é[b]é");
        // A German keyboard has its Z where an American one has Y.
        game.press(modifier).press_labelled(Key::KeyY, 'z').play(1).unwrap();
        assert_eq!(chat.borrow().field.string(), "[b]é");
    }
}

#[test]
fn winits_input_method_events_compose_and_commit_with_the_candidates_beside_the_text() {
    let chat = chat();
    let mut game = start(app(), &chat);
    let send = |game: &mut Replay, events: Vec<Ime>| {
        for event in events {
            game.window_event(WindowEvent::Ime(event));
        }
        game.play(1).unwrap();
    };
    game.click(AREA.center()).type_text("ab").play(1).unwrap();
    let caret = game.caret().unwrap();
    assert!(caret.min.abs_diff_eq(chat.borrow().field.caret().min, 0.01));

    send(&mut game, vec![Ime::Enabled, Ime::Preedit("にほん".into(), Some((9, 9)))]);
    assert_eq!((chat.borrow().field.string(), chat.borrow().field.text().string()), ("ab", "abにほん"));
    let candidates = game.caret().unwrap();
    assert!((candidates.min.x - caret.min.x).abs() < 0.01 && candidates.size().x > 15.0, "{candidates:?}");

    // The Enter that picks a candidate submits nothing.
    game.tap(Key::Enter);
    send(&mut game, vec![Ime::Preedit(String::new(), None), Ime::Commit("日本".into())]);
    assert_eq!((chat.borrow().field.string(), chat.borrow().sent.len()), ("ab日本", 0));

    send(&mut game, vec![Ime::Preedit("ご".into(), None), Ime::Disabled]);
    assert_eq!(chat.borrow().field.text().string(), "ab日本");

    send(&mut game, vec![Ime::Enabled, Ime::Preedit("ご".into(), Some((3, 3)))]);
    game.click([11.0, 48.0]).play(1).unwrap();
    assert_eq!((chat.borrow().field.string(), chat.borrow().field.selection()), ("ab日本ご", 0..0));
}

#[test]
fn a_drag_selects_through_the_present_camera() {
    let chat = chat();
    chat.borrow_mut().zoom = 0.5;
    chat.borrow_mut().field.set_string("one two");
    let on_screen = |index: usize| {
        let x = AREA.min.x + chat.borrow().field.text().caret(index).min.x;
        (vec2(x, AREA.center().y) + 50.0) / 2.0
    };
    let mut game = start(app(), &chat);
    game.point_at(on_screen(1))
        .press_button(Button::Left)
        .point_at(on_screen(5))
        .release_button(Button::Left);
    game.point_at(on_screen(7)).play(1).unwrap();
    assert_eq!(chat.borrow().field.selected(), "ne t");
}

#[test]
fn on_demand_a_caret_gets_a_frame_for_each_blink_and_then_none() {
    let chat = chat();
    let mut game = start(app().on_demand(true), &chat);
    game.click(AREA.center()).play(15 * 60).unwrap();
    let while_blinking = chat.borrow().frames;
    assert!((20..30).contains(&while_blinking), "{while_blinking}");
    game.play(10 * 60).unwrap();
    assert_eq!(chat.borrow().frames, while_blinking);
}
