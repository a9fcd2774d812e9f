//! What an SVG's CSS paints that plain SVG cannot say.

use crate::art::document;
use crate::compare::difference;
use crate::gpu::gpus;

#[test]
fn an_angular_gradient_runs_clockwise_from_its_starting_angle() {
    let body = r#"<foreignObject width="40" height="40"><div xmlns="http://www.w3.org/1999/xhtml"
        style="background:conic-gradient(from 90deg,red 25%,lime 0 50%,blue 0 75%,white 0);height:100%"/>
        </foreignObject>"#;
    for mut gpu in gpus() {
        let picture = gpu.page(&document(40, body), 1.0);
        let quarters = [(30, 30), (10, 30), (10, 10), (30, 10)].map(|(x, y)| picture.get_pixel(x, y).0);
        assert_eq!(quarters, [[255, 0, 0, 255], [0, 255, 0, 255], [0, 0, 255, 255], [255; 4]]);
    }
}

const CLEAR: [u8; 4] = [0; 4];
const RED: [u8; 4] = [255, 0, 0, 255];

#[track_caller]
fn assert_pixels(body: &str, expected: &[([u32; 2], [u8; 4])]) {
    for mut gpu in gpus() {
        let picture = gpu.page(&document(64, body), 1.0);
        for &([x, y], color) in expected {
            let found = picture.get_pixel(x, y);
            assert!(difference(found, &color.into()) <= 1, "{body} has {found:?} at {x}, {y}");
        }
    }
}

#[test]
fn a_filter_function_cuts_neither_the_one_before_nor_a_stroke() {
    let square =
        |filter: &str| format!(r#"<rect width="8" height="8" style="color: red; filter: {filter}"/>"#);
    let inverted_red = [0, 255, 255, 255];
    assert_pixels(&square("drop-shadow(2em 0) invert()"), &[([36, 4], inverted_red), ([20, 4], CLEAR)]);
    let two_shadows = square("drop-shadow(40px 0) drop-shadow(0 40px #0000ff80)");
    assert_pixels(&two_shadows, &[([44, 4], RED), ([4, 44], [0, 0, 255, 128]), ([44, 44], [0, 0, 255, 128])]);

    let line = r#"<path d="M0 8h40" stroke="black" stroke-width="8" filter="drop-shadow(0 20 red)"/>"#;
    assert_pixels(line, &[([20, 5], [0, 0, 0, 255]), ([20, 25], RED)]);
}

#[test]
fn the_colour_functions_follow_the_formulas_of_the_specification() {
    let cases = [
        ("brightness(0.5)", [100, 50, 20, 255]),
        ("contrast(0.5)", [164, 114, 84, 255]),
        ("grayscale(200%)", [117, 117, 117, 255]),
        ("hue-rotate(0.5turn)", [34, 134, 194, 255]),
        ("invert(0.25)", [164, 114, 84, 255]),
        ("opacity(0.8)", [200, 100, 40, 204]),
        ("saturate(1.2)", [217, 97, 25, 255]),
        ("sepia(0.5)", [182, 123, 77, 255]),
    ];
    for (filter, color) in cases {
        let body = format!(r#"<rect width="8" height="8" fill="rgb(200,100,40)" filter="{filter}"/>"#);
        assert_pixels(&body, &[([4, 4], color)]);
    }
}
