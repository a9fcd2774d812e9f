//! One large vector map, which stays sharp on a flight from the whole island to a ladybird at 1000x.
//!
//! The wheel and a drag steer by hand, Space goes back to the flight, and Tab shows the counters.
//! `cargo run --example zoom -- map.svg` saves the drawing instead, for another renderer to draw.

pub(crate) mod art;
pub(crate) mod flight;
mod hud;
mod labels;
mod pilot;
pub(crate) mod view;

use spritekiln::prelude::*;

use self::hud::Hud;
use self::labels::Labels;
use self::pilot::Pilot;

pub(crate) const SIZE: Vec2 = vec2(1280.0, 720.0);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    if let Some(file) = std::env::args_os().nth(1) {
        std::fs::write(file, art::svg_text())?;
        return Ok(());
    }
    let (app, library, update) = game()?;
    app.run(library, update)?;
    Ok(())
}

pub(crate) fn app() -> App {
    App::new("Zoom", SIZE).scaling(Scaling::Expand).background(art::OPEN_SEA)
}

/// Adds the map as one sprite. Its pivot is the origin of the SVG's coordinates, so those are the world's too.
pub(crate) fn load_map(library: &mut Library) -> spritekiln::Result<SpriteId> {
    let options = svg::Options::new().page("map").pivot("map", -art::PAGE.min);
    library.add(options.parse(art::svg_text())?)?;
    library.sprite("map")
}

pub(crate) fn game() -> spritekiln::Result<(App, Library, impl FnMut(&mut Frame))> {
    let mut library = Library::new();
    let map = load_map(&mut library)?;
    let labels = Labels::new()?;
    let mut hud = Hud::new(&mut library)?;
    let mut pilot = Pilot::new();

    Ok((app(), library, move |frame: &mut Frame| {
        let view = pilot.steer(frame);
        frame.set_camera(view.camera(frame.screen()));
        frame.draw(Sprite::new(map));
        labels.draw(frame, view.zoom);
        hud.draw(frame, view.zoom);
    }))
}
