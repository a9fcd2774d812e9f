//! The three scale policies.

use glam::Vec2;
use spritekiln_core::{Camera, Rect};

const DESIGN: [f32; 2] = [600.0, 800.0];

#[test]
fn fit_letterboxes_at_the_smaller_ratio() {
    let camera = Camera::fit(DESIGN, [2000, 1600]);
    assert_eq!(camera.pixels_per_unit(), 2.0);
    assert_eq!(camera.viewport(), Rect::new([400.0, 0.0], [1200.0, 1600.0]));
    assert_eq!(camera.visible_area(), Rect::new([0.0, 0.0], DESIGN));
}

#[test]
fn fill_crops_at_the_larger_ratio() {
    let camera = Camera::fill(DESIGN, [1200, 1200]);
    assert_eq!(camera.pixels_per_unit(), 2.0);
    assert_eq!(camera.visible_area(), Rect::new([0.0, 100.0], [600.0, 600.0]));
}

#[test]
fn expand_shows_more_of_the_world() {
    let camera = Camera::expand(DESIGN, [2000, 1600]);
    assert_eq!(camera.pixels_per_unit(), 2.0);
    assert_eq!(camera.visible_area(), Rect::new([-200.0, 0.0], [1000.0, 800.0]));
}

#[test]
fn screen_and_world_round_trip_on_any_surface() {
    let mut random = fastrand::Rng::with_seed(1);
    for round in 0..500 {
        let surface = if round == 0 { [0, 0] } else { [random.u32(1..5000), random.u32(1..5000)] };
        for camera in
            [Camera::fit(DESIGN, surface), Camera::fill(DESIGN, surface), Camera::expand(DESIGN, surface)]
        {
            let point = Vec2::new(random.f32(), random.f32()) * 800.0;
            let error = camera.pixel_to_world(camera.world_to_pixel(point)).distance(point);
            assert!(error * camera.pixels_per_unit() < 0.01, "{error} units on {surface:?}");
            assert_eq!(camera.world_to_pixel([0.0, 0.0]).fract(), Vec2::ZERO);
            assert!(Rect::new([0.0, 0.0], camera.surface_size().as_vec2()).encloses(camera.viewport()));
        }
    }
}
