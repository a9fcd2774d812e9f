//! Zooms that rest, move and go deep.

use spritekiln::image::{RgbaImage, imageops};

use super::host::Host;
use super::*;
use crate::compare::*;
use crate::gpu::gpus;

fn in_a_grid(ids: &[SpriteId]) -> impl Iterator<Item = Sprite> {
    (0..).zip(ids).map(|(at, id)| Sprite::new(*id).at(vec2((at % 20) as f32, (at / 20) as f32) * 100.0))
}

#[test]
fn z1_one_of_300_in_view_at_zoom_12_is_as_sharp_as_alone_and_the_others_take_nothing() {
    let (library, ids) = badges(300);
    let camera = Camera::with_scale(12.0, [640, 640]).looking_at([300.0, 200.0]);
    let mut game = game(&library, [640, 640], |frame| {
        if frame.seconds() > 0.1 {
            frame.set_camera(camera);
        }
        frame.list().extend(in_a_grid(&ids));
    });
    let before = play(&mut game, 3)[2];
    let after = play(&mut game, 30)[29];
    assert!(is_idle(&after) && after.atlas_bytes < before.atlas_bytes + 8 * MIB, "{after:?}");

    let mut alone = Library::new();
    let sprite = Sprite::new(alone.insert("alone", badge(43)).unwrap()).at([300.0, 200.0]);
    assert_alike("z1", &baked_whole(&alone, [sprite], camera), &game.picture().unwrap(), ROUNDING);
}

#[test]
fn z2_a_zoom_that_never_rests_is_never_magnified_much_and_bakes_on_a_ladder() {
    let (library, ids) = badges(1);
    let zoom_at = |seconds: f32| 16f32.powf(seconds.min(10.0) / 10.0);
    let mut game = game(&library, [800, 800], |frame| {
        frame.set_camera(frame.screen().zoomed(zoom_at(frame.seconds())).looking_at([0.0, 0.0]));
        frame.draw(ids[0]);
    });
    let mut bakes = 0;
    for _ in 0..600 {
        bakes += usize::from(play(&mut game, 1)[0].baked_texels > 0);
        let frame = game.frame();
        let magnification = zoom_at(frame.seconds()) / frame.renderer().regions(ids[0])[0].scale;
        assert!((0.5..1.2).contains(&magnification), "{magnification} at {} s", frame.seconds());
    }
    assert!((7..=10).contains(&bakes), "{bakes}");
    assert!(is_idle(&play(&mut game, 20)[19]));
    assert_eq!(game.frame().renderer().regions(ids[0])[0].scale, 16.0);
}

#[test]
fn z2_art_that_the_slices_leave_blurred_is_baked_in_its_frame() {
    let (library, ids) = badges(40);
    let list = DrawList::from_iter(ids.iter().copied());
    let mut host = Host::new(gpus().next().unwrap(), 128);
    host.settle(&library, &list, host.camera());
    let camera = host.camera().zoomed(3.0).looking_at([0.0, 0.0]);
    host.prepare(&[(&list, camera)]);
    std::thread::sleep(std::time::Duration::from_millis(160));
    // This slice is far too short for 40 sprites.
    host.keep_baked(&library, 1.0);
    host.prepare(&[(&list, camera)]);
    assert!(ids.iter().all(|id| host.gpu.headless.renderer().regions(*id)[0].scale >= 2.0));
}

#[test]
fn z5_tiles_keep_their_borders_at_every_zoom_under_a_hud() {
    let (mut library, tile) = library_of(square(40.0, Color::BLACK).group(square(38.0, Color::WHITE)));
    let icon = library.insert("icon", badge(1)).unwrap();
    let mut map = TileMap::new(Layout::orthogonal([40.0, 40.0]));
    let (layer, tile) = (map.add_layer(MapLayer::new("ground")), map.add_tile(Tile::new(&library, tile)));
    map.fill(layer, [-50, -50], [100, 100], |_| tile.into());
    let zooms = [0.25, 0.27, 0.33, 0.52, 0.77, 1.0];
    for is_cached in [false, true] {
        map.set_cached(is_cached);
        let mut frames = 0;
        let mut game = game(&library, [700, 760], |frame| {
            frame.set_camera(frame.screen().zoomed(zooms[frames / 2]).looking_at([3.3, 7.1]));
            frame.draw_map(&mut map);
            frame.set_camera(frame.screen());
            frame.draw(Sprite::new(icon).at([30.0, 730.0]));
            frames += 1;
        });
        for zoom in zooms {
            let picture = game.play(2).unwrap().picture().unwrap();
            let world = imageops::crop_imm(&picture, 0, 0, 700, 700).to_image();
            let mean = world.pixels().map(|pixel| f64::from(pixel[0])).sum::<f64>() / 490_000.0;
            assert!((mean - 230.0).abs() <= 4.0, "{mean} at {zoom}");
            // Each border is there: no stretch of a row as long as a tile is all white.
            let row = (0..700).map(|x| (0..700).map(|y| u32::from(world[(x, y)][0])).max().unwrap());
            let row = Vec::from_iter(row);
            assert!(
                row.windows((40.0 * zoom) as usize + 1).all(|tile| tile.iter().any(|value| *value < 215)),
                "{zoom}"
            );
        }
    }
}

const DEEP: &str = r##"<svg xmlns="http://www.w3.org/2000/svg" width="2000" height="2000" viewBox="VIEW">
    <rect width="2000" height="2000" fill="#246"/><circle cx="1010" cy="0.2" r="1009.8" fill="#c84"/>
    <path d="M.1 .1Q.5 .05 .3 .45T.55 .5" fill="none" stroke="#fff" stroke-width=".004"/>
    <circle cx=".4" cy=".3" r=".06" fill="#0f8" fill-opacity=".6"/></svg>"##;

#[test]
fn a_drawing_at_1000x_agrees_with_resvg_and_only_what_is_in_sight_is_baked() {
    let mut library = Library::new();
    library
        .add(svg::Options::new().page("map").parse(DEEP.replace("VIEW", "0 0 2000 2000")).unwrap())
        .unwrap();
    let list = DrawList::from_iter([library.sprite("map").unwrap()]);
    let expected = oracle(&DEEP.replace("VIEW", "0 0 0.64 0.64"), 0.32, 4);
    for gpu in gpus() {
        let mut host = Host::new(gpu, 640);
        let camera = Camera::with_scale(1000.0, [640, 640]);
        let live = host.settle(&library, &list, camera);
        assert_alike("deep", &expected, &live, Tolerance::within(48));
        // The copy that was baked ahead of need takes 16 MiB of this.
        assert!(host.batches[0].stats().resident_bytes < 24 * MIB);
        host.gpu.headless.render(&list, &camera, Color::BLACK).unwrap();
        assert!(is_idle(&host.gpu.headless.stats()));
    }
}

/// Where the paint of a picture is centred.
fn centroid(picture: &RgbaImage) -> Vec2 {
    let moment = picture
        .enumerate_pixels()
        .map(|(x, y, pixel)| vec2(x as f32 + 0.5, y as f32 + 0.5).as_dvec2() * f64::from(pixel[3]));
    (moment.sum::<spritekiln::glam::DVec2>() / picture.pixels().map(|pixel| f64::from(pixel[3])).sum::<f64>())
        .as_vec2()
}

#[test]
fn no_change_of_copy_shifts_the_art_or_drops_a_frame_of_it() {
    let (library, id) = library_of(Group::new().fill(Path::circle([3.3, -1.7], 6.0), RED));
    let list = DrawList::from_iter([Sprite::new(id).at([0.4, 0.1])]);
    for gpu in gpus() {
        let mut host = Host::new(gpu, 256);
        let mut scales = Vec::new();
        for step in (0..60).chain((0..60).rev()) {
            let zoom = 1.5 * 1.035f32.powi(step);
            let camera = host.camera().zoomed(zoom).looking_at([0.0, 0.0]);
            host.keep_baked(&library, 1.0);
            host.prepare(&[(&list, camera)]);
            let picture = host.picture();
            assert!(centroid(&picture).distance(camera.world_to_pixel([3.7, -1.6])) < 0.06, "at {zoom}");
            assert!((coverage(&picture) / (std::f32::consts::PI * (6.0 * zoom).powi(2)) - 1.0).abs() < 0.02);
            scales.push(host.gpu.headless.renderer().regions(id)[0].scale);
        }
        scales.dedup();
        assert!(scales.len() > 6, "{scales:?}");
    }
}

#[test]
fn pieces_of_different_copies_meet_with_no_gap_and_no_overlap() {
    // Translucent, so that an overlap shows as well as a gap.
    let (library, id) = library_of(square(400.0, RED.with_alpha(0.5)));
    let label = TextStyle::new(&Font::default(), 8.0).layout(" ");
    let tile = |x: f32, y: f32| Sprite::seamless(id, Rect::new([x, y], [400.0; 2]));
    let mut lists = [
        DrawList::from_iter([id]),
        DrawList::from_iter([Sprite::new(id), Sprite::rect(Rect::new([9e3; 2], [1.0; 2]))]),
        DrawList::from_iter([tile(-400.0, -400.0), tile(0.0, -400.0), tile(-400.0, 0.0), tile(0.0, 0.0)]),
    ];
    lists[1].push(Sprite::new(&label));
    for gpu in gpus() {
        let mut host = Host::new(gpu, 320);
        for (list, turn) in lists.iter().flat_map(|list| [(list, 0.0), (list, 0.01)]) {
            let (mut most_quads, mut soft_frames) = (0, 0);
            for step in 0..50 {
                let zoom = 3.0 * 1.13f32.powi(step);
                let center = Vec2::from_angle(step as f32) * 150.0 / zoom;
                let camera = host.camera().zoomed(zoom).rotated(turn * step as f32).looking_at(center);
                // A small budget makes small cells, so that many are in sight.
                host.keep_baked(&library, budget(4 * MIB));
                let stats = host.prepare(&[(list, camera)]);
                let wrong = host.picture().pixels().filter(|pixel| pixel[3].abs_diff(128) > 2).count();
                // Tiles are cut apart from each other, so under a turn a pixel can fall between two.
                let allowed = if list.len() == 4 && turn > 0.0 { 2 } else { 0 };
                assert!(
                    wrong <= allowed,
                    "{wrong} pixels of {} sprites at {zoom}, turned by {turn}",
                    list.len()
                );
                most_quads = most_quads.max(stats.quads);
                soft_frames += usize::from(stats.wrong_scale > 0);
            }
            assert!(most_quads > 4 && soft_frames > 40);
        }
    }
}

#[test]
fn a_pan_at_rest_finds_the_next_cells_baked() {
    let (library, id) = library_of(disc(300.0, RED));
    let mut game = game_with(budget(4 * MIB), &library, [256, 256], |frame| {
        frame.set_camera(frame.screen().zoomed(40.0).looking_at([frame.seconds() * 10.0, 3.0]));
        frame.draw(id);
    });
    play(&mut game, 3);
    let stats = play(&mut game, 400);
    assert!(stats.iter().all(|stats| stats.wrong_scale == 0 && stats.atlas_bytes <= 4 * MIB));
    assert!(stats.iter().any(|stats| stats.evictions > 0));
}
