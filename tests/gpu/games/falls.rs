//! What follows when the runner's fox falls into the water.

use spritekiln::app::Replay;
use spritekiln::image::{RgbaImage, imageops};
use spritekiln::prelude::*;

use super::scripts::*;
use crate::compare::{EXACT, assert_alike};

/// Counts the hearts in a picture of half the design size.
fn lives(picture: &RgbaImage) -> usize {
    let is_heart = |x: u32| picture[(x, 17)][0] > 220 && picture[(x, 17)][1] < 140;
    [17, 36, 55].into_iter().filter(|x| is_heart(*x)).count()
}

/// Holds Right from the start, and stops just after the first life is lost.
fn run_into_the_water() -> Replay<'static> {
    let mut game = start(Game::Runner.open());
    assert_eq!(lives(&after(game.press(Key::ArrowRight), 100)), 3);
    let has_fallen = (0..20).any(|_| lives(&after(&mut game, 4)) == 2);
    assert!(has_fallen);
    game
}

/// The waves go on from one game to the next, so they are left out.
fn above_the_water(picture: &RgbaImage) -> RgbaImage {
    imageops::crop_imm(picture, 0, 0, picture.width(), picture.height() * 3 / 4).to_image()
}

#[test]
fn p6_a_key_that_is_held_through_a_fall_costs_no_life_for_two_seconds() {
    let mut game = run_into_the_water();
    assert_eq!(lives(&after(&mut game, 120)), 2);
}

#[test]
fn p6_the_fox_waits_after_a_fall_only_until_the_player_lets_go() {
    let [mut idle, mut holding, mut turning] = [(); 3].map(|()| run_into_the_water());
    idle.release(Key::ArrowRight);
    turning.release(Key::ArrowRight).play(1).unwrap().press(Key::ArrowLeft);
    let standing = after(&mut idle, 20);
    let waiting = after(&mut holding, 20);
    assert_alike("waiting-fox", &standing, &waiting, EXACT);
    assert!(after(&mut turning, 19) != standing);
}

#[test]
fn p6_the_view_of_a_second_game_starts_on_the_fox() {
    let mut game = Game::Runner.open();
    let first = after(game.tap(Key::Enter), 1);
    lose(Game::Runner, &mut game);
    game.play(RESULT_FRAMES).unwrap();
    let second = after(game.tap(Key::Enter), 1);
    assert_alike("second-game", &above_the_water(&first), &above_the_water(&second), EXACT);
}
