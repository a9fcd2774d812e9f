//! CSS that is not applied gives a warning.

use super::*;

#[test]
fn f12_each_value_selector_and_at_rule_that_is_not_applied_gives_a_warning() {
    let cases = [
        ("rect { fill: device-cmyk(0 1 1 0) }", "device-cmyk"),
        ("rect { fill: rgb(0, 50%, 0) }", "not a colour"),
        ("rect { stroke-width: 3vw }", "stroke-width: 3vw"),
        ("rect { stroke-linejoin: arcs }", "arcs"),
        ("rect { mix-blend-mode: plus-darker }", "plus-darker"),
        ("rect { clip-path: circle(40%) }", "CSS shapes do not clip"),
        ("rect { mask: linear-gradient(red, blue) }", "linear-gradient"),
        ("rect { transform: perspective(9px) rotateY(9deg) }", "perspective"),
        ("rect { offset-path: path('M0 0H9') }", "offset-path"),
        ("rect { text-shadow: 1px 1px red }", "text-shadow"),
        ("rect { fill red }", "fill red"),
        ("rect::before { fill: red }", "rect::before"),
        ("rect:hover { fill: red }", "rect:hover"),
        ("rect:nth-child(1 of .a) { fill: red }", "1 of .a"),
        ("@media (min-width: 9px) { rect { fill: red } }", "@media"),
        ("@media (prefers-color-scheme: dark) { rect { fill: red } }", "dark"),
        ("@container (width > 9px) { rect { fill: red } }", "@container"),
        ("@KEYFRAMES spin { to { fill: red } }", "animation is not played"),
        ("@import 'other.css';", "@import"),
    ];
    for (sheet, quoted) in cases {
        let art = page(&styled(sheet, &square("")));
        assert_says(warnings(&art), &[quoted, "on line 1"]);
        assert_eq!(art.warnings().len(), 1, "{}", warnings(&art));
        assert_eq!(picture(&art), picture(&page(&square(""))), "{sheet}");
    }
}

#[test]
fn f12_attributes_and_other_files_give_warnings_too() {
    assert_says(warnings(&page(&square(r#"opacity="half""#))), &["opacity: half"]);
    assert_says(warnings(&page(&square(r#"x="1rem" y="1ch""#))), &["x: 1rem", "y: 1ch"]);
    assert_says(warnings(&page(r#"<style media="print">rect { fill: red }</style>"#)), &["print"]);
    let linked = format!("<?xml-stylesheet href='a.css'?>{}", document(&square("")));
    assert_says(warnings(&svg::parse(linked).unwrap()), &["style sheet in another file"]);
}

#[test]
fn f12_an_invalid_value_gives_way_to_the_one_before() {
    let art = page(&square(r#"style="fill: red; fill: reddish; stroke: blue""#));
    assert_eq!(picture(&art), picture(&page(&square(r#"fill="red" stroke="blue""#))));
    assert_says(warnings(&art), &["reddish", "not a colour"]);
}

#[test]
fn f12_what_changes_nothing_gives_no_warning() {
    let style = "cursor: pointer; transition: fill 1s; -inkscape-stroke: none; text-transform: none; line-height: 1.25";
    assert_draws_as(&square(&format!(r#"style="{style}""#)), &square(""));
}

#[test]
fn lines_in_warnings_are_those_of_the_file() {
    let body = "<style>\nrect {\nfill: red }\n</style><rect\nstyle='stroke:\nred'/>\n<g\n>\n</g\n><script/>";
    assert_says(warnings(&page(body)), &["<script> on line 10"]);
}

#[test]
fn f12_css_geometry_in_svg_1_1_gives_a_warning() {
    let text = document(&square(r#"id="tile" style="width: 30px""#)).replace("<svg", r#"<svg version="1.1""#);
    let art = svg::parse(text).unwrap();
    assert_near(asset(&art, "tile").size(), [10.0, 10.0]);
    assert_says(warnings(&art), &["width: 30px", "SVG 1.1"]);
}
