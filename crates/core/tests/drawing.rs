//! Building and measuring drawings.

use glam::{Affine2, Vec2};
use spritekiln_core::*;

fn disc() -> Path {
    Path::circle([0.0, 0.0], 20.0)
}

#[track_caller]
fn assert_bounds(group: Group, expected: Rect) {
    let bounds = Drawing::new(group).unwrap().bounds();
    assert!(
        bounds.min.abs_diff_eq(expected.min, 0.02) && bounds.max.abs_diff_eq(expected.max, 0.02),
        "{bounds:?}"
    );
}

#[track_caller]
fn assert_refused(group: Group, cause: &str) {
    let message = Drawing::new(group).unwrap_err().to_string();
    assert!(message.contains(cause), "{message}");
}

#[test]
fn bounds_follow_strokes_rotation_and_clips() {
    let ring = Group::new().stroke(disc(), 4.0, Color::BLACK);
    assert_bounds(ring.clone(), Rect::centered([0.0, 0.0], [44.0, 44.0]));
    assert_bounds(
        ring.clone().transformed(Affine2::from_angle(0.7)),
        Rect::centered([0.0, 0.0], [44.0, 44.0]),
    );
    assert_bounds(
        ring.clip(Path::rect(Rect::new([0.0, 0.0], [99.0, 9.0]))),
        Rect::new([0.0, 0.0], [22.0, 9.0]),
    );
}

#[test]
fn a_mitre_is_inside_the_bounds() {
    let peak = Path::new().move_to([-10.0, 10.0]).line_to([0.0, 0.0]).line_to([10.0, 10.0]);
    let bounds = Drawing::new(Group::new().stroke(peak, 2.0, Color::BLACK)).unwrap().bounds();
    assert!((bounds.min.y + 2f32.sqrt()).abs() < 1e-3);
}

#[test]
fn art_that_paints_nothing_has_no_size() {
    for group in [Group::new(), Group::new().fill(disc(), Color::BLACK).clip(Path::new())] {
        assert_eq!(Asset::new(Drawing::new(group).unwrap()).size(), Vec2::ZERO);
    }
}

#[test]
fn numbers_that_are_not_finite_are_refused() {
    let plain = || Group::new().fill(disc(), Color::BLACK);
    assert_refused(Group::new().fill(Path::circle([f32::NAN, 0.0], 1.0), Color::BLACK), "a point of a path");
    assert_refused(Group::new().stroke(disc(), f32::INFINITY, Color::BLACK), "width");
    assert_refused(Group::new().stroke(disc(), Stroke::new(1.0).dashed(&[-1.0], 0.0), Color::BLACK), "dash");
    assert_refused(Group::new().fill(disc(), Gradient::radial([0.0, 0.0], f32::NAN)), "gradient");
    assert_refused(Group::new().group(plain().opacity(f32::NAN)), "opacity");
    assert_refused(plain().transformed(Affine2::from_scale(Vec2::splat(f32::MAX))), "size");
}

#[test]
fn runaway_art_is_refused_with_its_limit() {
    let plain = Group::new().fill(disc(), Color::BLACK);
    assert_refused((0..100_000).fold(plain.clone(), |inner, _| Group::new().group(inner)), "256");
    let doubled = (0..40).fold(plain, |inner, _| Group::new().group(inner.clone()).group(inner));
    assert_refused(doubled, "20000000");
    assert_refused(
        Group::new().stroke(disc(), Stroke::new(1.0).dashed(&[1e-6], 0.0), Color::BLACK),
        "500000",
    );
}
