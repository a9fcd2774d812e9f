//! A strategy game's screen, made of shapes, paths, meshes, masks and groups.
//!
//! The wheel zooms towards the pointer, Space goes back to the whole island, and Tab shows the counters.

mod army;
mod art;
mod curve;
mod fireballs;
mod flag;
mod gauges;
mod ghost;
mod hud;
mod island;
mod minimap;
mod scenery;
mod territory;
mod towers;
mod view;

use spritekiln::prelude::*;

use self::army::Army;
use self::art::Art;
use self::hud::Hud;
use self::island::Island;
use self::scenery::Scenery;
use self::territory::Territories;
use self::view::View;

const SIZE: Vec2 = vec2(1120.0, 630.0);

fn main() -> spritekiln::Result<()> {
    let mut library = Library::new();
    let art = Art::load(&mut library)?;
    let island = Island::new(&art);
    let territories = Territories::new();
    let scenery = Scenery::new(&art);
    let army = Army::new(&art);
    let hud = Hud::new(&art)?;
    let mut view = View::whole();
    let mut shows_statistics = false;

    App::new("Shapes", SIZE).background(island::SEA).run(library, move |frame| {
        view.steer(frame);
        shows_statistics ^= frame.input().key_pressed(Key::Tab);
        let camera = view.camera(frame.screen());
        let soldiers = army.soldiers(frame.seconds());

        frame.set_camera(camera);
        island.draw(frame);
        territories.draw(frame);
        army.draw_route(frame);
        towers::draw_ranges(frame);
        scenery.draw(frame);
        ghost::draw(frame);
        army.draw(frame, &soldiers);
        towers::draw_attacks(frame, &soldiers);
        fireballs::draw(frame);

        minimap::draw(frame, camera.visible_area(), &soldiers, |frame| {
            island.draw(frame);
            territories.draw(frame);
        });
        frame.set_camera(frame.screen());
        hud.draw(frame);
        if shows_statistics {
            frame.draw_statistics();
        }
    })
}
