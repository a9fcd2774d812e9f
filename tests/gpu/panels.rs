//! Nine-slices and tiled fills.

use spritekiln::Borders;
use spritekiln::image::{Rgba, RgbaImage};
use spritekiln::prelude::*;
use spritekiln::sheet::Options;

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

#[test]
fn a_bitmaps_borders_keep_their_pixels_and_its_middle_stretches_or_repeats() {
    let (mut library, image) = (Library::new(), noise(9, 8, 6));
    let (framed, bare) = (
        add_bitmap(&mut library, "a", &image, Options::new().pixel_art()),
        add_bitmap(&mut library, "b", &image, Options::new()),
    );
    library.set_borders(framed, Borders { left: 2.0, top: 1.0, right: 3.0, bottom: 4.0 }).unwrap();
    let (area, camera) = (Rect::new([0.0, 0.0], [25.0, 20.0]), Camera::with_scale(1.0, [25, 20]));
    let sliced = |middle: fn(u32, u32) -> u32| {
        let along = |at: u32, near: u32, period: u32| match at.checked_sub(near) {
            None => at,
            Some(inside) if inside < period * 5 => near + middle(inside, period),
            Some(_) => at - period * 4,
        };
        RgbaImage::from_fn(25, 20, |x, y| image[(along(x, 2, 4), along(y, 1, 3))])
    };
    let scrolled = RgbaImage::from_fn(25, 20, |x, y| image[((x + 9 - 4) % 9, (y + 3) % 8)]);
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 1.0).unwrap();
        let cases = [
            ("stretched", Sprite::panel(framed, area).sampling(Sampling::Nearest), sliced(|at, _| at / 5)),
            ("repeated", Sprite::tiled(framed, area), sliced(|at, period| at % period)),
            ("scrolled", Sprite::tiled(bare, area).scrolled([4.0, -11.0]), scrolled.clone()),
        ];
        for (name, sprite, expected) in cases {
            assert_alike(name, &expected, &gpu.draw([sprite], camera, BLUE), EXACT);
        }
    }
}

#[test]
fn a_vector_panel_looks_like_the_shape_drawn_at_that_size() {
    let plate = |size: Vec2| {
        let outline =
            |inset: f32| Path::rounded_rect(Rect::centered(Vec2::ZERO, size - 2.0 * inset), 8.0 - inset);
        Drawing::new(Group::new().fill(outline(0.0), RED).fill(outline(2.0), GREEN)).unwrap()
    };
    let mut library = Library::new();
    let (small, large) = (
        library.insert("small", plate(vec2(24.0, 24.0))).unwrap(),
        library.insert("large", plate(vec2(70.0, 40.0))).unwrap(),
    );
    library.set_borders(small, 9.0).unwrap();
    let (area, camera) = (Rect::new([5.0, 5.0], [70.0, 40.0]), Camera::with_scale(2.0, [160, 100]));
    for mut gpu in gpus() {
        let expected = gpu.picture(&library, [Sprite::new(large).at(area.center())], camera, BLUE);
        for sprite in [Sprite::panel(small, area), Sprite::tiled(small, area)] {
            assert_alike(
                "plate",
                &expected,
                &gpu.draw([sprite], camera, BLUE),
                Tolerance::within(16).with_outliers_if_coarse(4),
            );
        }
    }
}

#[test]
fn no_seam_opens_at_any_scale_or_angle() {
    let color = Color::rgba(0, 255, 0, 128);
    let mut library = Library::new();
    let vector = library.insert("vector", Drawing::new(square(13.3, color)).unwrap()).unwrap();
    let split = library.insert("split", Drawing::new(square(90.0, color)).unwrap()).unwrap();
    let bitmap = add_bitmap(
        &mut library,
        "bitmap",
        &RgbaImage::from_pixel(7, 7, Rgba(color.to_array())),
        Options::new(),
    );
    library.insert("neighbour", Drawing::new(square(20.0, RED)).unwrap()).unwrap();
    let mut random = fastrand::Rng::with_seed(9);
    let expected = RgbaImage::from_pixel(64, 64, Rgba([0, 128, 127, 255]));
    for mut gpu in gpus() {
        for round in 0..12 {
            let (scale, borders) = (0.8 + random.f32() * 2.0, if round % 2 == 0 { 0.0 } else { 2.3 });
            [vector, split, bitmap].into_iter().for_each(|id| library.set_borders(id, borders).unwrap());
            gpu.headless.bake(&library, BakeOptions::new(scale).page_size(64).mip_levels(round % 3)).unwrap();
            let camera = Camera::with_scale(scale, [64, 64]);
            let area = Rect::centered(camera.visible_area().center() + random.f32(), [400.0, 300.0]);
            for sprite in [vector, split, bitmap]
                .into_iter()
                .flat_map(|id| [Sprite::panel(id, area), Sprite::tiled(id, area)])
            {
                let sprite = sprite.rotated(random.f32() * (round / 2 % 2) as f32).scaled(0.5 + random.f32());
                assert_alike(
                    &format!("seam-{round}"),
                    &expected,
                    &gpu.draw([sprite], camera, BLUE),
                    ROUNDING,
                );
            }
        }
    }
}

#[test]
fn panels_side_by_side_meet_exactly() {
    let color = Color::rgba(0, 255, 0, 128);
    let (library, id) = library_of(square(9.0, color));
    let cell = |number: u32| {
        Sprite::panel(id, Rect::new(vec2((number % 8) as f32, (number / 8) as f32) * 7.3, [7.3; 2]))
    };
    for mut gpu in gpus() {
        let image = gpu.picture(&library, (0..64).map(cell), Camera::with_scale(1.37, [70, 70]), BLUE);
        assert_alike(
            "neighbours",
            &RgbaImage::from_pixel(70, 70, Rgba([0, 128, 127, 255])),
            &image,
            ROUNDING,
        );
    }
}
