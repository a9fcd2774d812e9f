//! Baked pixels against what geometry says they must be.

use std::f32::consts::PI;

use spritekiln::image::{Rgba, RgbaImage};
use spritekiln::prelude::*;
use spritekiln::{Error, FillRule};

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

#[test]
fn b1_art_around_its_pivot_is_whole() {
    let (library, id) = library_of(disc(20.0, RED));
    for mut gpu in gpus() {
        let image = gpu.picture(
            &library,
            [Sprite::new(id).at([100.0, 100.0])],
            Camera::with_scale(1.0, [200, 200]),
            Color::TRANSPARENT,
        );
        assert!((coverage(&image) / (PI * 400.0) - 1.0).abs() < 0.003, "{}", coverage(&image));
        let moment: Vec2 = image
            .enumerate_pixels()
            .map(|(x, y, pixel)| (vec2(x as f32, y as f32) + 0.5) * f32::from(pixel[3]) / 255.0)
            .sum();
        assert!((moment / coverage(&image)).distance(Vec2::splat(100.0)) < 0.03);
    }
}

#[test]
fn b2_abutting_fills_leave_no_hairline() {
    let halves = [[[0.0, 0.0], [50.0, 0.0], [50.0, 50.0]], [[0.0, 0.0], [50.0, 50.0], [0.0, 50.0]]];
    let (library, id) =
        library_of(halves.into_iter().fold(Group::new(), |group, half| group.fill(Path::polygon(half), RED)));
    for mut gpu in gpus() {
        let image =
            gpu.picture(&library, [Sprite::new(id)], Camera::with_scale(1.37, [68, 68]), Color::TRANSPARENT);
        assert!(image.pixels().all(|pixel| pixel.0 == [255, 0, 0, 255]));
    }
}

#[test]
fn b3_a_stroke_that_crosses_itself_is_painted_once() {
    let eight = Path::new()
        .move_to([50.0, 50.0])
        .cubic_to([110.0, -10.0], [110.0, 110.0], [50.0, 50.0])
        .cubic_to([-10.0, -10.0], [-10.0, 110.0], [50.0, 50.0]);
    let (library, id) = library_of(Group::new().stroke(eight, 8.0, Color::BLACK.with_alpha(0.5)));
    for mut gpu in gpus() {
        let image =
            gpu.picture(&library, [Sprite::new(id)], Camera::with_scale(1.0, [100, 100]), Color::WHITE);
        assert_eq!(image[(50, 50)], image[(95, 50)]);
        assert!(image[(50, 50)][0].abs_diff(127) <= 1 && image.pixels().all(|pixel| pixel[0] >= 126));
    }
}

#[test]
fn b4_white_on_white_has_no_dark_rim() {
    let inside = |x: u32, y: u32| vec2(x as f32, y as f32).distance(Vec2::splat(19.5)) < 15.0;
    let png = RgbaImage::from_fn(40, 40, |x, y| Rgba([255 * u8::from(inside(x, y)); 4]));
    let (mut library, vector) = library_of(disc(20.0, Color::WHITE));
    let source =
        document(40, &format!(r#"<image id="bitmap" width="40" height="40" href="{}"/>"#, data_url(&png)));
    library.add(svg::parse(source).unwrap()).unwrap();
    for mut gpu in gpus() {
        for id in [vector, library.sprite("bitmap").unwrap()] {
            let (sprite, camera) = (
                Sprite::new(id).at([30.0, 30.0]).rotated(17f32.to_radians()),
                Camera::with_scale(1.6, [96, 96]),
            );
            let image = gpu.picture(&library, [sprite], camera, Color::WHITE);
            assert!(image.as_raw().iter().all(|value| *value >= 254));
            assert!(coverage(&gpu.draw([sprite], camera, Color::TRANSPARENT)) > 1500.0);
        }
    }
}

#[test]
fn b6_many_pages_take_one_draw_call() {
    let mut library = Library::new();
    let color = |index: u32| Color::rgb(index as u8, (index / 2) as u8, 255 - (index % 7 * 30) as u8);
    let place = |index: u32| vec2((index % 20) as f32, (index / 20) as f32) * 10.0 + 5.0;
    let sprites: Vec<Sprite> = (0..300)
        .map(|index| {
            let id = library
                .insert(index.to_string(), Drawing::new(square(200.0, color(index))).unwrap())
                .unwrap();
            Sprite::new(id).at(place(index)).scaled(0.05)
        })
        .collect();
    let expected = RgbaImage::from_fn(200, 150, |x, y| Rgba(color(y / 10 * 20 + x / 10).to_array()));
    for mut gpu in gpus() {
        let report = gpu
            .headless
            .bake(&library, BakeOptions::new(1.0).page_size(1024).quality(Quality::Fast))
            .unwrap();
        assert!(report.pages == 12 && report.bytes <= 12 << 22, "{report}");
        assert!(report.scratch_bytes < 64 << 20 && report.occupancy > 0.9, "{report:?}");
        assert_alike(
            "b6",
            &expected,
            &gpu.draw(sprites.clone(), Camera::with_scale(1.0, [200, 150]), Color::BLACK),
            EXACT,
        );
        assert_eq!(gpu.headless.stats().draw_calls, 1);
    }
}

#[test]
fn a_part_of_a_pixel_gives_that_part_of_alpha() {
    let (library, id) = library_of(Group::new().fill(Path::rect(Rect::new([0.25, 0.0], [2.25, 1.0])), BLUE));
    for mut gpu in gpus() {
        for quality in [Quality::Fast, Quality::Standard, Quality::Best] {
            gpu.headless.bake(&library, BakeOptions::new(1.0).quality(quality)).unwrap();
            let image = gpu.draw([Sprite::new(id)], Camera::with_scale(1.0, [4, 1]), Color::TRANSPARENT);
            let expected = RgbaImage::from_fn(4, 1, |x, _| Rgba([0, 0, 255, [191, 255, 128, 0][x as usize]]));
            assert_alike("quarters", &expected, &image, Tolerance::within(1));
        }
    }
}

#[test]
fn random_polygons_cover_their_area() {
    for mut gpu in gpus() {
        let mut random = fastrand::Rng::with_seed(11);
        for _ in 0..12 {
            let count = random.usize(3..20);
            let corners: Vec<Vec2> = (0..count)
                .map(|at| {
                    Vec2::from_angle(at as f32 / count as f32 * 2.0 * PI) * (10.0 + 30.0 * random.f32())
                })
                .collect();
            let area: f32 = (0..count).map(|at| corners[at].perp_dot(corners[(at + 1) % count]) / 2.0).sum();
            let rule = if random.bool() { FillRule::EvenOdd } else { FillRule::NonZero };
            let (library, id) = library_of(Group::new().fill(Path::polygon(corners).fill_rule(rule), RED));
            let scale = 1.0 + random.f32();
            let image = gpu.picture(
                &library,
                [Sprite::new(id).at([45.0, 45.0])],
                Camera::with_scale(scale, [180, 180]),
                Color::TRANSPARENT,
            );
            assert!((coverage(&image) / (area * scale * scale) - 1.0).abs() < 0.01);
        }
    }
}

#[test]
fn a_gradient_is_a_straight_ramp() {
    let ramp = Gradient::linear([0.0, 0.0], [256.0, 0.0]).stop(0.0, Color::BLACK).stop(1.0, Color::WHITE);
    let (library, id) = library_of(Group::new().fill(Path::rect(Rect::new([0.0, 0.0], [256.0, 2.0])), ramp));
    let expected = RgbaImage::from_fn(256, 2, |x, _| Rgba([x as u8, x as u8, x as u8, 255]));
    for mut gpu in gpus() {
        let image = gpu.picture(&library, [Sprite::new(id)], Camera::with_scale(1.0, [256, 2]), RED);
        assert_alike("ramp", &expected, &image, Tolerance::within(1));
    }
}

#[test]
fn a_translucent_group_fades_as_one_picture() {
    let (library, id) = library_of(square(20.0, RED).group(square(10.0, BLUE)).opacity(0.5));
    for mut gpu in gpus() {
        let image = gpu.picture(
            &library,
            [Sprite::new(id).at([10.0, 10.0])],
            Camera::with_scale(1.0, [20, 20]),
            Color::TRANSPARENT,
        );
        assert_eq!((image[(10, 10)].0, image[(1, 1)].0), ([0, 0, 255, 128], [255, 0, 0, 128]));
    }
}

#[test]
fn scratch_memory_is_bounded_however_much_is_baked() {
    for mut gpu in gpus() {
        let report = gpu.headless.bake(&space(), 7.0).unwrap();
        assert!(report.bytes > 16 << 20 && (1..64 << 20).contains(&report.scratch_bytes), "{report:?}");
    }
}

#[test]
fn a_failed_bake_leaves_the_last_atlas() {
    let (library, id) = library_of(square(20.0, RED));
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        assert!(matches!(gpu.headless.bake(&library, f32::NAN), Err(Error::InvalidScale { .. })));
        assert!(matches!(gpu.headless.bake(&library, 1e7), Err(Error::OverBudget { .. })));
        assert_eq!(
            gpu.draw([Sprite::new(id)], Camera::with_scale(1.0, [4, 4]), BLUE)[(1, 1)].0,
            RED.to_array()
        );
    }
}
