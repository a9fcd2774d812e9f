//! Whole pictures, against stored references and against resvg.

use spritekiln::prelude::*;

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

struct Scene {
    name: &'static str,
    source: &'static str,
    /// How much finer the oracle draws. It is 1 for effects that SVG defines on device pixels.
    oracle_factor: u32,
    against_oracle: Outliers,
    against_reference: Outliers,
}

const SHAPES: Scene = Scene {
    name: "shapes",
    source: include_str!("../scenes/shapes.svg"),
    oracle_factor: 8,
    against_oracle: Outliers::at_most(16),
    against_reference: Outliers::at_most(256),
};

const SHEET: Scene = Scene {
    name: "sheet",
    source: SPACE,
    oracle_factor: 4,
    against_oracle: Outliers::at_most(128),
    against_reference: Outliers::at_most(1200),
};

fn check(scene: Scene) {
    let Scene { name, source, .. } = scene;
    let expected = oracle(source, 1.0, scene.oracle_factor);
    let tolerance = Tolerance { channel: 16, outliers: scene.against_oracle };
    for mut gpu in gpus() {
        // At the standard quality one sample is 16 levels, which would hide a fault of that size.
        let best = gpu.page(source, BakeOptions::new(1.0).quality(Quality::Best));
        assert_alike(&format!("{name}-oracle-{}", gpu.name), &expected, &best, tolerance);
        let standard = gpu.page(source, 1.0);
        assert_matches_reference(name, &gpu.name, &standard, scene.against_reference);
    }
}

/// Takes `shape` out of the scene's source, which the scene's reference must notice.
fn check_without(scene: Scene, shape: &str) {
    assert_eq!(scene.source.matches(shape).count(), 1);
    let expected = reference(scene.name);
    let tolerance = Tolerance::of_reference(scene.against_reference);
    for mut gpu in gpus() {
        let whole = gpu.page(scene.source, 1.0);
        compare(&expected, &whole, tolerance).unwrap();

        let lacking = gpu.page(&scene.source.replace(shape, ""), 1.0);
        let outcome = compare(&expected, &lacking, tolerance);
        assert!(matches!(outcome, Err(Mismatch::Pixel { .. })), "{outcome:?}");

        // The shape is so small that a rule which lets 1% of the pixels be anything would miss it.
        let pairs = expected.pixels().zip(lacking.pixels());
        let wrong = pairs.filter(|(a, b)| difference(a, b) > tolerance.channel).count();
        assert!(wrong < expected.pixels().len() / 100, "{wrong}");
    }
}

#[test]
fn shapes() {
    check(SHAPES);
}

#[test]
fn layers() {
    check(Scene {
        name: "layers",
        source: include_str!("../scenes/layers.svg"),
        oracle_factor: 8,
        against_oracle: Outliers::at_most(16),
        against_reference: Outliers::at_most(224),
    });
}

#[test]
fn filters() {
    check(Scene {
        name: "filters",
        source: include_str!("../scenes/filters.svg"),
        oracle_factor: 4,
        against_oracle: Outliers::at_most(64),
        against_reference: Outliers::at_most(64),
    });
}

#[test]
fn lighting() {
    // Lighting and embossing work on slopes, so they magnify what one sample changes.
    let outliers = Outliers { count: 48, moved_samples: 6 };
    check(Scene {
        name: "lighting",
        source: include_str!("../scenes/lighting.svg"),
        oracle_factor: 1,
        against_oracle: outliers,
        against_reference: outliers,
    });
}

#[test]
fn sheet() {
    check(SHEET);
}

#[test]
fn a_missing_arrowhead_fails_the_comparison() {
    check_without(SHAPES, r#" marker-end="url(#tip)""#);
}

#[test]
fn a_missing_glint_among_many_edges_fails_the_comparison() {
    let on_the_coin = r##"<path d="M13 -19q0.42 5.58 6 6q-5.58 0.42 -6 6q-0.42 -5.58 -6 -6q5.58 -0.42 6 -6Z" fill="#fff"/>"##;
    check_without(SHEET, on_the_coin);
}

#[test]
fn a_scene_that_is_moved_by_an_eighth_of_a_pixel_fails_the_comparison() {
    let moved = SHAPES.source.replacen("<svg ", r#"<svg viewBox="0.125 0 240 180" "#, 1);
    let tolerance = Tolerance::of_reference(SHAPES.against_reference);
    for mut gpu in gpus() {
        assert!(compare(&reference(SHAPES.name), &gpu.page(&moved, 1.0), tolerance).is_err());
    }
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
        assert_matches_reference("sprites", &gpu.name, &image, Outliers::at_most(32));
    }
}
