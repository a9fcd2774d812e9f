//! Several fingers, brief taps, and touches that the system takes away.

use spritekiln::prelude::*;

use super::scripts::*;
use crate::compare::{EXACT, assert_alike};

const THUMB: u64 = 1;
const FINGER: u64 = 2;
/// In the runner, these are on either side of the fox.
const LOW_RIGHT: Vec2 = vec2(580.0, 450.0);
const HIGH_LEFT: Vec2 = vec2(60.0, 150.0);
/// Added to a point, this makes a swipe up.
const UP: Vec2 = vec2(0.0, -120.0);

#[test]
fn p1_a_second_finger_jumps_and_then_takes_over() {
    let [mut keyed, mut touched] = [(); 2].map(|()| start(Game::Runner.open()));
    keyed.press(Key::ArrowRight).play(10).unwrap();
    touched.start_touch(THUMB, LOW_RIGHT).play(10).unwrap();

    keyed.press(Key::Space);
    touched.start_touch(FINGER, HIGH_LEFT);
    assert_alike("second-finger", &after(&mut keyed, 15), &after(&mut touched, 15), EXACT);

    keyed.release(Key::ArrowRight).press(Key::ArrowLeft);
    touched.end_touch(THUMB);
    assert_alike("finger-that-is-left", &after(&mut keyed, 15), &after(&mut touched, 15), EXACT);
}

#[test]
fn p1_the_low_finger_steers_the_fox_though_it_came_second() {
    let keyed = Game::Runner.outcome(|game| _ = game.press(Key::Space).press(Key::ArrowRight));
    let touched =
        Game::Runner.outcome(|game| _ = game.start_touch(FINGER, HIGH_LEFT).start_touch(THUMB, LOW_RIGHT));
    assert_alike("low-finger", &keyed, &touched, EXACT);
}

#[test]
fn p1_a_second_finger_pauses_and_goes_on() {
    for kind in Game::ALL {
        let mut game = start(kind.open());
        game.start_touch(THUMB, LOW_RIGHT).play(1).unwrap();
        game.start_touch(FINGER, kind.pause_button()).play(1).unwrap().end_touch(FINGER);
        assert!(shows_menu(&after(&mut game, 1)), "{kind:?}");
        game.start_touch(FINGER, HIGH_LEFT).play(1).unwrap().end_touch(FINGER);
        assert!(!shows_menu(&after(&mut game, 1)), "{kind:?}");
    }
}

#[test]
fn p1_the_ship_follows_the_finger_that_is_left_and_never_one_on_the_pause_button() {
    let one_finger = Game::Shooter.outcome(|game| {
        game.start_touch(THUMB, LOW_RIGHT).play(10).unwrap().move_touch(THUMB, HIGH_LEFT);
    });
    let three_fingers = Game::Shooter.outcome(|game| {
        game.start_touch(0, Game::Shooter.pause_button());
        game.start_touch(THUMB, LOW_RIGHT).start_touch(FINGER, HIGH_LEFT).play(10).unwrap().end_touch(THUMB);
    });
    assert_alike("ship-and-fingers", &one_finger, &three_fingers, EXACT);
}

#[test]
fn p1_a_swipe_is_one_move_beside_a_resting_thumb_or_with_two_fingers() {
    let keyed = Game::Puzzle.outcome(|game| _ = game.tap(Key::ArrowUp));
    let beside_thumb = Game::Puzzle.outcome(|game| {
        game.start_touch(THUMB, HIGH_LEFT).play(1).unwrap();
        game.start_touch(FINGER, LOW_RIGHT).move_touch(FINGER, LOW_RIGHT + UP).end_touch(FINGER);
    });
    let two_fingers = Game::Puzzle.outcome(|game| {
        game.start_touch(THUMB, HIGH_LEFT).start_touch(FINGER, LOW_RIGHT).play(1).unwrap();
        game.move_touch(THUMB, HIGH_LEFT + UP).move_touch(FINGER, LOW_RIGHT + UP);
        game.end_touch(THUMB).end_touch(FINGER);
    });
    assert_alike("swipe-beside-thumb", &keyed, &beside_thumb, EXACT);
    assert_alike("swipe-of-two-fingers", &keyed, &two_fingers, EXACT);
}

#[test]
fn p2_a_tap_or_a_click_between_two_frames_jumps() {
    let keyed = Game::Runner.outcome(|game| _ = game.press(Key::Space).play(1).unwrap().release(Key::Space));
    let tapped = Game::Runner
        .outcome(|game| _ = game.start_touch(FINGER, HIGH_LEFT).end_touch(FINGER).play(1).unwrap());
    let clicked = Game::Runner.outcome(|game| _ = game.click(HIGH_LEFT).play(1).unwrap());
    assert_alike("brief-tap", &keyed, &tapped, EXACT);
    assert_alike("brief-click", &keyed, &clicked, EXACT);
}

#[test]
fn p3_a_cancelled_touch_is_no_swipe_no_jump_and_no_pause() {
    for kind in Game::ALL {
        let idle = kind.outcome(|game| _ = game.play(2).unwrap());
        let cancelled = kind.outcome(|game| {
            game.start_touch(FINGER, HIGH_LEFT).move_touch(FINGER, HIGH_LEFT + UP).cancel_touch(FINGER);
            game.start_touch(THUMB, kind.pause_button()).play(2).unwrap().cancel_touch(THUMB);
        });
        assert_alike(&format!("cancelled-{kind:?}"), &idle, &cancelled, EXACT);
    }
}

#[test]
fn p3_a_long_drag_that_is_cut_short_neither_leaves_the_title_nor_moves_the_tiles() {
    let mut game = Game::Puzzle.open();
    game.start_touch(FINGER, LOW_RIGHT).play(2).unwrap().cancel_touch(FINGER);
    assert!(shows_menu(&after(&mut game, 1)));

    let mut game = start(game);
    let before = after(&mut game, SETTLING_FRAMES);
    game.start_touch(FINGER, LOW_RIGHT).play(2).unwrap();
    game.move_touch(FINGER, LOW_RIGHT + UP).play(2).unwrap().cancel_touch(FINGER);
    assert_alike("cancelled-swipe", &before, &after(&mut game, SETTLING_FRAMES), EXACT);

    // A window that loses the focus lets go of the mouse's button.
    game.point_at(LOW_RIGHT).press_button(Button::Left).play(2).unwrap();
    game.point_at(LOW_RIGHT + UP).set_focus(false);
    assert!(shows_menu(&after(&mut game, 1)));
    assert_alike("unfocused-swipe", &before, &after(game.tap(Key::Enter), SETTLING_FRAMES), EXACT);
}

#[test]
fn a_game_pauses_when_the_focus_goes_and_comes_back_between_two_frames() {
    let mut game = start(Game::Puzzle.open());
    assert!(!shows_menu(&after(&mut game, 1)));
    assert!(shows_menu(&after(game.set_focus(false).set_focus(true), 1)));
    assert!(!shows_menu(&after(game.set_focus(false).set_focus(true).tap(Key::Enter), 1)));
}
