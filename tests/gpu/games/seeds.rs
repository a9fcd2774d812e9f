//! Each game is another, unless its seed is the same.

use spritekiln::image::Rgba;

use super::scripts::*;
use crate::compare::{EXACT, assert_alike};

/// By then the shooter's first enemies have flown in.
const OPENING_FRAMES: u32 = 40;

#[test]
fn p7_another_seed_gives_another_game_and_the_same_seed_the_same() {
    for kind in [Game::Puzzle, Game::Shooter] {
        let [first, again, other] = [1, 1, 2].map(|seed| {
            let mut game = start(kind.open_with_seed(kind.small_size(), seed));
            after(&mut game, OPENING_FRAMES)
        });
        assert_alike("same-seed", &first, &again, EXACT);
        assert!(first != other, "{kind:?}");
    }
}

#[test]
fn p7_the_shooters_second_battle_is_not_its_first_again() {
    let mut game = start(Game::Shooter.open());
    let first = after(&mut game, OPENING_FRAMES);
    lose(Game::Shooter, &mut game);
    game.play(RESULT_FRAMES).unwrap();
    let second = after(&mut start(game), OPENING_FRAMES);

    // The stars have moved on in any case, but only an enemy is this red.
    let is_red = |pixel: &Rgba<u8>| pixel[0] > 180 && pixel[2] < 140;
    let moved = first.pixels().zip(second.pixels()).filter(|(then, now)| is_red(then) != is_red(now)).count();
    assert!(!shows_menu(&second));
    assert!(moved > 100, "{moved}");
}
