//! Lantern Watch: a whole tower-defence game. Hire soldiers, and keep the gloams from the lantern until dawn.
//!
//! The wheel or a pinch zooms from the island to a soldier's face, and a drag pans. Each button names its key.
//! N and B choose a plot, the arrows pan, and `+` and `-` zoom.

pub(crate) mod battle;
mod controls;
pub(crate) mod game;
pub(crate) mod hud;
pub(crate) mod island;
mod route;
mod scene;
mod story;
mod view;

use spritekiln::prelude::*;

use self::game::Game;

const TITLE: &str = "Lantern Watch";

fn main() -> spritekiln::Result<()> {
    spritekiln::app::report_errors(|| {
        let (app, library, mut game) = load()?;
        app.run(library, move |frame| game.play(frame))
    })
}

pub(crate) fn load() -> spritekiln::Result<(App, Library, Game)> {
    let pack = pack::parse(spritekiln_example_art::SHOWCASE)?;
    let mut library = Library::new();
    library.add(pack.art())?;
    let font = Font::parse(pack.font("regular")?)?.with_face(&Font::parse(pack.font("bold")?)?)?;
    let game = Game::new(&mut library, &font)?;
    let app = App::new(TITLE, [1280.0, 720.0]).scaling(Scaling::Expand).fixed_step(battle::STEP_SECONDS);
    Ok((app, library, game))
}
