//! Paths that cross themselves often, and long strokes: those that the stencil buffer fills.

use std::f32::consts::TAU;

use spritekiln::image::RgbaImage;
use spritekiln::prelude::*;

use crate::art::*;
use crate::compare::*;
use crate::gpu::gpus;

/// resvg at four times the size is near the truth, and 16 samples can only come so close to it.
const SAMPLED: Tolerance = Tolerance { channel: 20, outliers: Outliers::at_most(400) };

fn polar(radius: f32, angle: f32) -> String {
    format!("{:.3} {:.3}", 64.0 + radius * angle.cos(), 64.0 + radius * angle.sin())
}

pub fn rays(count: usize) -> String {
    let path: String =
        (0..count).map(|ray| format!("M64 64L{}", polar(60.0, ray as f32 * TAU / count as f32))).collect();
    document(128, &format!(r#"<path d="{path}" stroke="black" stroke-opacity=".5" stroke-width="2"/>"#))
}

fn most_alpha(image: &RgbaImage) -> u8 {
    image.pixels().map(|pixel| pixel[3]).max().unwrap()
}

#[test]
fn rays_are_painted_once_however_many_lie_on_a_point() {
    for mut gpu in gpus() {
        let image = gpu.page(&rays(720), 1.0);
        // Inside this radius the rays leave no gaps, and from 1 to 360 of them overlap.
        for (x, y, pixel) in image.enumerate_pixels() {
            if vec2(x as f32 - 63.5, y as f32 - 63.5).length() < 58.0 {
                assert!(pixel[3].abs_diff(128) <= 1, "{x}, {y}: {pixel:?}");
            }
        }
    }
}

#[test]
fn a_star_of_many_turns_follows_each_fill_rule() {
    // Its 301 chords wind 100 times round the middle, and once less past each chord.
    let points: Vec<String> = (0..301).map(|point| polar(60.0, point as f32 * 100.0 / 301.0 * TAU)).collect();
    for mut gpu in gpus() {
        for (rule, middle) in [("nonzero", 255), ("evenodd", 0)] {
            let source = document(128, &format!(r#"<path fill-rule="{rule}" d="M{}z"/>"#, points.join("L")));
            let image = gpu.page(&source, 1.0);
            assert_eq!(image[(64, 64)][3], middle);
            assert!((coverage(&image) / coverage(&oracle(&source, 1.0, 8)) - 1.0).abs() < 0.02);
        }
    }
}

#[test]
fn a_shape_that_is_repeated_256_times_in_one_path_has_no_hole() {
    for mut gpu in gpus() {
        for contour in ["M2 2H30V30H2z", "M2 2H30V30H20V20H2z"] {
            let once = gpu.page(&document(32, &format!(r#"<path opacity=".5" d="{contour}"/>"#)), 1.0);
            let source = document(32, &format!(r#"<path opacity=".5" d="{}"/>"#, contour.repeat(256)));
            assert_alike("repeated", &once, &gpu.page(&source, 1.0), EXACT);
        }
    }
}

#[test]
fn stencilled_fills_that_abut_leave_no_hairline_and_spare_their_neighbours() {
    let teeth: String =
        (0..=300).map(|tooth| format!("L{:.2} {}", tooth as f32 * 0.2, 20 + tooth % 2 * 21)).collect();
    let halves = format!(r#"<path fill="red" d="M0 0{teeth}V0z"/><path fill="blue" d="M0 60{teeth}V60z"/>"#);
    let source = document(60, &format!(r#"{halves}<rect x="20" width="20" height="60" fill="lime"/>"#));
    for mut gpu in gpus() {
        let image = gpu.page(&source, 1.35);
        assert!(image.pixels().all(|pixel| pixel[3] == 255));
        assert!((0..81).all(|y| image[(40, y)].0 == GREEN.to_array()));
    }
}

#[test]
fn long_strokes_match_resvg_with_any_joins_caps_and_dashes() {
    let mut random = fastrand::Rng::with_seed(14);
    let mut path = String::new();
    for row in 0..5 {
        path += &format!("M10 {}", 16 + row * 24);
        for _ in 0..15 {
            let rise = random.f32() * 8.0 - 4.0;
            path += &if random.bool() { format!("l7 {rise}") } else { format!("c3 {rise} 4 {} 7 0", -rise) };
        }
    }
    path += "M4 4h120v120h-120z M64 28h0";
    let styles = [
        r#"stroke-linejoin="round" stroke-linecap="round""#,
        r#"stroke-linejoin="bevel" stroke-linecap="square""#,
        r#"stroke-linejoin="miter" stroke-miterlimit="1.2""#,
        r#"stroke-linejoin="miter-clip" stroke-miterlimit="1.1""#,
        r#"stroke-dasharray="9 4" transform="skewX(4)""#,
    ];
    for mut gpu in gpus() {
        for style in styles {
            let stroke = format!(
                r#"<path d="{path}" fill="none" stroke="black" stroke-opacity=".5" stroke-width="3" {style}/>"#
            );
            let source = document(128, &stroke);
            let image = gpu.page(&source, 3.0);
            let expected = oracle(&source, 3.0, 4);
            assert_alike("long-stroke", &expected, &image, SAMPLED);
            assert!((coverage(&image) / coverage(&expected) - 1.0).abs() < 0.005, "{style}");
            assert!(most_alpha(&image) <= 129, "{style}");
        }
    }
}

#[test]
fn the_pieces_of_a_stroke_leave_no_crack() {
    let points: Vec<String> = (0..999).map(|point| polar(40.0, point as f32 * TAU / 999.0)).collect();
    let arcs: String =
        (1..=90).map(|arc| format!("A40 40 0 0 1 {}", polar(40.0, arc as f32 * TAU / 90.0))).collect();
    for mut gpu in gpus() {
        for path in [format!("M{}z", points.join("L")), format!("M104 64{arcs}z")] {
            let source =
                document(128, &format!(r#"<path d="{path}" fill="none" stroke="black" stroke-width="30"/>"#));
            for (x, y, pixel) in gpu.page(&source, 3.0).enumerate_pixels() {
                let from_line = (vec2(x as f32 - 191.5, y as f32 - 191.5).length() - 120.0).abs();
                assert!(from_line > 44.0 || pixel[3] == 255, "{x}, {y}: {pixel:?}");
                assert!(from_line < 46.0 || pixel[3] == 0, "{x}, {y}: {pixel:?}");
            }
        }
    }
}
