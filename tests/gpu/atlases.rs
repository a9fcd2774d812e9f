//! The atlas as a cache: re-bakes, slices, groups, limits and loss.

use std::time::Duration;

use spritekiln::image::RgbaImage;
use spritekiln::prelude::*;
use spritekiln::{Error, OverBudget, wgpu};

use crate::art::*;
use crate::compare::*;
use crate::gpu::{Gpu, backends, gpus};

fn ring() -> Group {
    Group::new().stroke(Path::circle(Vec2::ZERO, 14.0), 0.7, Color::WHITE)
}

/// Every sprite of a library, side by side.
fn gallery(gpu: &mut Gpu, library: &Library, scale: f32) -> RgbaImage {
    let place = |at: usize| vec2((at % 6) as f32, (at / 6) as f32) * 100.0 + 70.0;
    let sprites = library.sprites().enumerate().map(|(at, (id, ..))| Sprite::new(id).at(place(at)));
    gpu.draw(sprites, Camera::with_scale(scale, [640, 400]), Color::TRANSPARENT)
}

fn fresh(gpu: &Gpu) -> Gpu {
    let headless = Headless::with_device(&gpu.device, &gpu.queue).unwrap();
    Gpu { name: gpu.name.clone(), device: gpu.device.clone(), queue: gpu.queue.clone(), headless }
}

#[test]
fn l1_a_rebake_is_as_sharp_as_a_fresh_bake() {
    let (library, id) = library_of(ring());
    let (sprite, camera) = (Sprite::new(id).at([16.0, 16.0]), Camera::with_scale(2.75, [88, 88]));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let brightest = |image: &RgbaImage| image.pixels().filter(|pixel| pixel[3] == 255).count();
        assert_eq!(brightest(&gpu.draw([sprite], camera, Color::TRANSPARENT)), 0);
        let rebaked = gpu.picture(&library, [sprite], camera, Color::TRANSPARENT);
        assert!(brightest(&rebaked) > 100);
        assert_alike(
            "l1",
            &fresh(&gpu).picture(&library, [sprite], camera, Color::TRANSPARENT),
            &rebaked,
            EXACT,
        );
    }
}

#[test]
fn l3_one_sprite_can_be_baked_larger() {
    let (mut library, blast) = library_of(ring());
    let other = library.insert("other", Drawing::new(disc(10.0, RED)).unwrap()).unwrap();
    let mut enlarged = library.clone();
    enlarged.set_drawn_scale(blast, 4.0).unwrap();
    for mut gpu in gpus() {
        let sharp = gpu.picture(
            &library,
            [Sprite::new(blast).at([16.0, 16.0])],
            Camera::with_scale(4.0, [128, 128]),
            BLUE,
        );
        let scaled = gpu.picture(
            &enlarged,
            [Sprite::new(blast).at([64.0, 64.0]).scaled(4.0)],
            Camera::with_scale(1.0, [128, 128]),
            BLUE,
        );
        assert_alike("l3", &sharp, &scaled, EXACT);
        assert_eq!(gpu.headless.renderer().regions(other)[0].size.to_array(), [20, 20]);
    }
}

#[test]
fn l4_art_past_the_texture_limit_shows_no_seam() {
    // Translucent, so that an overlap shows as well as a gap.
    let (library, id) = library_of(
        Group::new().fill(Path::rect(Rect::new([-750.0, -450.0], [1500.0, 900.0])), RED.with_alpha(0.5)),
    );
    for mut gpu in gpus() {
        for mip_levels in [0, 2] {
            gpu.headless
                .bake(&library, BakeOptions::new(3.0).quality(Quality::Fast).mip_levels(mip_levels))
                .unwrap();
            assert_eq!(gpu.headless.renderer().regions(id).len(), 6);
            // Four pieces meet here.
            let corner = gpu.headless.renderer().regions(id)[4].offset.as_vec2() / 3.0;
            for (angle, scale) in [(0.0, 1.0), (0.3, 1.0), (2.1, 0.37), (-0.8, 2.9)] {
                let sprite = Sprite::new(id)
                    .at(20.1 - Vec2::from_angle(angle).rotate(corner * scale))
                    .rotated(angle)
                    .scaled(scale);
                let image = gpu.draw([sprite], Camera::with_scale(3.0, [120, 120]), Color::TRANSPARENT);
                // On a coarse grid, a shrunken piece's edge can be rounded out past its gutter's centre.
                let slack = if has_coarse_grid() && scale < 1.0 { 2 } else { 0 };
                assert!(
                    image
                        .pixels()
                        .all(|pixel| pixel.0[..3] == [255, 0, 0] && pixel[3].abs_diff(128) <= slack),
                    "{angle} {scale} {mip_levels}"
                );
            }
        }
    }
}

#[test]
fn l5_a_new_device_draws_the_same_picture() {
    let mut library = space();
    let map = library.insert("map", Asset::blank([60.0, 60.0])).unwrap();
    let gem = DrawList::from_iter([Sprite::new(library.sprite("gem").unwrap()).at([30.0, 30.0])]);
    for backend in backends() {
        let mut gpu = Gpu::open(backend);
        gpu.headless.bake(&library, BakeOptions::new(1.3).quality(Quality::Fast)).unwrap();
        gpu.headless
            .renderer()
            .render_to_sprite(&library, map, &gem, &Camera::with_scale(1.0, [60, 60]), BLUE)
            .unwrap();
        let before = gallery(&mut gpu, &library, 1.0);
        gpu.device.destroy();
        let new = Gpu::open(backend);
        gpu.headless.renderer().restore(&new.device, &new.queue, &library).unwrap();
        assert_alike("l5", &before, &gallery(&mut gpu, &library, 1.0), EXACT);
    }
}

#[test]
fn b7_a_neighbour_never_bleeds_in() {
    let mut library = Library::new();
    for number in 0..30 {
        library
            .insert(number.to_string(), Drawing::new(square(21.0 + number as f32 * 0.1, GREEN)).unwrap())
            .unwrap();
    }
    let red = library.insert("red", Drawing::new(square(22.3, RED)).unwrap()).unwrap();
    for mut gpu in gpus() {
        for mip_levels in 0..=4 {
            gpu.headless.bake(&library, BakeOptions::new(1.0).mip_levels(mip_levels)).unwrap();
            for scale in [0.05, 0.25, 0.4, 1.0, 1.9, 3.7] {
                let sprite = Sprite::new(red).at([64.3, 64.0]).rotated(0.5).scaled(scale);
                let image = gpu.draw([sprite], Camera::with_scale(1.0, [128, 128]), Color::TRANSPARENT);
                assert!(image.pixels().all(|pixel| pixel[1] == 0), "{scale} with {mip_levels} levels");
                assert!(scale < 0.25 || (coverage(&image) / (22.3 * scale).powi(2) - 1.0).abs() < 0.1);
            }
        }
    }
}

#[test]
fn mip_levels_average_what_plain_sampling_skips() {
    let stripe = |group: Group, at: u32| {
        group.fill(Path::rect(Rect::new([at as f32 * 8.0, 0.0], [2.0, 64.0])), Color::WHITE)
    };
    let (library, id) = library_of((0..8).fold(Group::new(), stripe));
    for mut gpu in gpus() {
        let mut shrunk = |mip_levels| {
            gpu.headless.bake(&library, BakeOptions::new(1.0).mip_levels(mip_levels)).unwrap();
            gpu.draw([Sprite::new(id).scaled(0.125)], Camera::with_scale(1.0, [8, 8]), Color::BLACK)[(3, 3)]
                [0]
        };
        assert_eq!((shrunk(0), shrunk(3)), (0, 64));
    }
}

#[test]
fn a_sliced_bake_gives_the_same_pixels_and_shows_the_old_atlas_meanwhile() {
    let mut library = space();
    library
        .add(svg::Options::new().whole("filters").parse(include_str!("../scenes/filters.svg")).unwrap())
        .unwrap();
    for mut gpu in gpus() {
        let mut whole = fresh(&gpu);
        whole.headless.bake(&library, 1.5).unwrap();
        gpu.headless.bake(&library, 0.3).unwrap();
        let old = gallery(&mut gpu, &library, 1.5);
        gpu.headless.renderer().start_bake(&library, 1.5).unwrap();
        let mut progress = vec![0.0];
        while gpu.headless.renderer().continue_bake(Duration::ZERO).unwrap().is_none() {
            progress.extend(gpu.headless.renderer().bake_progress());
            assert_alike("meanwhile", &old, &gallery(&mut gpu, &library, 1.5), EXACT);
        }
        assert!(progress.len() > 4 && progress.is_sorted(), "{progress:?}");
        assert_alike(
            "sliced",
            &whole.headless.read_page(0).unwrap(),
            &gpu.headless.read_page(0).unwrap(),
            EXACT,
        );
    }
}

#[test]
fn added_art_is_all_that_is_baked() {
    for mut gpu in gpus() {
        let (mut library, options) = (space(), BakeOptions::new(1.0).mip_levels(1).page_size(256));
        gpu.headless.bake(&library, options).unwrap();
        for radius in [45.0, 6.0, 44.0] {
            library.insert(radius.to_string(), Drawing::new(disc(radius, RED)).unwrap()).unwrap();
            assert_eq!(gpu.headless.bake(&library, options).unwrap().baked, 1);
            let mut whole = fresh(&gpu);
            whole.headless.bake(&library, options).unwrap();
            assert_alike(
                "added",
                &gallery(&mut whole, &library, 0.7),
                &gallery(&mut gpu, &library, 0.7),
                ROUNDING,
            );
        }
    }
}

#[test]
fn groups_have_their_own_scale_and_their_room_is_reused() {
    for mut gpu in gpus() {
        let mut library = space();
        let first = library.insert_into("first", "a", Drawing::new(square(60.0, GREEN)).unwrap()).unwrap();
        let second = library.insert_into("second", "b", Drawing::new(ring()).unwrap()).unwrap();
        library.group("second").set_scale(2.0).set_quality(Quality::Best).unload();
        gpu.headless.bake(&library, 1.0).unwrap();
        let atlas = gpu.headless.renderer().atlas_texture().clone();

        library.group("first").unload();
        gpu.headless.bake(&library, 1.0).unwrap();
        library.group("second").load();
        assert_eq!(gpu.headless.bake(&library, 1.0).unwrap().baked, 1);
        assert_eq!(*gpu.headless.renderer().atlas_texture(), atlas);
        assert_eq!(gpu.headless.renderer().regions(second)[0].scale, 2.0);
        let sprites = [first, second].map(|id| Sprite::new(id).at([16.0, 16.0]));
        let image = gpu.draw(sprites, Camera::with_scale(2.0, [64, 64]), Color::BLACK);
        assert!(image.pixels().all(|pixel| pixel[0] == pixel[1]) && gpu.headless.stats().missing == 1);

        library.group("").unload();
        assert!(gpu.headless.bake(&library, 1.0).unwrap().bytes < 20_000);
    }
}

#[test]
fn over_the_budget_a_bake_fails_or_lowers_its_scale() {
    let (library, budget) = (space(), 1 << 20);
    for mut gpu in gpus() {
        let options = |choice| BakeOptions::new(4.0).budget(budget, choice);
        let Err(Error::OverBudget { needed, allowed }) =
            gpu.headless.bake(&library, options(OverBudget::Fail))
        else {
            panic!()
        };
        assert_eq!((needed, allowed), (BakeOptions::new(4.0).measure(&library).unwrap().bytes, budget));
        let report = gpu.headless.bake(&library, options(OverBudget::LowerScale)).unwrap();
        assert!(
            (budget * 3 / 4..=budget).contains(&report.bytes)
                && report.scale < 2.0
                && report.requested_scale == 4.0,
            "{report}"
        );
    }
}

#[test]
fn identical_frames_share_texels() {
    let source = document(
        400,
        r##"<g id="a"><circle cx="20.3" cy="20.7" r="9.13" fill="red" stroke="blue"/></g><use id="b" href="#a" x="133.37" y="7.1"/>
            <path id="c" d="M0 50h9v7z"/><path id="d" d="M200 90h9v7z"/><path id="e" d="M100 50h9v7.02z"/>"##,
    );
    let mut library = Library::new();
    library.add(svg::parse(source).unwrap()).unwrap();
    for mut gpu in gpus() {
        assert_eq!(gpu.headless.bake(&library, 1.0).unwrap().baked, 3);
        let [a, b, c, d, e] = ["a", "b", "c", "d", "e"]
            .map(|name| gpu.headless.renderer().regions(library.sprite(name).unwrap())[0]);
        assert!(a == b && c == d && d != e);
    }
}

#[test]
fn colour_maps_recolour_a_variant_or_a_group() {
    let ramp = Gradient::linear([0.0, 0.0], [1.0, 0.0]).stop(0.0, RED).stop(1.0, RED);
    let (mut library, plain) = library_of(
        square(8.0, RED.with_alpha(0.5)).fill(Path::rect(Rect::new([1.0, 0.0], [1.0, 1.0])), ramp),
    );
    let team = library.insert_recolored("blue", plain, ColorMap::new().swap(RED, BLUE)).unwrap();
    for mut gpu in gpus() {
        let mut colors = |library: &Library, id| {
            let image =
                gpu.picture(library, [Sprite::new(id)], Camera::with_scale(1.0, [2, 1]), Color::TRANSPARENT);
            [image[(0, 0)].0, image[(1, 0)].0]
        };
        assert_eq!(colors(&library, team), [[0, 0, 255, 128], [0, 0, 255, 255]]);
        assert_eq!(colors(&library, plain)[1], RED.to_array());
        let mut themed = library.clone();
        themed.group("").set_colors(ColorMap::new().swap(RED, GREEN));
        assert_eq!(
            [colors(&themed, plain)[1], colors(&themed, team)[1]],
            [GREEN.to_array(), BLUE.to_array()]
        );
    }
}

#[test]
fn keep_baked_follows_the_library_and_reports_a_failure_once() {
    for mut gpu in gpus() {
        let (mut library, id) = library_of(square(8.0, RED));
        let options = BakeOptions::new(1.0).budget(1 << 16, OverBudget::Fail);
        let settle = |gpu: &mut Gpu, library: &Library| {
            let renderer = gpu.headless.renderer();
            while renderer.keep_baked(library, options, Duration::ZERO)?.is_none()
                && renderer.bake_progress().is_some()
            {
                gpu.device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
            }
            Ok::<_, Error>(
                gpu.draw([Sprite::new(id)], Camera::with_scale(1.0, [1, 1]), Color::BLACK)[(0, 0)].0,
            )
        };
        assert_eq!(settle(&mut gpu, &library).unwrap(), RED.to_array());
        library.replace(id, Drawing::new(square(8.0, BLUE)).unwrap()).unwrap();
        assert_eq!(settle(&mut gpu, &library).unwrap(), BLUE.to_array());
        library.replace(id, Drawing::new(square(800.0, GREEN)).unwrap()).unwrap();
        assert!(settle(&mut gpu, &library).is_err());
        assert_eq!(settle(&mut gpu, &library).unwrap(), BLUE.to_array());
    }
}

#[test]
fn under_random_changes_regions_never_overlap_and_stale_ids_draw_nothing() {
    for mut gpu in gpus() {
        let (mut random, mut library) = (fastrand::Rng::with_seed(21), Library::new());
        let mut made: Vec<(SpriteId, Color, bool)> = Vec::new();
        for round in 0..60 {
            for _ in 0..random.usize(..6) {
                let color = Color::rgb(made.len() as u8, 255, round);
                let group = random.u8(..3).to_string();
                let drawing = Drawing::new(square(8.0 + 70.0 * random.f32().powi(2), color)).unwrap();
                made.push((
                    library.insert_into(&group, made.len().to_string(), drawing).unwrap(),
                    color,
                    group == "0",
                ));
            }
            for (id, ..) in made.iter().filter(|_| random.u8(..8) == 0) {
                library.remove(*id);
            }
            let is_loaded = random.bool();
            _ = if is_loaded { library.group("0").load() } else { library.group("0").unload() };
            let options = BakeOptions::new([1.0, 1.3][round as usize / 20 % 2])
                .page_size(96)
                .mip_levels(u32::from(round / 30));
            if random.bool() {
                gpu.headless.renderer().start_bake(&library, options.quality(Quality::Fast)).unwrap();
                gpu.headless.renderer().continue_bake(Duration::ZERO).unwrap();
            }
            gpu.headless.bake(&library, options).unwrap();

            let renderer = gpu.headless.renderer();
            let regions: Vec<_> = made.iter().flat_map(|(id, ..)| renderer.regions(*id)).collect();
            for (at, a) in regions.iter().enumerate() {
                let is_apart = |b: &&&spritekiln::AtlasRegion| {
                    a.page != b.page
                        || (a.position + a.size + 2).cmple(b.position).any()
                        || (b.position + b.size + 2).cmple(a.position).any()
                };
                assert_eq!(regions[..at].iter().filter(is_apart).count(), at, "round {round}");
            }
            for &(id, color, may_unload) in &made {
                let is_shown = library.get(id).is_some() && (is_loaded || !may_unload);
                if is_shown || random.u8(..8) == 0 {
                    let pixel =
                        gpu.draw([Sprite::new(id)], Camera::with_scale(1.0, [1, 1]), Color::BLACK)[(0, 0)].0;
                    assert_eq!(
                        pixel,
                        if is_shown { color } else { Color::BLACK }.to_array(),
                        "round {round}"
                    );
                }
            }
        }
    }
}
