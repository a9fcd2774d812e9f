//! A Tiled level with vector tiles, parallax and a following camera.
//!
//! The arrow keys walk, Space jumps, and a click adds or removes a crate.

use spritekiln::prelude::*;

const SIZE: Vec2 = vec2(960.0, 540.0);
const BODY: Vec2 = vec2(30.0, 60.0);
const GRAVITY: f32 = 2000.0;

fn main() -> spritekiln::Result<()> {
    let mut library = Library::new();
    let mut map =
        tiled::load(concat!(env!("CARGO_MANIFEST_DIR"), "/assets/meadow/meadow.tmx"), &mut library)?;
    library.add(svg::Options::new().numbered_clips().parse(include_bytes!("../assets/robot.svg"))?)?;
    let (ground, crate_tile, water) =
        (map.layer_named("ground")?, map.tile_named("crate")?, map.layer_named("water")?);
    map.layers_mut()[water].draw_layer = 1;
    let start =
        map.objects().find(|object| object.name == "start").map_or(Vec2::ZERO, |object| object.position);

    let (mut world, walk) = (World::new(&library), library.clip("walk")?);
    let scale = BODY.y / library[walk.sprite_at(0.0)].size().y;
    let hero = world.spawn(Actor::animated(&walk).at(start).scaled(scale));
    let (mut rig, mut fall) =
        (CameraRig::new(start).smoothed(0.25).with_dead_zone([120.0, 160.0]).within(map.bounds), 0.0);

    let app =
        App::new("Map: arrows, Space and the mouse", SIZE).background(map.background.unwrap_or(Color::BLACK));
    app.run(library, move |frame| {
        while frame.step() {
            let (input, seconds) = (frame.input(), frame.delta());
            let heading = input.direction().x;
            world.update(seconds);
            world.edit(hero, |hero| {
                fall += GRAVITY * seconds;
                let (body, wanted) = (
                    Rect::new(hero.position - BODY * vec2(0.5, 1.0), BODY),
                    vec2(heading * 260.0, fall) * seconds,
                );
                let moved = map.slide(ground, body, wanted);
                hero.position += moved;
                if moved.y != wanted.y {
                    fall = if fall > 0.0 && input.key_down(Key::Space) { -820.0 } else { 0.0 };
                }
                hero.player.set_paused(heading == 0.0);
                hero.scale.x = if heading == 0.0 { hero.scale.x } else { scale * heading };
            });
            if world[hero].position.y > map.bounds.max.y + 200.0 {
                world.edit(hero, |hero| (hero.position, fall) = (start, 0.0));
                world.skip_between(hero);
            }
        }

        let share = frame.between_steps();
        let camera =
            rig.follow(world.position_between(hero, share).unwrap_or(start), frame.delta(), &frame.screen());
        if let Some(pointer) =
            frame.input().pointer_in(&camera).filter(|_| frame.input().button_pressed(Button::Left))
        {
            let cell = map.layout().cell_at(pointer);
            map.set(ground, cell, map.get(ground, cell).is_none().then_some(crate_tile.into()));
        }
        frame.set_camera(camera);
        map.update(frame.delta());
        frame.draw_map(&mut map);
        frame.draw_world(&mut world);
    })
}
