//! Each game is played from its title, and held to a stored picture.

use spritekiln::prelude::*;

use super::puppets;
use super::scripts::*;
use crate::compare::{EXACT, Outliers, assert_alike, assert_matches_reference};

#[test]
fn the_puzzle_is_played_to_its_end_and_starts_again() {
    let mut game = start(Game::Puzzle.open_at([600, 800]));
    slide_tiles(&mut game, 100);
    assert_matches_reference("puzzle", "replay", &after(&mut game, 20), Outliers::at_most(96));
    play_until_over(&mut game, |game| slide_tiles(game.tap(Key::ArrowUp).play(1).unwrap(), 8));
    game.play(RESULT_FRAMES).unwrap();
    assert!(!shows_menu(&after(game.tap(Key::Enter), 1)));
}

#[test]
fn a_swipe_moves_the_tiles_as_a_key_does() {
    let [mut keyed, mut swiped] = [(); 2].map(|()| start(Game::Puzzle.open_at([480, 640])));
    let before = after(&mut keyed, 1);
    swiped.point_at([300.0, 400.0]).press_button(Button::Left).play(1).unwrap();
    swiped.point_at([320.0, 520.0]).release_button(Button::Left);
    let expected = after(keyed.tap(Key::ArrowDown), 20);
    assert!(expected != before);
    assert_alike("swipe", &expected, &after(&mut swiped, 20), EXACT);
}

#[test]
fn the_puzzles_tiles_have_edges_of_one_pixel_at_any_size() {
    for size in [[480, 640], [3840, 2160]] {
        let mut game = start(Game::Puzzle.open_at(size));
        let (picture, screen) = (after(&mut game, 1), game.frame().screen());
        // From the tray, across the left side of the first cell.
        let [from, to] = [42.0, 49.0].map(|x| screen.world_to_pixel([x, 295.0]).as_uvec2());
        let steps = Vec::from_iter(
            (from.x..to.x).map(|x| picture[(x, from.y)][2].abs_diff(picture[(x + 1, from.y)][2])),
        );
        assert!((1..=2).contains(&steps.iter().filter(|step| **step > 2).count()), "{steps:?}");
    }
}

#[test]
fn the_shooter_draws_20000_bullets_in_a_few_calls_and_pauses() {
    let mut game = start(Game::Shooter.open_at([720, 840]));
    let mut most = 0;
    for (key, frames) in
        [(Key::ArrowRight, 60), (Key::ArrowUp, 10), (Key::KeyX, 380), (Key::ArrowLeft, 40), (Key::KeyX, 70)]
    {
        game.press(key);
        most = (0..frames).fold(most, |most, _| most.max(game.play(1).unwrap().frame().stats().sprites));
        game.release(key);
    }
    assert!(most > 20_000, "{most}");
    assert_matches_reference("shooter", "replay", &after(&mut game, 1), Outliers::at_most(192));
    // The bullets and the two emitters have a call each, and what lies between them a few more.
    assert!(game.frame().stats().draw_calls <= 8);

    let paused = after(game.tap(Key::KeyP), 1);
    assert!(shows_menu(&paused));
    assert!(
        after(&mut game, 30).pixels().zip(paused.pixels()).take(720 * 300).all(|(now, then)| now == then)
    );
}

#[test]
fn the_fox_runs_jumps_and_falls_until_the_game_is_over() {
    let mut game = start(Game::Runner.open_at([960, 540]));
    game.press(Key::ArrowRight).play(70).unwrap().press(Key::Space).play(25).unwrap().release(Key::Space);
    assert_matches_reference("runner", "replay", &after(&mut game, 1), Outliers::at_most(96));
    play_until_over(&mut game, |game| {
        game.press(Key::Space).play(12).unwrap().release(Key::Space).play(80).unwrap();
    });
}

#[test]
fn the_scout_runs_aims_and_changes_its_hat_and_nothing_more_is_baked() {
    let mut game = start(open(puppets::game(), [960, 540], 0));
    game.press(Key::ArrowLeft).press(Key::ShiftLeft).point_at([60.0, 250.0]).tap(Key::KeyH);
    assert_matches_reference("puppets", "replay", &after(&mut game, 36), Outliers::at_most(192));
    let baked: u64 = (0..60).map(|_| game.play(1).unwrap().frame().stats().baked_texels).sum();
    assert_eq!(baked, 0);
}
