//! CSS transforms, with their origins and boxes.

use super::*;

/// Checks where some art lands on the page, as its left, top, width and height.
#[track_caller]
fn assert_lands(body: &str, [left, top, width, height]: [f32; 4]) {
    let art = svg::parse(document(&format!(r#"<g id="art"><circle id="pivot" r="1"/>{body}</g>"#))).unwrap();
    assert_eq!(warnings(&art), "");
    let bounds = asset(&art, "art").drawing().bounds();
    assert_near(bounds.size(), [width, height]);
    assert_near(-asset(&art, "art").pivot(), [left, top]);
}

fn bar(style: &str) -> String {
    format!(r#"<rect x="10" y="20" width="20" height="10" style="{style}"/>"#)
}

#[test]
fn transform_functions_take_units() {
    let cases = [
        ("transform: translate(5px, 1em)", [15.0, 36.0, 20.0, 10.0]),
        ("transform: translateY(10%) scaleX(200%)", [20.0, 30.0, 40.0, 10.0]),
        ("transform: rotate(.25turn)", [-30.0, 10.0, 10.0, 20.0]),
        ("transform: skewX(45deg)", [30.0, 20.0, 30.0, 10.0]),
        ("transform: rotateY(60deg) translate3d(10px, 0, 0)", [10.0, 20.0, 10.0, 10.0]),
        ("scale: 2; translate: 1px 2px; rotate: 180deg", [-59.0, -58.0, 40.0, 20.0]),
        ("-webkit-transform: translateX(calc(50% - 5px))", [55.0, 20.0, 20.0, 10.0]),
    ];
    for (style, expected) in cases {
        assert_lands(&bar(style), expected);
    }
    assert_lands(&square(r#"transform="scale(3)" style="transform: none""#), [0.0, 0.0, 10.0, 10.0]);
}

#[test]
fn the_origin_lies_in_the_reference_box() {
    let cases = [
        ("transform-origin: center", [-30.0, -10.0, 40.0, 20.0]),
        ("transform-box: fill-box", [10.0, 20.0, 40.0, 20.0]),
        ("transform-box: fill-box; transform-origin: center", [0.0, 15.0, 40.0, 20.0]),
        ("transform-box: fill-box; transform-origin: bottom right", [-10.0, 10.0, 40.0, 20.0]),
        ("transform-box: fill-box; translate: 50%", [20.0, 20.0, 40.0, 20.0]),
    ];
    for (style, expected) in cases {
        assert_lands(&bar(&format!("transform: scale(2); {style}")), expected);
    }
    let stroked = bar("transform: scale(2); transform-box: stroke-box");
    assert_lands(&format!(r#"<g stroke="red" stroke-width="4">{stroked}</g>"#), [8.0, 18.0, 48.0, 28.0]);
    let turned =
        square(r#"transform="rotate(180)" style="transform-box: fill-box; transform-origin: right""#);
    assert_lands(&turned, [10.0, 0.0, 10.0, 10.0]);
}

#[test]
fn a_groups_box_holds_its_transformed_children() {
    let inner = bar("transform-box: fill-box; translate: 100%");
    let group = format!(r#"<g style="transform-box: fill-box; scale: 2">{inner}</g>"#);
    assert_lands(&group, [30.0, 20.0, 40.0, 20.0]);
}

#[test]
fn the_box_of_a_clone_leaves_out_its_offset() {
    let original = square(r#"id="tile""#);
    let clone = r##"<use href="#tile" x="5" style="transform-box: fill-box; scale: 2"/>"##;
    assert_lands(&format!("<defs>{original}</defs>{clone}"), [10.0, 0.0, 20.0, 20.0]);
}
