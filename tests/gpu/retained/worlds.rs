use super::*;

#[test]
fn a_world_s_still_actors_stay_on_the_gpu_and_keep_their_order_with_those_that_change() {
    let mut library = Library::new();
    let arts = numbered(&mut library, 20, 6.0);
    for (mut gpu, mut other) in gpus().zip(gpus()) {
        gpu.headless.bake(&library, 1.0).unwrap();
        other.headless.bake(&library, 1.0).unwrap();
        let mut random = fastrand::Rng::with_seed(2);
        let mut any_actor = |layer: i32| {
            let place = [random.u8(..), random.u8(..)].map(f32::from);
            Actor::new(arts[random.usize(..20)])
                .at(place)
                .tinted(Color::rgb(255, random.u8(..), 0))
                .layer(layer)
        };
        let mut world = World::new(&library);
        world.set_y_sorted(1, true);
        let mut ids = Vec::from_iter((0..9000).map(|number| world.spawn(any_actor(number % 3 / 2))));
        // This one is never drawn, so each clone of it lists its actors one by one.
        let mut twin = world.clone();
        let mut steady_frames = 0;
        for frame in 0..70_usize {
            let actor = any_actor(frame as i32 % 2);
            for world in [&mut world, &mut twin] {
                world.update(1.0);
                match frame {
                    12..20 => _ = world.edit(ids[frame * 7], |old| *old = actor.clone().moving([1.0, 2.0])),
                    20..24 => _ = world.despawn(ids[frame * 11]),
                    24..28 => ids[frame] = world.spawn(actor.clone()),
                    30 => {
                        ids.iter().step_by(3).for_each(|id| _ = world.edit(*id, |old| old.position.x += 3.0))
                    }
                    50 => world.set_y_sorted(0, true),
                    _ => {}
                }
            }
            let camera = camera().looking_at([70.0 + frame as f32, 100.0]);
            let mut list = DrawList::from_iter([Sprite::rect(Rect::new([0.0, 90.0], [300.0, 9.0])).layer(1)]);
            let mut plain_list = list.clone();
            twin.clone().draw_between(&mut plain_list, &camera, 0.5);
            world.draw_between(&mut list, &camera, 0.5);
            let expected = other.headless.render(&plain_list, &camera, BLUE).unwrap();
            assert!(gpu.headless.render(&list, &camera, BLUE).unwrap() == expected, "{frame}");
            let stats = gpu.headless.stats();
            assert!(stats.draw_calls <= 24, "{stats:?}");
            steady_frames +=
                usize::from(stats.retained_quads > 1000 && (frame >= 12 || stats.uploaded_bytes == 0));
        }
        assert!(steady_frames >= 40, "{steady_frames}");
    }
}

#[test]
fn animated_tiles_are_played_by_the_gpu_as_their_tiles_say() {
    let mut library = Library::new();
    let arts = numbered(&mut library, 8, 4.0);
    let clip = Clip::from_sprites(arts[..6].iter().copied(), 7.0).unwrap();
    for layout in [Layout::orthogonal([4.0; 2]), Layout::isometric([4.0; 2]).moved([64.0, -90.0])] {
        for (mut gpu, mut other) in gpus().zip(gpus()) {
            follow(&mut gpu, &library);
            follow(&mut other, &library);
            let mut map = TileMap::new(layout);
            let mut layer = MapLayer::new("");
            (layer.tint, layer.offset, layer.parallax) =
                (Color::rgb(255, 200, 90), vec2(3.0, 1.0), Vec2::splat(0.5));
            let layer = map.add_layer(layer);
            let still = map.add_tile(Tile::new(&library, arts[7]));
            map.update(0.3);
            let water = map.add_tile(Tile::new(&library, arts[0]).animated(&library, &clip));
            map.fill(layer, [-20; 2], [160; 2], |cell| {
                if (cell.x + cell.y * 2) % 3 == 0 { still } else { water }.into()
            });
            let mut twin = map.clone();
            let mut steady_frames = 0;
            for frame in 0..40 {
                for map in [&mut map, &mut twin] {
                    map.update(if frame == 8 { 36_000.0 } else { 0.05 });
                    if frame == 12 {
                        map.fill(layer, [10; 2], [40; 2], |_| None);
                    }
                }
                let camera = camera().looking_at([64.0 + 2.0 * frame as f32, 64.0]).zoomed(if frame < 16 {
                    1.0
                } else {
                    1.25
                });
                let [mut plain, mut list] = [DrawList::new(), DrawList::new()];
                twin.clone().draw(&mut plain, &camera);
                map.draw(&mut list, &camera);
                let expected = other.headless.render(&plain, &camera, BLUE).unwrap();
                let picture = gpu.headless.render(&list, &camera, BLUE).unwrap();
                assert_alike(&format!("tiles-{frame}"), &expected, &picture, ROUNDING);
                let stats = gpu.headless.stats();
                steady_frames +=
                    usize::from(stats.uploaded_bytes == 0 && stats.retained_quads == stats.quads);
            }
            assert!(steady_frames >= 15, "{steady_frames}");
        }
    }
}
