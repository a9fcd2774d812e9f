//! The atlas under `App` and `keep_baked`, which bake what is on screen.

mod budgets;
mod clips;
mod edits;
mod host;
mod random;
mod text;
mod views;
mod zooms;

use spritekiln::FrameStats;
use spritekiln::app::Replay;
use spritekiln::image::RgbaImage;
use spritekiln::prelude::*;

use crate::art::*;

const MIB: u64 = 1 << 20;

/// A different drawing for each number, 48 units across, with lines that are thin enough to show any blur.
fn badge(number: u32) -> Drawing {
    let color = Color::rgb((number * 37) as u8, (number / 7 * 29) as u8, 200 - (number / 256) as u8);
    let ring = Path::circle(Vec2::ZERO, 9.0 + (number % 7) as f32);
    let cross = Path::polygon([[-20.0, -3.0], [20.0, 3.0], [3.0, 20.0], [-3.0, -20.0]]);
    Drawing::new(disc(24.0, color).stroke(ring, 0.6, Color::WHITE).stroke(cross, 0.4, Color::BLACK)).unwrap()
}

fn badges(count: u32) -> (Library, Vec<SpriteId>) {
    let mut library = Library::new();
    let ids = (0..count).map(|number| library.insert(number.to_string(), badge(number)).unwrap()).collect();
    (library, ids)
}

/// A game on a surface with one pixel to a design unit.
fn game<'a>(library: &Library, size: [u32; 2], update: impl FnMut(&mut Frame) + 'a) -> Replay<'a> {
    game_with(BakeOptions::default(), library, size, update)
}

fn game_with<'a>(
    options: BakeOptions,
    library: &Library,
    size: [u32; 2],
    update: impl FnMut(&mut Frame) + 'a,
) -> Replay<'a> {
    let app = App::new("test", size.map(|side| side as f32)).bake_options(options);
    app.replay(library.clone(), size, update).unwrap()
}

fn budget(bytes: u64) -> BakeOptions {
    BakeOptions::default().budget(bytes, OverBudget::LowerScale)
}

/// The counters of each of the next frames, none of which may lack a sprite.
#[track_caller]
fn play(game: &mut Replay<'_>, frames: usize) -> Vec<FrameStats> {
    let stats = Vec::from_iter((0..frames).map(|_| game.play(1).unwrap().frame().stats()));
    assert!(stats.iter().all(|stats| stats.missing == 0));
    stats
}

fn first_picture(library: &Library, size: [u32; 2], update: impl FnMut(&mut Frame)) -> RgbaImage {
    game(library, size, update).play(1).unwrap().picture().unwrap()
}

/// What a whole bake at the camera's scale gives.
fn baked_whole(library: &Library, sprites: impl IntoIterator<Item = Sprite>, camera: Camera) -> RgbaImage {
    let mut headless = Headless::new().unwrap();
    headless.bake(library, camera.pixels_per_unit()).unwrap();
    headless.render(&DrawList::from_iter(sprites), &camera, Color::BLACK).unwrap()
}

fn is_idle(stats: &FrameStats) -> bool {
    (stats.baked_texels, stats.evictions, stats.wrong_scale) == (0, 0, 0)
}
