//! One bad sprite never costs the others.

use std::time::Duration;

use spritekiln::prelude::*;
use spritekiln::{BakeReport, Error, OverBudget};

use crate::art::*;
use crate::compare::*;
use crate::gpu::{Gpu, gpus};

/// 49 squares, with `bad` in the middle of them.
fn fifty_with(bad: Group) -> (Library, Vec<SpriteId>) {
    let mut library = Library::new();
    let good = |number: u8| Drawing::new(square(8.0, Color::rgb(255, number, 0))).unwrap();
    let mut ids: Vec<SpriteId> =
        (0..25).map(|number| library.insert(number.to_string(), good(number)).unwrap()).collect();
    ids.push(library.insert("bad", Drawing::new(bad).unwrap()).unwrap());
    ids.extend((26..50).map(|number| library.insert(number.to_string(), good(number)).unwrap()));
    (library, ids)
}

/// More vertices in a few pixels than the bake allows.
fn too_dense() -> Group {
    let star = Path::polygon((0..900).map(|point| Vec2::from_angle(point as f32 * 2.5) * 3.0 + 4.0));
    (0..500).fold(Group::new(), |group, _| group.fill(star.clone(), BLUE))
}

fn in_a_row(ids: &[SpriteId]) -> impl Iterator<Item = Sprite> {
    (0..).zip(ids).map(|(number, id)| Sprite::new(*id).at([number as f32 * 8.0 + 4.0, 4.0]))
}

fn keep_baked(gpu: &mut Gpu, library: &Library) -> BakeReport {
    loop {
        if let Some(report) =
            gpu.headless.renderer().keep_baked(library, 1.0, Duration::from_millis(4)).unwrap()
        {
            return report;
        }
    }
}

#[track_caller]
fn assert_all_but_the_bad_one(image: &spritekiln::image::RgbaImage, report: &BakeReport) {
    for number in 0..50 {
        let expected = if number == 25 { [0, 0, 0, 255] } else { [255, number as u8, 0, 255] };
        assert_eq!(image[(number * 8 + 6, 6)].0, expected);
    }
    assert!(
        report.warnings.len() == 1 && report.warnings[0].element == "sprite `bad`",
        "{:?}",
        report.warnings
    );
}

#[test]
fn k1_keep_baked_draws_the_other_49_and_the_strict_calls_still_fail() {
    for mut gpu in gpus() {
        let (mut library, ids) = fifty_with(too_dense());
        let is_named = |error: Error| matches!(error, Error::Bake { sprite, .. } if sprite == "bad");
        assert!(is_named(gpu.headless.bake(&library, 1.0).unwrap_err()));
        for later in ["first", "second"] {
            library.insert(later, Drawing::new(disc(later.len() as f32, GREEN)).unwrap()).unwrap();
            let report = keep_baked(&mut gpu, &library);
            assert_all_but_the_bad_one(
                &gpu.draw(in_a_row(&ids), Camera::with_scale(1.0, [400, 8]), Color::BLACK),
                &report,
            );
            assert!(report.warnings[0].cause.contains("too many edges"));
            assert_eq!(gpu.headless.stats().missing, 1);
            // The bad sprite is not tried again.
            assert_eq!(report.baked, if later == "first" { 51 } else { 1 });
        }
        assert!(is_named(gpu.headless.bake(&library, 1.0).unwrap_err()));
        assert!(is_named(gpu.headless.renderer().start_bake(&library, 1.0).unwrap_err()));

        library.remove(ids[25]).unwrap();
        assert_eq!(keep_baked(&mut gpu, &library).warnings, []);
    }
}

#[test]
fn k1_an_app_starts_without_the_bad_sprite() {
    let (library, ids) = fifty_with(too_dense());
    let mut report = BakeReport::default();
    let app = spritekiln::app::App::new("test", [400.0, 8.0]).background(Color::BLACK);
    let update = |frame: &mut spritekiln::app::Frame| {
        report = frame.bake_report().clone();
        in_a_row(&ids).for_each(|sprite| frame.draw(sprite));
    };
    let image = app.replay(library, [400, 8], update).unwrap().play(1).unwrap().picture().unwrap();
    assert_all_but_the_bad_one(&image, &report);
}

#[test]
fn k1_a_sprite_that_no_device_could_hold_whole_is_drawn_where_it_is_in_sight() {
    let (library, ids) = fifty_with(square(1e7, BLUE));
    for mut gpu in gpus() {
        assert_eq!(keep_baked(&mut gpu, &library).warnings, []);
        let image = gpu.draw(in_a_row(&ids), Camera::with_scale(1.0, [400, 8]), Color::BLACK);
        assert_eq!([image[(6, 6)].0, image[(398, 6)].0], [BLUE.to_array(), [255, 49, 0, 255]]);
        assert!(gpu.headless.stats().atlas_bytes < 8 << 20);
    }
}

#[test]
fn k4_the_empty_space_between_a_rock_and_a_far_speck_takes_no_memory() {
    let rock = Path::circle([0.0, 0.0], 30.0);
    let in_two_shapes = Group::new().fill(rock.clone(), RED).fill(Path::circle([30_000.0; 2], 4.0), RED);
    let speck = [[29_996.0, 29_996.0], [30_004.0, 29_996.0], [30_004.0, 30_004.0], [29_996.0, 30_004.0]];
    let in_one_path = Group::new().fill(speck.into_iter().fold(rock.move_to(speck[0]), Path::line_to), RED);
    let camera = Camera::with_scale(1.0, [80, 80]);
    for mut gpu in gpus() {
        let (library, id) = library_of(disc(30.0, RED));
        let alone = gpu.picture(&library, [Sprite::new(id).at([40.0, 40.0])], camera, BLUE);
        for group in [in_two_shapes.clone(), in_one_path.clone()] {
            let (library, id) = library_of(group);
            let report = gpu
                .headless
                .bake(&library, BakeOptions::new(1.0).budget(1 << 20, OverBudget::LowerScale))
                .unwrap();
            assert!(
                report.scale == 1.0 && report.bytes < 256 << 10 && report.warnings.is_empty(),
                "{report:?}"
            );
            let image = gpu.draw([Sprite::new(id).at([40.0, 40.0])], camera, BLUE);
            assert_alike("rock", &alone, &image, Tolerance { channel: 2, outliers: Outliers::at_most(120) });
            assert_eq!(
                gpu.draw([Sprite::new(id).at([-29_960.0; 2])], camera, BLUE)[(40, 40)].0,
                RED.to_array()
            );
        }
    }
}

#[test]
fn k4_a_lowered_scale_is_a_warning_that_names_the_largest_sprites() {
    let (mut library, _) = fifty_with(square(900.0, BLUE));
    library.insert("large", Drawing::new(square(300.0, BLUE)).unwrap()).unwrap();
    for mut gpu in gpus() {
        let report = gpu
            .headless
            .bake(&library, BakeOptions::new(1.0).budget(1 << 20, OverBudget::LowerScale))
            .unwrap();
        let [warning] = &report.warnings[..] else { panic!("{:?}", report.warnings) };
        assert!(warning.element.starts_with("sprites `bad` (89%), `large` (10%)"), "{warning}");
        assert!(warning.cause.contains(&format!("baked at {:.2}x", report.scale)), "{warning}");
    }
}

#[test]
fn scattered_art_that_is_cut_into_trimmed_pieces_looks_as_it_does_whole() {
    for mut gpu in gpus() {
        for seed in 0..4 {
            let mut random = fastrand::Rng::with_seed(seed);
            let mut point = || vec2(random.f32(), random.f32()) * 700.0;
            let (library, id) = library_of(
                (0..7).fold(Group::new(), |group, _| group.fill(Path::circle(point(), 30.0), RED)),
            );
            let [whole, cut] = [2048, 192].map(|side| {
                gpu.headless
                    .bake(&library, BakeOptions::new(1.0).page_size(side).mip_levels(seed as u32))
                    .unwrap();
                gpu.draw([Sprite::new(id)], Camera::with_scale(1.0, [700, 700]), BLUE)
            });
            assert_alike(
                "scattered",
                &whole,
                &cut,
                Tolerance { channel: 2, outliers: Outliers::at_most(40) },
            );
        }
    }
}

#[test]
fn a_zoom_past_a_strict_budget_is_one_error_and_drops_nothing() {
    let (library, ids) = fifty_with(square(2000.0, BLUE));
    let options = |scale| BakeOptions::new(scale).budget(8 << 20, OverBudget::Fail);
    for mut gpu in gpus() {
        gpu.headless.bake(&library, options(0.1)).unwrap();
        let renderer = gpu.headless.renderer();
        assert!(matches!(renderer.keep_baked(&library, options(40.0), Duration::ZERO), Ok(None)));
        std::thread::sleep(Duration::from_millis(210));
        let over = renderer.keep_baked(&library, options(40.0), Duration::ZERO);
        assert!(matches!(over, Err(Error::OverBudget { .. })));
        assert!(matches!(renderer.keep_baked(&library, options(40.0), Duration::ZERO), Ok(None)));
        assert!(!renderer.regions(ids[25]).is_empty());
    }
}
