//! Saves the frames of the README's animation into a folder: the showcase's zoom, from the island to a soldier's face.
#![allow(dead_code, reason = "the showcase is a program, with a `main` of its own")]

#[path = "showcase/main.rs"]
mod showcase;

use std::error::Error;
use std::ops::Range;
use std::path::PathBuf;

use spritekiln::prelude::*;

use self::showcase::battle::soldier::Weapon;

const SIZE: [u32; 2] = [800, 450];
/// The film has 20 pictures a second.
const FRAMES_PER_PICTURE: u32 = 3;
const PICTURES: u32 = 76;
const ZOOM_PICTURES: Range<u32> = 10..60;
const ZOOM_PER_PICTURE: f32 = 1.075;
/// The plot whose soldier the film ends on.
const PLOT: usize = 3;

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: showcase_film FOLDER")?);
    let (app, library, game) = showcase::load()?;
    let game = std::cell::RefCell::new(game);
    let mut replay = app.replay(library, SIZE, |frame| game.borrow_mut().play(frame))?;
    replay.tap(Key::Enter).play(1)?;
    start_third_wave(&mut game.borrow_mut());
    replay.play(1000)?;

    for picture in 0..PICTURES {
        if ZOOM_PICTURES.contains(&picture) {
            let mut game = game.borrow_mut();
            let face = game.face_of(PLOT);
            let camera = game.view.camera();
            // The face drifts to the middle as it grows.
            game.view.drag(face, face.lerp(camera.center(), 0.08), ZOOM_PER_PICTURE);
        }
        replay.play(FRAMES_PER_PICTURE)?.picture()?.save(folder.join(format!("{picture:02}.png")))?;
    }
    Ok(())
}

fn start_third_wave(game: &mut showcase::game::Game) {
    let battle = &mut game.state.battle;
    battle.wave = 2;
    battle.gold = 900;
    for plot in 0..game.island.plots.len() {
        battle.hire(&game.island, plot, Weapon::ALL[(plot + 1) % 3]);
    }
    for plot in [PLOT, PLOT, 2, 4] {
        battle.promote(plot);
    }
    battle.sound_horn();
}
