//! Whole pictures, against stored references and against resvg.

use spritekiln::prelude::*;

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

/// `factor` is how much finer the oracle draws. It is 1 for effects that SVG defines on device pixels.
fn check(name: &str, source: &str, factor: u32, outliers: f32) {
    let expected = oracle(source, 1.0, factor);
    for mut gpu in gpus() {
        // At the standard quality one sample is 16 levels, which would hide a fault of that size.
        let image = gpu.page(source, BakeOptions::new(1.0).quality(Quality::Best));
        assert_alike(
            &format!("{name}-oracle-{}", gpu.name),
            &expected,
            &image,
            Tolerance { channel: 16, outliers },
        );
        assert_matches_reference(name, &gpu.name.clone(), &gpu.page(source, 1.0));
    }
}

#[test]
fn shapes() {
    check("shapes", include_str!("../scenes/shapes.svg"), 8, 0.003);
}

#[test]
fn layers() {
    check("layers", include_str!("../scenes/layers.svg"), 8, 0.003);
}

#[test]
fn filters() {
    check("filters", include_str!("../scenes/filters.svg"), 4, 0.01);
}

#[test]
fn lighting() {
    check("lighting", include_str!("../scenes/lighting.svg"), 1, 0.02);
}

#[test]
fn sheet() {
    check("sheet", SPACE, 4, 0.003);
}

#[test]
fn sprites() {
    let library = space();
    let ship = Sprite::new(library.sprite("ship").unwrap()).scaled(0.5);
    let variants = [
        ship,
        ship.rotated(0.6),
        ship.stretched([1.3, 0.6]),
        ship.skewed([0.4, 0.0]),
        ship.flipped_y(true),
        ship.tinted(Color::hex(0xff8040)),
        ship.tinted(Color::WHITE.with_alpha(0.4)),
        ship.flashed(Color::WHITE.with_alpha(0.6)),
    ];
    let placed = || (0..8).map(|at| variants[at].at(vec2((at % 4) as f32, (at / 4) as f32) * 80.0 + 40.0));
    for mut gpu in gpus() {
        let image =
            gpu.picture(&library, placed(), Camera::fit([320.0, 160.0], [400, 220]), Color::hex(0x202838));
        assert_matches_reference("sprites", &gpu.name, &image);
    }
}
