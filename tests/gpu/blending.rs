//! Blend modes, scissors, rectangles and lines.

use spritekiln::image::{Rgba, RgbaImage};
use spritekiln::prelude::*;
use spritekiln::sheet::Options;

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

#[test]
fn each_mode_follows_its_formula() {
    let (source, under) = (Color::rgba(200, 100, 40, 153), Color::rgb(60, 120, 220));
    let (library, id) = library_of(square(8.0, source));
    let (alpha, s, d) = (source.alpha(), source.to_f32().map(|value| value * source.alpha()), under.to_f32());
    type Formula = fn(f32, f32, f32) -> f32;
    let modes: [(BlendMode, Formula, f32); 7] = [
        (BlendMode::Normal, |s, d, alpha| s + d * (1.0 - alpha), 1.0),
        (BlendMode::Add, |s, d, _| (s + d).min(1.0), 1.0),
        (BlendMode::Multiply, |s, d, alpha| s * d + d * (1.0 - alpha), 1.0),
        (BlendMode::Screen, |s, d, _| s + d - s * d, 1.0),
        (BlendMode::Erase, |_, d, alpha| d * (1.0 - alpha), 1.0 - alpha),
        (BlendMode::Copy, |s, _, _| s, alpha),
        (BlendMode::Invert, |s, d, _| s + d - 2.0 * s * d, 1.0),
    ];
    for mut gpu in gpus() {
        for (mode, formula, covered) in modes {
            let shown = |channel: usize| {
                if channel == 3 { covered } else { formula(s[channel], d[channel], alpha) / covered }
            };
            let expected = RgbaImage::from_fn(10, 10, |x, y| match x < 4 && y < 4 {
                true => Rgba(std::array::from_fn(|channel| (shown(channel) * 255.0).round() as u8)),
                false => Rgba(under.to_array()),
            });
            for sprite in [Sprite::new(id), Sprite::rect(Rect::centered([0.0; 2], [8.0; 2])).tinted(source)] {
                let image =
                    gpu.picture(&library, [sprite.blend(mode)], Camera::with_scale(1.0, [10, 10]), under);
                assert_alike(&format!("{mode:?}"), &expected, &image, ROUNDING);
            }
        }
    }
}

#[test]
fn a_mask_with_and_then_a_cel_with_xor_is_exactly_the_keyed_sprite() {
    let (art, shape) = (noise(24, 24, 3), noise(24, 24, 4));
    let with = |inside: Option<u8>, outside: [u8; 4]| {
        RgbaImage::from_fn(24, 24, |x, y| match shape[(x, y)][0] > 100 {
            true => inside.map_or(art[(x, y)], |grey| Rgba([grey, grey, grey, 255])),
            false => Rgba(outside),
        })
    };
    let mut library = Library::new();
    let mut add = |name, image, options| Sprite::new(add_bitmap(&mut library, name, &image, options));
    let ground = add("ground", noise(40, 40, 5), Options::new());
    let mask = add("mask", with(Some(0), [255; 4]), Options::new()).at([9.0, 7.0]);
    let cel = add("cel", with(None, [0, 0, 0, 255]), Options::new()).at([9.0, 7.0]);
    let keyed = add("keyed", with(None, [255, 0, 255, 255]), Options::new().color_key(Color::hex(0xff00ff)))
        .at([9.0, 7.0]);
    let camera = Camera::with_scale(1.0, [40, 40]);
    for mut gpu in gpus() {
        let expected = gpu.picture(&library, [ground, keyed], camera, BLUE);
        assert_ne!(expected, gpu.draw([ground], camera, BLUE));
        let blit = [ground, mask.blend(BlendMode::Multiply), cel.blend(BlendMode::Invert)];
        assert_alike("blit", &expected, &gpu.draw(blit, camera, BLUE), EXACT);
        assert_eq!(gpu.headless.stats().draw_calls, 3);
    }
}

#[test]
fn scissors_nest_follow_their_sprites_through_a_sort_and_add_no_draw_call() {
    let (library, id) = library_of(square(100.0, Color::WHITE));
    let (outer, inner) = (Rect::new([2.0, 2.0], [12.0, 9.0]), Rect::new([8.0, 6.0], [20.0, 20.0]));
    let mut list = DrawList::new();
    list.scissored(outer, |list| {
        list.scissored(inner, |list| list.push(Sprite::new(id).tinted(GREEN).layer(2)));
        list.push(Sprite::new(id).rotated(0.4).tinted(RED).layer(1));
        list.scissored(Rect::new([15.0, 0.0], [4.0, 4.0]), |list| list.push(Sprite::new(id).layer(3)));
    });
    list.push(Sprite::new(id).tinted(BLUE));
    let expected = RgbaImage::from_fn(40, 30, |x, y| {
        let point = (vec2(x as f32, y as f32) + 0.5) / 2.0;
        Rgba(
            if !outer.contains(point) {
                BLUE
            } else if inner.contains(point) {
                GREEN
            } else {
                RED
            }
            .to_array(),
        )
    });
    for mut gpu in gpus() {
        gpu.headless.bake(&library, 2.0).unwrap();
        let image = gpu.headless.render(&list, &Camera::with_scale(2.0, [40, 30]), Color::BLACK).unwrap();
        assert_alike("scissor", &expected, &image, EXACT);
        assert_eq!(gpu.headless.stats().draw_calls, 1);
    }
}

#[test]
fn rectangles_and_lines_cover_their_exact_area_with_nothing_baked() {
    let camera = Camera::with_scale(1.5, [90, 90]);
    let area = Rect::new([3.3, 4.9], [10.1, 0.3]);
    let expected = RgbaImage::from_fn(90, 90, |x, y| {
        let pixel = Rect::new(vec2(x as f32, y as f32) / 1.5, Vec2::ONE / 1.5);
        Rgba([
            255,
            255,
            255,
            (pixel.intersection(area).size().element_product() * 2.25 * 255.0).round() as u8,
        ])
    });
    for mut gpu in gpus() {
        assert_alike(
            "rect",
            &expected,
            &gpu.draw([Sprite::rect(area)], camera, Color::TRANSPARENT),
            ROUNDING.with_outliers_if_coarse(2),
        );
        for width in [0.4, 1.0, 6.0] {
            let image =
                gpu.draw([Sprite::line([10.0, 12.0], [40.0, 52.0], width)], camera, Color::TRANSPARENT);
            let share = coverage(&image) / (50.0 * width * 2.25);
            assert!((share - 1.0).abs() < 0.02 && image[(37, 47)][3] > 100, "{share} at {width}");
        }
        let nothing = [
            Sprite::line([5.0, 5.0], [5.0, 5.0], 4.0),
            Sprite::rect(Rect::EMPTY),
            Sprite::line([f32::NAN; 2], [9.0; 2], 2.0),
        ];
        assert_eq!(coverage(&gpu.draw(nothing, camera, Color::TRANSPARENT)), 0.0);
    }
}
