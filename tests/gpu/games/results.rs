//! A game's result stays to be read, and the press that leaves a menu does nothing else.

use spritekiln::app::Replay;
use spritekiln::prelude::*;

use super::scripts::*;
use crate::compare::{EXACT, assert_alike};

const FINGER: u64 = 1;
/// In play, a swipe between these points slides the tiles, makes the fox jump, or moves the ship.
const SWIPE_START: Vec2 = vec2(100.0, 200.0);
const SWIPE_END: Vec2 = vec2(400.0, 200.0);
const SWIPE_FRAMES: u32 = 3;

fn swipe(game: &mut Replay) {
    game.start_touch(FINGER, SWIPE_START).play(SWIPE_FRAMES).unwrap();
    game.move_touch(FINGER, SWIPE_END).end_touch(FINGER);
}

/// Both replays show a menu. One leaves it with Enter, and the other with a swipe.
#[track_caller]
fn assert_swipe_only_leaves_menu(kind: Game, keyed: &mut Replay, swiped: &mut Replay) {
    keyed.play(SWIPE_FRAMES).unwrap().tap(Key::Enter);
    swipe(swiped);
    let expected = after(keyed, SETTLING_FRAMES);
    assert!(!shows_menu(&expected), "{kind:?}");
    assert_alike(&format!("leaving-menu-{kind:?}"), &expected, &after(swiped, SETTLING_FRAMES), EXACT);
}

#[test]
fn p5_the_result_outlasts_presses_that_begin_as_the_game_ends() {
    for kind in Game::ALL {
        let mut game = start(kind.open());
        lose(kind, &mut game);
        swipe(&mut game);
        assert!(shows_menu(&after(&mut game, 1)), "{kind:?}");
        assert!(shows_menu(&after(game.tap(Key::Enter), 1)), "{kind:?}");

        game.start_touch(FINGER, SWIPE_START).play(RESULT_FRAMES).unwrap().end_touch(FINGER);
        assert!(shows_menu(&after(&mut game, 1)), "{kind:?}");
        assert!(!shows_menu(&after(game.click(SWIPE_START), 1)), "{kind:?}");
    }
}

#[test]
fn p5_the_swipe_that_leaves_the_result_does_nothing_else() {
    for kind in [Game::Puzzle, Game::Runner] {
        let [mut keyed, mut swiped] = [(); 2].map(|()| {
            let mut game = start(kind.open());
            lose(kind, &mut game);
            game.play(RESULT_FRAMES).unwrap();
            game
        });
        assert_swipe_only_leaves_menu(kind, &mut keyed, &mut swiped);
    }
}

#[test]
fn p5_the_swipe_that_leaves_the_title_or_a_pause_does_nothing_else() {
    for kind in Game::ALL {
        let [mut keyed, mut swiped] = [(); 2].map(|()| kind.open());
        assert_swipe_only_leaves_menu(kind, &mut keyed, &mut swiped);
        keyed.tap(Key::KeyP).play(1).unwrap();
        swiped.tap(Key::KeyP).play(1).unwrap();
        assert_swipe_only_leaves_menu(kind, &mut keyed, &mut swiped);
    }
}
