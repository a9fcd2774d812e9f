//! Each view has its own scale, and each sprite its own size.

use spritekiln::image::{Rgba, imageops};

use super::host::Host;
use super::*;
use crate::compare::*;
use crate::gpu::gpus;

#[test]
fn z3_a_hud_icon_has_the_same_pixels_over_a_world_at_any_zoom() {
    let (library, ids) = badges(1);
    let [near, far] = [1.0, 7.0].map(|zoom| {
        let picture = first_picture(&library, [500, 360], |frame| {
            frame.set_camera(frame.screen().zoomed(zoom).looking_at([-70.0 / zoom, 0.0]));
            frame.draw(ids[0]);
            frame.set_camera(frame.screen());
            frame.draw(Sprite::new(ids[0]).at([32.0, 32.0]));
        });
        imageops::crop_imm(&picture, 0, 0, 64, 64).to_image()
    });
    assert_alike("z3", &near, &far, EXACT);
    let alone =
        baked_whole(&library, [Sprite::new(ids[0]).at([32.0, 32.0])], Camera::with_scale(1.0, [64, 64]));
    assert_alike("z3-alone", &alone, &far, EXACT);
}

#[test]
fn z4_a_zoomed_world_looks_the_same_through_an_off_screen_sprite() {
    let (mut library, ids) = badges(1);
    let screen = library.insert("screen", Asset::blank([448.0, 448.0]).with_pivot([0.0, 0.0])).unwrap();
    let camera = Camera::with_scale(9.0, [448, 448]).looking_at([0.0, 0.0]);
    let through = first_picture(&library, [448, 448], |frame| {
        frame.render_to_sprite(screen, &DrawList::from_iter([ids[0]]), &camera, Color::BLACK).unwrap();
        frame.draw(screen);
    });
    assert_alike("z4", &baked_whole(&library, [Sprite::new(ids[0])], camera), &through, ROUNDING);
}

#[test]
fn z11_art_that_was_just_added_can_be_drawn_to_a_sprite() {
    for (mut gpu, is_kept_baked) in gpus().zip([false, true]).chain(gpus().zip([true, false])) {
        let mut library = Library::new();
        let screen = library.insert("screen", Asset::blank([8.0, 8.0])).unwrap();
        gpu.headless.bake(&library, 1.0).unwrap();
        if is_kept_baked {
            gpu.headless.renderer().keep_baked(&library, 1.0, Default::default()).unwrap();
        }
        let list =
            DrawList::from_iter([library.insert("new", Drawing::new(square(20.0, RED)).unwrap()).unwrap()]);
        let camera = Camera::with_scale(1.0, [8, 8]);
        gpu.headless.renderer().render_to_sprite(&library, screen, &list, &camera, BLUE).unwrap();
        assert_eq!(gpu.draw([screen], camera, Color::BLACK)[(2, 2)].0, RED.to_array());
    }
}

#[test]
fn an_off_screen_sprite_that_stops_in_the_middle_of_a_zoom_gets_its_final_picture() {
    let (mut library, ids) = badges(1);
    let screen = library.insert("screen", Asset::blank([256.0, 256.0]).with_pivot([0.0, 0.0])).unwrap();
    let (world, shown) = (DrawList::from_iter([ids[0]]), DrawList::from_iter([screen]));
    let mut host = Host::new(gpus().next().unwrap(), 256);
    let zoomed = |step: i32| Camera::with_scale(1.1f32.powi(step), [256, 256]).looking_at([0.0, 0.0]);
    let mut pictures = Vec::new();
    for step in 0..19 {
        host.keep_baked(&library, 1.0);
        if step <= 16 {
            host.gpu
                .headless
                .renderer()
                .render_to_sprite(&library, screen, &world, &zoomed(step), Color::BLACK)
                .unwrap();
        }
        host.prepare(&[(&shown, host.camera())]);
        pictures.push(host.picture());
    }
    let expected = baked_whole(&library, [Sprite::new(ids[0])], zoomed(16));
    assert!(compare(&expected, &pictures[16], ROUNDING).is_err());
    assert_alike("stopped", &expected, &pictures[18], ROUNDING);
}

#[test]
fn a_sprite_is_sharp_at_its_own_size_large_small_or_stretched() {
    let (library, ids) = badges(1);
    for size in [5.0, 0.1] {
        let picture = first_picture(&library, [256, 256], |frame| {
            frame.draw(Sprite::new(ids[0]).at([128.0, 128.0]).scaled(size));
        });
        let camera = Camera::with_scale(size, [256, 256]).looking_at([0.0, 0.0]);
        assert_alike("own-size", &baked_whole(&library, [Sprite::new(ids[0])], camera), &picture, ROUNDING);
    }
    let source = document(256, r#"<circle r="10" transform="translate(128 128) scale(12 .5)" fill="red"/>"#);
    let (library, id) = library_of(disc(10.0, RED));
    let panel = Sprite::panel(id, Rect::centered([128.0, 128.0], [240.0, 10.0]));
    for sprite in [Sprite::new(id).at([128.0, 128.0]).stretched([12.0, 0.5]), panel] {
        let mut gpu = gpus().next().unwrap();
        gpu.headless.renderer().keep_baked(&library, 1.0, Default::default()).unwrap();
        let picture = gpu.draw([sprite], Camera::with_scale(1.0, [256, 256]), Color::TRANSPARENT);
        assert_alike("stretched", &oracle(&source, 1.0, 8), &picture, Tolerance::within(40));
        assert_eq!(gpu.headless.renderer().regions(id)[0].size.to_array(), [240, 10]);
    }
}

#[test]
fn stripes_at_a_tenth_do_not_shimmer_as_vectors_or_as_a_bitmap() {
    let stripe = |group: Group, at: u32| {
        group.fill(Path::rect(Rect::new([at as f32 * 2.0, 0.0], [1.0, 200.0])), Color::WHITE)
    };
    let (mut library, vector) = library_of((0..100).fold(Group::new(), stripe));
    let image = RgbaImage::from_fn(200, 200, |x, _| Rgba([255, 255, 255, if x % 2 == 0 { 255 } else { 0 }]));
    let bitmap = add_bitmap(&mut library, "bitmap", &image, sheet::Options::new());
    for id in [vector, bitmap] {
        let mut game = game(&library, [32, 32], |frame| {
            let drift = frame.seconds() * 4.3;
            frame.draw(Sprite::new(id).at([drift, 0.0]).scaled(0.1));
        });
        for _ in 0..12 {
            let grey = game.play(1).unwrap().picture().unwrap()[(10, 10)][0];
            assert!(grey.abs_diff(128) <= 26, "{grey}");
        }
    }
}

#[test]
fn a_crowd_of_many_sizes_shares_a_few_copies_and_then_bakes_nothing() {
    let (library, ids) = badges(1);
    let mut random = fastrand::Rng::with_seed(4);
    let mut game = game(&library, [256, 256], |frame| {
        let sprite = |_| {
            Sprite::new(ids[0]).at([128.0; 2]).rotated(random.f32() * 7.0).scaled(0.3 + random.f32() * 3.0)
        };
        frame.list().extend((0..20_000).map(sprite));
    });
    let stats = play(&mut game, 40);
    assert!(stats[20..].iter().all(is_idle) && stats[39].resident_bytes < MIB / 2, "{:?}", stats[39]);
    assert_eq!((stats[39].quads, stats[39].draw_calls), (20_000, 1));
}

#[test]
fn the_pages_can_be_drawn_as_they_are() {
    let (library, ids) = badges(3);
    for mut gpu in gpus() {
        let size = gpu.headless.bake(&library, 1.0).unwrap().page_size;
        let mut list = DrawList::from_iter([Sprite::new(ids[0]).at([-99.0; 2])]);
        for page in 0..2 {
            list.push_atlas_page(page, Rect::new([0.0; 2], size.as_vec2()), 0);
        }
        let picture = gpu.headless.render(&list, &Camera::with_scale(1.0, size), Color::TRANSPARENT).unwrap();
        assert_alike("page", &gpu.headless.read_page(0).unwrap(), &picture, ROUNDING);
        assert_eq!(gpu.headless.stats().missing, 0);
    }
}

#[test]
fn a_batch_that_is_not_prepared_again_keeps_its_texels() {
    let (library, ids) = badges(200);
    for gpu in gpus() {
        let mut host = Host::new(gpu, 64);
        host.keep_baked(&library, budget(MIB / 4));
        let hud =
            DrawList::from_iter([Sprite::new(ids[0]).at([32.0; 2]), Sprite::new(ids[1]).at([-40.0; 2])]);
        host.prepare(&[(&hud, host.camera())]);
        let expected = host.picture();
        let kept = std::mem::take(&mut host.batches);
        let mut evictions = 0;
        for id in &ids[2..] {
            host.keep_baked(&library, budget(MIB / 4));
            evictions += host
                .prepare(&[(&DrawList::from_iter([Sprite::new(*id).scaled(2.0)]), host.camera())])
                .evictions;
            host.picture();
        }
        host.batches = kept;
        assert!(evictions > 100);
        assert_alike("kept", &expected, &host.picture(), EXACT);
    }
}
