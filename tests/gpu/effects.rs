//! Filters, masks, blends and bitmaps, against arithmetic.

use spritekiln::image::{Rgba, RgbaImage, imageops};
use spritekiln::prelude::*;

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

fn filtered(side: u32, primitives: &str, shape: &str) -> String {
    let filter = format!(
        r#"<filter id="f" filterUnits="userSpaceOnUse" x="-900" y="-900" width="2500" height="2500">{primitives}</filter>"#
    );
    document(side, &format!(r#"{filter}<g filter="url(#f)">{shape}</g>"#))
}

/// The share of a normal distribution under `z`.
fn normal(z: f32) -> f32 {
    let steps = (0..4000).map(|step| z - (step as f32 + 0.5) * 0.004);
    steps.map(|x| (-x * x / 2.0).exp() * 0.004).sum::<f32>() / std::f32::consts::TAU.sqrt()
}

#[test]
fn a_blurred_edge_follows_the_normal_distribution_at_any_width_and_scale() {
    for mut gpu in gpus() {
        for (deviation, scale) in [(1.5, 1.0), (4.0, 1.0), (4.0, 3.0), (25.0, 1.0), (90.0, 2.0)] {
            let blur = format!(r#"<feGaussianBlur stdDeviation="{deviation}"/>"#);
            let image = gpu
                .page(&filtered(100, &blur, r#"<rect x="50" y="-800" width="900" height="1700"/>"#), scale);
            for x in 0..image.width() {
                let expected = 255.0 * normal((((x as f32 + 0.5) / scale - 50.0) / deviation).min(7.0));
                let actual = f32::from(image[(x, 20)][3]);
                assert!(
                    (actual - expected).abs() < 3.5,
                    "{deviation} at {scale}x, pixel {x}: {actual}, not {expected}"
                );
            }
        }
    }
}

#[test]
fn a_shadow_widens_the_sprite() {
    let source = filtered(
        10,
        r#"<feDropShadow dx="30" dy="0" stdDeviation="2"/>"#,
        r#"<rect width="10" height="10"/>"#,
    );
    let mut library = Library::new();
    library.add(svg::Options::new().whole("box").parse(source).unwrap()).unwrap();
    let id = library.sprite("box").unwrap();
    assert_eq!(library[id].size(), vec2(46.0, 22.0));
    for mut gpu in gpus() {
        let image = gpu.picture(
            &library,
            [Sprite::new(id).at([40.0, 40.0])],
            Camera::with_scale(2.0, [160, 160]),
            Color::TRANSPARENT,
        );
        assert!((coverage(&image) - 800.0).abs() < 4.0, "{}", coverage(&image));
    }
}

#[test]
fn effects_show_no_seam_between_tiles() {
    let source = include_str!("../scenes/filters.svg");
    for mut gpu in gpus() {
        let whole = gpu.page(source, 1.0);
        let in_pieces = gpu.page(source, BakeOptions::new(1.0).page_size(64));
        assert_alike("seams", &whole, &in_pieces, Tolerance { channel: 2, outliers: Outliers::at_most(24) });
    }
}

#[test]
fn filters_work_in_linear_light_unless_told_otherwise() {
    for mut gpu in gpus() {
        for (space, expected) in [("linearRGB", 188), ("sRGB", 128)] {
            let halve = format!(
                r#"<feComponentTransfer color-interpolation-filters="{space}"><feFuncR type="linear" slope=".5"/></feComponentTransfer>"#
            );
            let image =
                gpu.page(&filtered(4, &halve, r##"<rect width="4" height="4" fill="#ff0a00"/>"##), 1.0);
            assert!(
                image[(2, 2)][0].abs_diff(expected) <= 1 && image[(2, 2)][1].abs_diff(10) <= 1,
                "{:?}",
                image[(2, 2)]
            );
        }
    }
}

#[test]
fn blend_modes_and_masks_give_exact_colours() {
    let over = |style: &str| {
        format!(
            r##"<rect width="4" height="4" fill="#c86432"/><rect width="4" height="4" fill="#8080ff" style="{style}"/>"##
        )
    };
    let masked = |kind: &str| {
        format!(
            r##"<mask id="m" style="mask-type:{kind}"><rect width="4" height="4" fill="#0f0" opacity=".5"/></mask><rect width="4" height="4" mask="url(#m)"/>"##
        )
    };
    let cases = [
        (over("mix-blend-mode:multiply"), [100, 50, 50, 255]),
        (over("mix-blend-mode:difference"), [72, 28, 205, 255]),
        (over("mix-blend-mode:plus-lighter"), [255, 228, 255, 255]),
        (
            format!(
                r#"<rect width="4" height="4" fill="red"/><g style="isolation:isolate">{}</g>"#,
                r#"<rect width="4" height="4" fill="blue" style="mix-blend-mode:multiply"/>"#
            ),
            [0, 0, 255, 255],
        ),
        (masked("alpha"), [0, 0, 0, 128]),
        (masked("luminance"), [0, 0, 0, 91]),
    ];
    for mut gpu in gpus() {
        for (body, color) in &cases {
            let expected = RgbaImage::from_pixel(4, 4, Rgba(*color));
            assert_alike("blend", &expected, &gpu.page(&document(4, body), 1.0), Tolerance::within(1));
        }
    }
}

#[test]
fn a_bitmap_keeps_its_pixels() {
    let mut random = fastrand::Rng::with_seed(2);
    let noise =
        RgbaImage::from_fn(24, 24, |_, _| Rgba([random.u8(..), random.u8(..), random.u8(..), random.u8(..)]));
    let source = |style: &str| {
        document(
            24,
            &format!(r#"<image width="24" height="24" style="{style}" href="{}"/>"#, data_url(&noise)),
        )
    };
    let blocks = imageops::resize(&noise, 72, 72, imageops::FilterType::Nearest);
    for mut gpu in gpus() {
        assert_alike("bitmap", &noise, &gpu.page(&source(""), 1.0), ROUNDING);
        assert_alike("pixelated", &blocks, &gpu.page(&source("image-rendering:pixelated"), 3.0), ROUNDING);
    }
}

#[test]
fn a_thousand_small_layers_are_ordinary() {
    let cell = |index: u32| {
        let effect =
            if index.is_multiple_of(2) { r#"opacity=".5""# } else { r#"filter="url(#f)" opacity=".5""# };
        format!(
            r#"<g transform="translate({} {})" {effect}><rect width="6" height="6"/><rect width="4" height="4"/></g>"#,
            index % 40 * 12 + 3,
            index / 40 * 12 + 3
        )
    };
    let filter =
        r#"<filter id="f" x="-1" y="-1" width="3" height="3"><feGaussianBlur stdDeviation=".8"/></filter>"#;
    let source = document(480, &(filter.to_owned() + &(0..1000).map(cell).collect::<String>()));
    for mut gpu in gpus() {
        assert!((coverage(&gpu.page(&source, 1.0)) / 18_000.0 - 1.0).abs() < 0.01);
    }
}
