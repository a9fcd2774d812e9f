//! Worlds, and several cameras in a frame.

use spritekiln::image::{Rgba, RgbaImage};
use spritekiln::prelude::*;

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

fn squares<const N: usize>(side: f32, colors: [Color; N]) -> (Library, [SpriteId; N]) {
    let mut library = Library::new();
    let ids = colors.map(|color| {
        library.insert(format!("{color:?}"), Drawing::new(square(side, color)).unwrap()).unwrap()
    });
    (library, ids)
}

#[test]
fn s2_things_at_equal_depth_keep_their_order_while_others_come_and_go() {
    let (library, [red, green, blue]) = squares(32.0, [RED, GREEN, BLUE]);
    let mut map = TileMap::new(Layout::orthogonal([32.0, 32.0]));
    let (floor, layer) = (map.add_tile(Tile::new(&library, red)), map.add_layer(MapLayer::new("floor")));
    map.fill(layer, [0, 0], [2, 1], |_| floor.into());
    let (label, camera) =
        (TextStyle::new(&Font::default(), 16.0).layout("█"), Camera::with_scale(1.0, [128, 32]));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let (mut world, mut random) = (World::new(&library), fastrand::Rng::with_seed(2));
        world.set_y_sorted(0, true);
        // The slots that these free are then taken in the other order.
        [(); 2].map(|()| world.spawn(Actor::default())).into_iter().for_each(|id| _ = world.despawn(id));
        world.spawn(Actor::new(green).at([32.0, 16.0]));
        world.spawn(Actor::new(blue).at([48.0, 16.0]));
        for is_cached in [false, true].repeat(15) {
            map.set_cached(is_cached);
            world.retain(|_, actor| actor.flags == 0 || random.bool());
            (0..random.u8(..40))
                .for_each(|_| _ = world.spawn(Actor::new(red).at([100.0, random.f32() * 32.0]).flagged(1)));
            let mut list = DrawList::new();
            map.draw(&mut list, &camera);
            world.draw(&mut list, &camera);
            list.push(Sprite::new(&label).at([50.0, 6.0]));
            let image = gpu.headless.render(&list, &camera, Color::BLACK).unwrap();
            assert_eq!(
                [8, 24, 40, 55].map(|x| image[(x, 16)].0),
                [RED, GREEN, BLUE, Color::WHITE].map(Color::to_array)
            );
            assert_eq!(gpu.headless.stats().draw_calls, 1);
        }
    }
}

#[test]
fn a_still_scene_uploads_nothing_and_one_mover_only_itself() {
    let (library, [red]) = squares(8.0, [RED]);
    let (mut world, camera) = (World::new(&library), Camera::with_scale(1.0, [100, 100]));
    let actors =
        Vec::from_iter((0..50u8).map(|number| world.spawn(Actor::new(red).at([f32::from(number) * 2.0; 2]))));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let mut frame = |world: &mut World| {
            let mut list = DrawList::new();
            world.update(0.1);
            world.draw(&mut list, &camera);
            (gpu.headless.render(&list, &camera, Color::BLACK).unwrap(), gpu.headless.stats().uploaded_bytes)
        };
        let (first, bytes) = frame(&mut world);
        assert!(bytes == 50 * 40 && frame(&mut world) == (first.clone(), 0));
        world.edit(actors[20], |actor| actor.position.x += 9.0);
        let (moved, bytes) = frame(&mut world);
        assert!(bytes == 40 && moved != first);
    }
}

#[test]
fn split_screen_shows_two_places_with_a_minimap_and_a_hud_over_them() {
    let (library, [red, green]) = squares(60.0, [RED, GREEN]);
    let (mut world, places) = (World::new(&library), [vec2(-300.0, 0.0), vec2(300.0, 0.0)]);
    world.spawn(Actor::new(red).at(places[0]).layer(9));
    world.spawn(Actor::new(green).at(places[1]));
    let app = App::new("", [80.0, 40.0]).background(BLUE);
    let game = app.replay(library, [200, 80], |frame| {
        let inset = |x: f32, y: f32, size: [f32; 2]| frame.screen().inset(Rect::new([x, y], size));
        let halves = [0, 1]
            .map(|side| inset(side as f32 * 40.0, 0.0, [40.0; 2]).looking_at(places[side] + vec2(0.0, 30.0)));
        for camera in
            halves.into_iter().chain([inset(20.0, 30.0, [40.0, 10.0]).zoomed(0.05).looking_at([0.0, 0.0])])
        {
            frame.set_camera(camera);
            world.draw(frame.list(), &camera);
        }
        frame.set_camera(frame.screen());
        frame.draw(Sprite::rect(Rect::new([30.0, 5.0], [20.0, 5.0])));
    });
    let image = game.unwrap().play(2).unwrap().picture();
    let expected = RgbaImage::from_fn(200, 80, |x, y| {
        let color = match (x, y) {
            (80..120, 10..20) => Color::WHITE,
            (20..100, 0..40) | (67..73, 67..73) => RED,
            (100..180, 0..40) | (127..133, 67..73) => GREEN,
            _ => BLUE,
        };
        Rgba(color.to_array())
    });
    assert_alike("split-screen", &expected, &image.unwrap(), ROUNDING);
}

#[test]
fn fixed_steps_are_drawn_smoothly_between() {
    let (library, [red]) = squares(2.0, [RED]);
    let (mut world, mut steps) = (World::new(&library), 0);
    world.spawn(Actor::new(red).at([1.0, 1.0]).moving([60.0, 0.0]));
    let game = App::new("", [40.0, 2.0]).fixed_step(0.1).replay(library, [40, 2], |frame| {
        while frame.step() {
            world.update(frame.delta());
            steps += 1;
        }
        let (camera, share) = (frame.screen(), frame.between_steps());
        world.draw_between(frame.list(), &camera, share);
    });
    let image = game.unwrap().play(21).unwrap().picture();
    // 0.35 s is three steps, and half of the way from the second to the third.
    let expected = RgbaImage::from_fn(40, 2, |x, _| {
        Rgba(if (15..17).contains(&x) { RED } else { Color::BLACK }.to_array())
    });
    assert_eq!(steps, 3);
    assert_alike("fixed-steps", &expected, &image.unwrap(), ROUNDING);
}
