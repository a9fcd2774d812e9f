//! Changes to the library, what is baked ahead of need, and a lost device.

use std::time::Duration;

use super::host::Host;
use super::*;
use crate::compare::*;
use crate::gpu::{Gpu, backends, gpus};

fn dot(number: u32) -> Drawing {
    Drawing::new(square(2.0, Color::rgb(number as u8, (number >> 8) as u8, 9))).unwrap()
}

fn dots(count: u32) -> Library {
    let mut library = Library::new();
    (0..count).for_each(|number| _ = library.insert(number.to_string(), dot(number)).unwrap());
    library
}

fn finish_round(renderer: &mut Renderer, library: &Library) -> spritekiln::BakeReport {
    std::iter::repeat_with(|| renderer.keep_baked(library, 1.0, Duration::MAX).unwrap())
        .flatten()
        .next()
        .unwrap()
}

/// A walk of the library would allocate for each sprite, so allocations stand for the work.
#[test]
fn z7_an_edit_costs_the_same_in_a_library_of_10_000_as_in_one_of_500() {
    let bakes: [fn(&mut Renderer, &Library) -> spritekiln::BakeReport; 2] =
        [|renderer, library| renderer.bake(library, 1.0).unwrap(), finish_round];
    for bake in bakes {
        let [small, large] = [500, 10_000].map(|count| {
            let (mut library, mut gpu) = (dots(count), gpus().next().unwrap());
            bake(gpu.headless.renderer(), &library);
            let mut cost_of_edits = |number: u32| {
                let cost = allocation_counter::measure(|| {
                    let id = library.insert("new", dot(number)).unwrap();
                    assert_eq!(bake(gpu.headless.renderer(), &library).baked, 1);
                    library.replace(id, dot(number + 100)).unwrap();
                    assert_eq!(bake(gpu.headless.renderer(), &library).baked, 1);
                    library.remove(id).unwrap();
                    assert_eq!(bake(gpu.headless.renderer(), &library).baked, 0);
                });
                cost.bytes_total
            };
            (20_000..20_005).map(&mut cost_of_edits).min().unwrap()
        });
        assert!(large < small * 11 / 10, "{large} bytes against {small}");
    }
}

#[test]
fn z12_setting_what_a_group_or_a_sprite_has_already_starts_nothing() {
    let (mut library, ids) = badges(3);
    library.group("").set_scale(0.5);
    let mut game = game(&library, [64, 64], |frame| {
        frame.library_mut().group("").set_scale(0.5).load();
        frame.library_mut().set_drawn_scale(ids[0], 1.0).unwrap();
        assert_eq!(frame.bake_progress(), None);
        frame.draw(ids[0]);
    });
    assert!(play(&mut game, 5)[1..].iter().all(is_idle));

    let mut gpu = gpus().next().unwrap();
    finish_round(gpu.headless.renderer(), &library);
    library.group("").set_scale(0.5);
    assert_eq!(gpu.headless.renderer().keep_baked(&library, 1.0, Duration::ZERO).unwrap(), None);
    assert_eq!(gpu.headless.renderer().bake_progress(), None);
}

#[test]
fn a_game_that_fits_is_baked_before_its_first_frame_and_never_again() {
    let (library, ids) = badges(100);
    let app = App::new("test", [100.0, 100.0]);
    let mut frames = ids.iter().cycle();
    let update =
        |frame: &mut Frame| frame.draw(Sprite::new(*frames.next().unwrap()).rotated(frame.seconds()));
    let mut game = app.replay(library, [150, 150], update).unwrap();
    assert!(ids.iter().all(|id| game.frame().renderer().regions(*id)[0].scale == 1.5));
    let report = game.frame().bake_report();
    assert_eq!((report.sprites, report.baked, report.scale), (100, 100, 1.5));
    assert!(play(&mut game, 200)[1..].iter().all(is_idle));
}

#[test]
fn the_start_of_a_large_library_bakes_a_stated_number_and_leaves_the_rest_to_demand() {
    let library = dots(5000);
    let last = library.sprite("4999").unwrap();
    let mut game = game(&library, [1, 1], |frame| frame.draw(last));
    assert_eq!(game.frame().bake_report().baked, 2048);
    assert_eq!(game.play(1).unwrap().picture().unwrap()[(0, 0)].0, [135, 19, 9, 255]);
}

#[test]
fn a_whole_bake_fills_the_same_cache() {
    let (library, ids) = badges(5);
    for gpu in gpus() {
        let mut host = Host::new(gpu, 64);
        host.gpu.headless.bake(&library, 1.0).unwrap();
        host.keep_baked(&library, 1.0);
        assert!(is_idle(&host.prepare(&[(&DrawList::from_iter(ids.iter().copied()), host.camera())])));
        host.settle(&library, &DrawList::from_iter([ids[0]]), host.camera().zoomed(2.0).looking_at([0.0; 2]));
        assert_eq!(host.gpu.headless.bake(&library, 2.0).unwrap().baked, 4);
    }
}

#[test]
fn replaced_recoloured_and_unloaded_art_shows_in_the_same_frame_in_sprites_and_in_cached_maps() {
    let (library, id) = library_of(square(16.0, RED));
    let mut map = TileMap::new(Layout::orthogonal([16.0, 16.0]));
    let (layer, tile) = (map.add_layer(MapLayer::new("ground")), map.add_tile(Tile::new(&library, id)));
    map.set(layer, [0, 0], tile);
    let mut frames = 0..;
    let mut game = game(&library, [32, 16], |frame| {
        let library = frame.library_mut();
        match frames.next().unwrap() {
            1 => library.replace(id, Drawing::new(square(16.0, GREEN)).unwrap()).unwrap(),
            2 => library.set_colors(id, ColorMap::new().swap(GREEN, BLUE)).unwrap(),
            3 => _ = library.group("").unload(),
            4 => _ = library.group("").load(),
            _ => {}
        }
        frame.draw_map(&mut map);
        frame.draw(Sprite::new(id).at([24.0, 8.0]));
    });
    for color in [RED, GREEN, BLUE, Color::BLACK, BLUE] {
        assert_eq!(game.play(1).unwrap().frame().stats().composed, 1);
        assert!(game.picture().unwrap().pixels().all(|pixel| pixel.0 == color.to_array()), "{color:?}");
    }
}

#[test]
fn unloading_gives_memory_back() {
    let (mut library, _) = badges(200);
    library.insert_into("ui", "dot", dot(1)).unwrap();
    let mut gpu = gpus().next().unwrap();
    assert!(finish_round(gpu.headless.renderer(), &library).bytes > MIB);
    library.group("").unload();
    let report = finish_round(gpu.headless.renderer(), &library);
    assert!(report.bytes < 1000 && report.sprites == 1, "{report}");
}

#[test]
fn a_new_device_draws_the_same_zoomed_picture() {
    let (library, ids) = badges(4);
    let camera = Camera::with_scale(30.0, [200, 200]).looking_at([9.0, 0.0]);
    for backend in backends() {
        let mut gpu = Gpu::open(backend);
        finish_round(gpu.headless.renderer(), &library);
        let before = gpu.draw([ids[0]], camera, BLUE);
        gpu.device.destroy();
        let new = Gpu::open(backend);
        assert_eq!(gpu.headless.renderer().restore(&new.device, &new.queue, &library).unwrap().sprites, 4);
        assert_alike("restored", &before, &gpu.draw([ids[0]], camera, BLUE), EXACT);
    }
}
