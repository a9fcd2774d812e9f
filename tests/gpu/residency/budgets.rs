//! One pool with one budget: what is pinned, what is evicted, and what happens when a frame needs more.

use std::time::Duration;

use super::*;
use crate::compare::*;
use crate::gpu::gpus;

fn layered_map(library: &Library, tile: SpriteId, layers: u32) -> TileMap {
    let mut map = TileMap::new(Layout::orthogonal([48.0, 48.0]));
    let tile = map.add_tile(Tile::new(library, tile));
    for number in 0..layers {
        let mut layer = MapLayer::new(number.to_string());
        layer.parallax = Vec2::splat(1.0 - number as f32 / 8.0);
        let layer = map.add_layer(layer);
        map.fill(layer, [-10, -10], [300, 30], |cell| ((cell.x + cell.y) % 3 == 0).then_some(tile.into()));
    }
    map
}

#[test]
fn z10_a_cached_map_scrolls_inside_the_budget_and_layers_that_do_not_fit_look_the_same() {
    let (library, ids) = badges(1);
    let scroll = |is_cached: bool| {
        let mut map = layered_map(&library, ids[0], 5);
        map.set_cached(is_cached);
        let mut frames = 0..;
        let mut game = game_with(budget(16 * MIB), &library, [400, 400], |frame| {
            frame.set_camera(frame.screen().looking_at([frames.next().unwrap() as f32 * 64.0, 0.0]));
            frame.draw_map(&mut map);
        });
        (play(&mut game, 120), game.picture().unwrap())
    };
    let (stats, cached) = scroll(true);
    assert!(stats.iter().all(|stats| stats.atlas_bytes <= 16 * MIB && stats.draw_calls == 1));
    let composed: usize = stats.iter().map(|stats| stats.composed).sum();
    assert!((40..120).contains(&composed) && stats.iter().any(|stats| stats.evictions > 0), "{composed}");
    assert_alike("z10", &scroll(false).1, &cached, ROUNDING);
}

/// Between pixels a chunk is filtered twice and a tile once, so it shows which of the two a picture has.
const BETWEEN_PIXELS: [f32; 2] = [200.5, 200.5];

#[test]
fn a_settled_map_is_the_same_after_a_frame_that_needed_more_than_the_pool() {
    let (library, ids) = badges(12);
    let picture_after = |crowded_frames: usize| {
        let mut map = layered_map(&library, ids[0], 1);
        let mut frames = 0..;
        let mut game = game_with(budget(4 * MIB), &library, [300, 300], |frame| {
            frame.set_camera(frame.screen().looking_at(BETWEEN_PIXELS));
            if frames.next().unwrap() < crowded_frames {
                frame.list().extend(ids.iter().map(|id| Sprite::new(*id).at(BETWEEN_PIXELS).scaled(9.0)));
            } else {
                frame.draw_map(&mut map);
            }
        });
        play(&mut game, crowded_frames + 1);
        game.picture().unwrap()
    };
    assert_alike("map-after-pressure", &picture_after(0), &picture_after(5), EXACT);
}

#[test]
fn a_chunk_within_its_share_finds_room_however_earlier_views_were_packed() {
    let (library, ids) = badges(3);
    let camera = Camera::with_scale(1.0, [300; 2]).looking_at(BETWEEN_PIXELS);
    let gpu = gpus().next().unwrap();
    for size in [2.0, 3.0, 4.0, 5.0, 6.0, 7.0] {
        let mut headless = Headless::with_device(&gpu.device, &gpu.queue).unwrap();
        headless.renderer().keep_baked(&library, budget(3_450_000), Duration::ZERO).unwrap();
        let [small, large] = [(ids[1], 1.0), (ids[2], size)]
            .map(|(id, size)| DrawList::from_iter([Sprite::new(id).at(BETWEEN_PIXELS).scaled(size)]));
        let mut tiles = DrawList::new();
        layered_map(&library, ids[0], 1).draw(&mut tiles, &camera);
        let views = [(&small, camera), (&large, camera), (&tiles, camera)];
        headless.render_views(&views, Color::BLACK).unwrap();
        assert_eq!(headless.stats().composed, 1, "beside a sprite at {size}");
    }
}

#[test]
fn a_frame_that_needs_more_than_the_pool_is_softer_with_a_warning_and_does_not_thrash() {
    let (library, ids) = badges(12);
    let mut frames = 0..;
    let mut game = game_with(budget(MIB), &library, [500, 500], |frame| {
        let large = if frames.next().unwrap() < 100 { &ids[1..] } else { &[] };
        frame.list().extend(large.iter().map(|id| Sprite::new(*id).at([270.0; 2]).scaled(9.0)));
        frame.draw(Sprite::new(ids[0]).at([24.0; 2]));
    });
    let stats = play(&mut game, 90);
    assert!(stats.iter().all(|stats| stats.atlas_bytes <= MIB));
    assert!(
        stats[5..].iter().all(|stats| (stats.baked_texels, stats.evictions, stats.wrong_scale) == (0, 0, 11))
    );
    let [warning] = &game.frame().bake_report().warnings[..] else {
        panic!("{:?}", game.frame().bake_report())
    };
    assert!(warning.element.starts_with("sprite `1`") && warning.cause.contains("1.00 MiB"), "{warning}");

    // Only the largest things pay.
    let picture = game.picture().unwrap();
    let small = baked_whole(&library, [Sprite::new(ids[0]).at([24.0; 2])], Camera::with_scale(1.0, [48, 48]));
    assert_alike(
        "small",
        &small,
        &spritekiln::image::imageops::crop_imm(&picture, 0, 0, 48, 48).to_image(),
        ROUNDING,
    );
    assert_eq!(picture[(130, 340)].0, [151, 29, 200, 255]);

    play(&mut game, 20);
    assert_eq!(game.frame().bake_report().warnings, []);
}

#[test]
fn a_pinned_group_outlasts_any_churn_and_a_preloaded_one_is_baked_past_the_usual_share() {
    let (mut library, others) = badges(150);
    let mut group = |name: &str, first: u32| {
        Vec::from_iter(
            (first..first + 30)
                .map(|number| library.insert_into(name, number.to_string(), badge(number)).unwrap()),
        )
    };
    let (pinned, preloaded) = (group("ui", 200), group("level", 300));
    library.group("ui").set_pinned(true);
    library.group("level").unload();
    let mut frames = 0..;
    let mut game = game_with(budget(MIB), &library, [64, 64], |frame| match frames.next().unwrap() {
        5 => {
            frame.library_mut().group("level").preload();
            assert_eq!(frame.bake_progress(), Some(0.0));
        }
        number @ 6.. => frame.draw(others[number % 150]),
        _ => frame.draw(pinned[0]),
    });
    let resident = |game: &Replay<'_>, ids: &[SpriteId]| {
        ids.iter().filter(|id| !game.frame().renderer().regions(**id).is_empty()).count()
    };
    assert_eq!([&pinned, &preloaded].map(|ids| resident(&game, ids)), [30, 0]);
    play(&mut game, 6);
    assert_eq!([&pinned, &preloaded].map(|ids| resident(&game, ids)), [30, 30]);
    play(&mut game, 300);
    assert_eq!([&pinned, &preloaded].map(|ids| resident(&game, ids)), [30, 0]);
    assert_eq!(game.frame().bake_report().warnings, []);
}

#[test]
fn pins_past_half_of_the_budget_are_named_and_still_drawn() {
    let (mut library, ids) = badges(100);
    library.group("").set_pinned(true);
    let mut game = game_with(budget(MIB), &library, [64, 64], |frame| frame.draw(ids[99]));
    play(&mut game, 2);
    let [warning] = &game.frame().bake_report().warnings[..] else { panic!() };
    assert_eq!(warning.element, "sprite `52` and 47 more");
}

#[test]
fn the_default_budget_follows_the_surface() {
    // Each frame shows another part of a large drawing, which is cheap to bake.
    let (library, id) = library_of(square(1e5, RED));
    let options = BakeOptions::default().quality(Quality::Fast);
    for (size, frames, most) in [([640, 480], 60, 64 * MIB), ([1920, 1080], 14, 96 * MIB)] {
        let mut game = game_with(options, &library, size, |frame| {
            frame.set_camera(frame.screen().looking_at(Vec2::from_angle(frame.seconds() * 6.0) * 4e4));
            frame.draw(id);
        });
        assert_eq!(play(&mut game, frames).iter().map(|stats| stats.atlas_bytes).max(), Some(most));
    }
}
