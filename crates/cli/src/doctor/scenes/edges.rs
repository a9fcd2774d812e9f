//! Scenes of anti-aliased edges, at each quality.

use std::f32::consts::{PI, TAU};

use image::RgbaImage;
use spritekiln::glam::{Vec2, vec2};
use spritekiln::{BakeOptions, Quality, Rect};

use crate::doctor::color::{BACKDROP, MAX_LEVEL, ORANGE, WHITE, css};
use crate::doctor::coverage;
use crate::doctor::expectation::{Expected, Statistic};
use crate::doctor::scene::{Scene, area, rect};

const DISC_CENTER: Vec2 = vec2(31.3, 32.6);
const DISC_RADIUS: f32 = 26.4;
/// How far the disc's edge may be from its place on average, in pixels. A flattened curve lies just inside.
const MEAN_EDGE_ERROR: f32 = 0.1;
/// Less coverage than this, or this much short of all, may be rounding.
const LEAST_COVERAGE: f32 = 0.05;

pub fn scenes() -> Vec<Scene> {
    vec![
        rectangle("coverage by halves", Quality::Standard, area(8.5, 10.5, 50.5, 55.5)),
        rectangle("coverage by quarters", Quality::Best, area(8.25, 10.75, 50.5, 55.25)),
        disc("fast quality", Quality::Fast, 1),
        disc("standard quality", Quality::Standard, 2),
        disc("best quality", Quality::Best, 4),
    ]
}

/// The edges lie between the cells that the quality cuts a pixel into, so the coverage is exactly the area.
fn rectangle(name: &'static str, quality: Quality, bounds: Rect) -> Scene {
    Scene::svg_with(name, BakeOptions::default().quality(quality), rect(bounds, ORANGE), |center| {
        let pixel = Rect::centered(center, Vec2::ONE);
        let overlap = pixel.max.min(bounds.max) - pixel.min.max(bounds.min);
        Expected::painted(ORANGE * overlap.max(Vec2::ZERO).element_product())
    })
}

/// `cells` is how many times finer than the picture the quality draws.
fn disc(name: &'static str, quality: Quality, cells: u32) -> Scene {
    let Vec2 { x, y } = DISC_CENTER;
    let elements = format!(r#"<circle cx="{x}" cy="{y}" r="{DISC_RADIUS}" fill="{}"/>"#, css(WHITE));
    let scene = Scene::svg_with(name, BakeOptions::default().quality(quality), elements, |center| {
        coverage::painted(center, cells, WHITE, |point| point.distance(DISC_CENTER) - DISC_RADIUS)
    });
    let disc_area = PI * DISC_RADIUS * DISC_RADIUS;
    let perimeter = TAU * DISC_RADIUS;
    let area_error = perimeter * MEAN_EDGE_ERROR;
    let covered_area = Statistic {
        name: "covered area",
        measure: |picture| coverages(picture).sum(),
        range: disc_area - area_error..=disc_area + area_error,
    };
    // The edge crosses 4 / π pixels for each of its length, and four samples notice over a third of those.
    let smooth_pixels = Statistic {
        name: "partly covered pixels",
        measure: count_partly_covered,
        range: perimeter * 0.4..=perimeter * 1.3,
    };
    scene.with_statistic(covered_area).with_statistic(smooth_pixels)
}

fn count_partly_covered(picture: &RgbaImage) -> f32 {
    let partial = LEAST_COVERAGE..1.0 - LEAST_COVERAGE;
    coverages(picture).filter(|coverage| partial.contains(coverage)).count() as f32
}

/// How much of each pixel is white, going by its red.
fn coverages(picture: &RgbaImage) -> impl Iterator<Item = f32> {
    picture.pixels().map(|pixel| (f32::from(pixel[0]) / MAX_LEVEL - BACKDROP.x) / (1.0 - BACKDROP.x))
}
