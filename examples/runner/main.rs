//! A side-scroller on a Tiled level: run to the flag.

mod fox;
mod shadow;
#[path = "../shared/mod.rs"]
mod shared;
mod steering;
mod trail;

use spritekiln::prelude::*;

use self::fox::Fox;
use self::shared::menu::Menu;
use self::steering::Steering;
use self::trail::Trail;

const SIZE: Vec2 = vec2(960.0, 540.0);
const HELP: &str = "Run with the arrow keys and jump with Space. P pauses.\nOr hold the screen on either side of the fox, and high up to jump.";

struct Art {
    coin: SpriteId,
    flag: SpriteId,
    crawl: Clip,
}

fn main() -> spritekiln::Result<()> {
    spritekiln::app::report_errors(|| {
        let (app, library, update) = game()?;
        app.run(library, update)
    })
}

fn rig_on_fox(trail: &Trail, map: &TileMap) -> CameraRig {
    let fox = trail.world[trail.fox].position;
    CameraRig::new(fox).smoothed(0.2).with_dead_zone([90.0, 240.0]).within(map.bounds)
}

pub(crate) fn game() -> spritekiln::Result<(App, Library, impl FnMut(&mut Frame))> {
    let pack = pack::parse(spritekiln_example_art::RUNNER)?;
    let mut library = Library::new();
    library.add(pack.art())?;
    let mut map = pack.map("trail", &library)?;
    let (ground, water) = (map.layer_named("ground")?, map.layer_named("water")?);
    map.layers_mut()[water].draw_layer = 1;
    let fox = Fox::new(&library)?;
    let [coin, flag, heart] = library.sprites_named(["coin", "flag", "heart"])?;
    let art = Art { coin, flag, crawl: library.clip("beetle")? };

    let (mut menu, mut trail) =
        (Menu::new("Fox Trail", HELP, SIZE, &pack)?, Trail::new(&library, &art, &map, ground));
    let mut rig = rig_on_fox(&trail, &map);
    let (style, sky) = (
        TextStyle::new(&menu.font, 30.0).outline(3.0, Color::hex(0x3a2320)),
        map.background.unwrap_or(Color::WHITE),
    );
    Ok((App::new("Fox Trail", SIZE), library, move |frame: &mut Frame| {
        if menu.update(frame).is_some() {
            trail = Trail::new(frame.library(), &art, &map, ground);
            rig = rig_on_fox(&trail, &map);
        }
        while menu.is_playing() && frame.step() {
            let view_center = rig.camera(&frame.screen()).center();
            let on_screen = trail.world[trail.fox].position - view_center + SIZE / 2.0;
            let steering = Steering::read(&menu.take_controls(), on_screen);
            trail.step(&art, &map, steering, frame.delta());
            map.update(frame.delta());
            if trail.is_won || trail.lives == 0 {
                menu.end(if trail.is_won { "You made it!" } else { "Game over" });
            }
        }

        let share = frame.between_steps();
        let feet = trail.world.position_between(trail.fox, share).unwrap_or_default();
        let target = feet + Vec2::X * 90.0;
        let camera = rig.follow(target, frame.delta(), &frame.screen());
        frame.set_camera(camera);
        menu.draw_behind(frame, |frame| {
            frame.draw(Sprite::rect(camera.visible_area()).tinted(sky));
            frame.draw_map(&mut map);
            shadow::draw(frame.list(), &map, ground, feet);
            frame.draw_world(&mut trail.world);
            fox.draw(frame.list(), &trail, feet);
        });

        frame.set_camera(frame.screen());
        (0..trail.lives)
            .for_each(|life| frame.draw(Sprite::new(heart).at([34.0 + life as f32 * 38.0, 34.0])));
        frame.draw(Sprite::new(coin).at([180.0, 34.0]));
        frame.draw(Sprite::new(&style.layout(&trail.score.to_string())).at([204.0, 13.0]));
        menu.draw(frame, trail.score);
    }))
}
