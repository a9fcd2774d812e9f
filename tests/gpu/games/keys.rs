//! Brief presses, their order, and modifiers.

use spritekiln::prelude::*;

use super::scripts::*;
use crate::compare::{EXACT, assert_alike};

#[test]
fn p2_a_press_between_two_frames_counts_as_one_that_lasts_a_frame() {
    for (kind, key) in
        [(Game::Runner, Key::Space), (Game::Runner, Key::KeyD), (Game::Shooter, Key::ArrowLeft)]
    {
        let idle = kind.outcome(|game| _ = game.play(1).unwrap());
        let held = kind.outcome(|game| _ = game.press(key).play(1).unwrap().release(key));
        let tapped = kind.outcome(|game| _ = game.tap(key).play(1).unwrap());
        assert!(held != idle, "{kind:?} {key:?}");
        assert_alike("brief-press", &held, &tapped, EXACT);
    }
}

#[test]
fn p2_the_puzzle_makes_all_of_a_frames_moves_in_order() {
    let [up_first, left_first] =
        [[Key::ArrowUp, Key::ArrowLeft], [Key::ArrowLeft, Key::ArrowUp]].map(|[first, second]| {
            let apart = Game::Puzzle.outcome(|game| _ = game.tap(first).play(1).unwrap().tap(second));
            let together = Game::Puzzle.outcome(|game| _ = game.tap(first).tap(second));
            assert_alike("two-moves", &apart, &together, EXACT);
            together
        });
    assert!(up_first != left_first);
}

#[test]
fn p2_a_move_counts_before_a_pause_in_its_frame_and_not_during_one() {
    let expected = Game::Puzzle.outcome(|game| _ = game.tap(Key::ArrowUp));
    let paused_between = Game::Puzzle
        .outcome(|game| _ = game.tap(Key::ArrowUp).tap(Key::KeyP).tap(Key::ArrowLeft).tap(Key::KeyP));
    assert_alike("move-and-pause", &expected, &paused_between, EXACT);
}

#[test]
fn p4_a_shortcut_neither_steers_nor_pauses() {
    let shortcuts = [
        [Key::AltLeft, Key::ArrowLeft],
        [Key::ControlRight, Key::KeyS],
        [Key::SuperLeft, Key::Space],
        [Key::ControlLeft, Key::KeyP],
    ];
    for kind in Game::ALL {
        let [mut idle, mut game] = [(); 2].map(|()| start(kind.open()));
        for [modifier, key] in shortcuts {
            // A hand often lets the modifier go first.
            game.press(modifier).press(key).play(3).unwrap();
            game.release(modifier).play(3).unwrap().release(key);
            assert_alike(
                &format!("shortcut-{kind:?}-{key:?}"),
                &after(&mut idle, 7),
                &after(&mut game, 1),
                EXACT,
            );
        }
    }
}

#[test]
fn p4_alt_and_enter_does_not_leave_the_title() {
    let mut game = Game::Puzzle.open();
    assert!(shows_menu(&after(game.chord([Key::AltLeft, Key::Enter]), 1)));
    assert!(!shows_menu(&after(game.tap(Key::Enter), 1)));
}

#[test]
fn p4_either_shift_slows_the_ship() {
    let fast = Game::Shooter.outcome(|game| _ = game.press(Key::ArrowLeft));
    let [left, right] = [Key::ShiftLeft, Key::ShiftRight]
        .map(|shift| Game::Shooter.outcome(|game| _ = game.press(shift).press(Key::ArrowLeft)));
    assert!(left != fast);
    assert_alike("right-shift", &left, &right, EXACT);
}

#[test]
fn androids_back_key_pauses_and_goes_on_as_escape_does() {
    let mut game = start(Game::Puzzle.open());
    for key in [Key::Escape, Key::BrowserBack] {
        assert!(shows_menu(&after(game.tap(key), 1)), "{key:?}");
        assert!(!shows_menu(&after(game.tap(key), 1)), "{key:?}");
    }
}
