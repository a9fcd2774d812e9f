//! Shapes, paths and meshes, which are drawn straight from their geometry.

mod meshes;
mod paths;
mod shapes;

use spritekiln::Draw;
use spritekiln::image::RgbaImage;
use spritekiln::prelude::*;

use crate::art::document;
use crate::compare::*;
use crate::gpu::Gpu;

const ZOOMS: [f32; 3] = [0.3, 1.0, 20.0];
/// Of each picture, in pixels.
const SIDE: u32 = 128;
/// Cameras look a little past their point, so that no edge lies along the pixels.
const OFF_GRID: Vec2 = vec2(0.37, 0.21);

fn camera_on(focus: Vec2, zoom: f32) -> Camera {
    Camera::with_scale(zoom, [SIDE; 2]).looking_at(focus + OFF_GRID / zoom)
}

/// What resvg draws of some white SVG through a camera, at 8 times the size and averaged down.
fn resvg_picture(body: &str, camera: &Camera) -> RgbaImage {
    let [a, b, c, d, e, f] = camera.transform().to_cols_array();
    let body = format!(r#"<g transform="matrix({a} {b} {c} {d} {e} {f})" fill="white">{body}</g>"#);
    oracle(&document(SIDE, &body), 1.0, 8)
}

fn draw_one(gpu: &mut Gpu, sprite: impl Draw, camera: Camera) -> RgbaImage {
    gpu.draw([sprite], camera, Color::TRANSPARENT)
}

/// Holds a picture to its oracle: each pixel within a tolerance, and the painted area within 3% or 3 pixels.
#[track_caller]
fn assert_agrees(name: &str, expected: &RgbaImage, actual: &RgbaImage, tolerance: Tolerance) {
    let area = coverage(expected);
    assert!(area > 1.0, "{name} shows nothing");

    assert_alike(name, expected, actual, tolerance);
    assert!(
        (coverage(actual) - area).abs() <= (area * 0.03).max(3.0),
        "{name}: {} of {area}",
        coverage(actual)
    );
}
