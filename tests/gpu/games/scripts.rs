//! The steps that the games' scripts are made of.

use spritekiln::app::Replay;
use spritekiln::image::RgbaImage;
use spritekiln::prelude::*;

use super::{puzzle, runner, shooter};

/// A little longer than a game's result stays for.
pub const RESULT_FRAMES: u32 = 65;
/// Long enough for the puzzle's tiles to come to rest.
pub const SETTLING_FRAMES: u32 = 20;

#[derive(Clone, Copy, Debug)]
pub enum Game {
    Puzzle,
    Runner,
    Shooter,
}

impl Game {
    pub const ALL: [Self; 3] = [Self::Puzzle, Self::Runner, Self::Shooter];

    fn design_size(self) -> [u32; 2] {
        match self {
            Self::Puzzle => [600, 800],
            Self::Runner => [960, 540],
            Self::Shooter => [720, 840],
        }
    }

    /// The seed of the game's stored picture.
    fn reference_seed(self) -> u64 {
        match self {
            Self::Puzzle => 2048,
            Self::Runner => 0,
            Self::Shooter => 9,
        }
    }

    /// Half the design size, which a software driver draws sooner.
    pub fn small_size(self) -> [u32; 2] {
        self.design_size().map(|side| side / 2)
    }

    pub fn pause_button(self) -> Vec2 {
        vec2(self.design_size()[0] as f32 - 32.0, 32.0)
    }

    /// Opens the game at its title.
    pub fn open(self) -> Replay<'static> {
        self.open_at(self.small_size())
    }

    pub fn open_at(self, size: [u32; 2]) -> Replay<'static> {
        self.open_with_seed(size, self.reference_seed())
    }

    pub fn open_with_seed(self, size: [u32; 2], seed: u64) -> Replay<'static> {
        match self {
            Self::Puzzle => open(puzzle::game(), size, seed),
            Self::Runner => open(runner::game(), size, seed),
            Self::Shooter => open(shooter::game(), size, seed),
        }
    }

    /// What the game shows a moment after a script, which begins as the title goes.
    pub fn outcome(self, script: impl FnOnce(&mut Replay)) -> RgbaImage {
        let mut game = start(self.open());
        script(&mut game);
        after(&mut game, SETTLING_FRAMES)
    }
}

pub fn open(
    game: spritekiln::Result<(App, Library, impl FnMut(&mut Frame) + 'static)>,
    size: [u32; 2],
    seed: u64,
) -> Replay<'static> {
    let (app, library, update) = game.unwrap();
    assert_eq!(library.warnings(), []);
    app.seed(seed).replay(library, size, update).unwrap()
}

/// Leaves the title.
pub fn start(mut game: Replay) -> Replay {
    game.tap(Key::Enter).play(1).unwrap();
    game
}

pub fn after(game: &mut Replay, frames: u32) -> RgbaImage {
    let picture = game.play(frames).unwrap().picture().unwrap();
    assert_eq!(game.frame().stats().missing, 0);
    picture
}

/// The menu darkens all that is under it, and its words are in the middle.
pub fn shows_menu(picture: &RgbaImage) -> bool {
    picture.enumerate_pixels().all(|(_, y, pixel)| y > picture.height() / 5 || pixel[0] < 72)
}

/// Stops at the menu, since a software driver is slow to blur each frame behind it.
pub fn play_until_over(game: &mut Replay, play_round: impl Fn(&mut Replay)) {
    for _ in 0..80 {
        play_round(game);
        if shows_menu(&after(game, 1)) {
            return;
        }
    }
    panic!("the game did not end");
}

/// Plays badly, and stops within a third of a second of the game's end.
pub fn lose(kind: Game, game: &mut Replay) {
    match kind {
        Game::Puzzle => play_until_over(game, |game| slide_tiles(game.tap(Key::ArrowUp).play(1).unwrap(), 8)),
        Game::Runner => hold_until_over(game, Key::ArrowRight),
        Game::Shooter => {
            // The bullets are thickest among the enemies.
            game.press(Key::ArrowUp).play(100).unwrap().release(Key::ArrowUp);
            play_until_over(game, |game| _ = game.play(19).unwrap());
        }
    }
}

fn hold_until_over(game: &mut Replay, key: Key) {
    game.press(key);
    play_until_over(game, |game| _ = game.play(19).unwrap());
    game.release(key);
}

/// `tests/web/games.py` plays the same moves.
pub fn slide_tiles(game: &mut Replay, moves: usize) {
    for key in
        [Key::ArrowLeft, Key::ArrowDown, Key::ArrowRight, Key::ArrowDown].into_iter().cycle().take(moves)
    {
        game.tap(key).play(1).unwrap();
    }
}
