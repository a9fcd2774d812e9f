//! Figma's angular gradients.

use super::*;

fn dial(style: &str, content: &str) -> Art {
    page(&format!(
        r#"<foreignObject x="10" y="10" width="40" height="40">
        <div xmlns="http://www.w3.org/1999/xhtml" style="{style};height:100%;width:100%;opacity:1">{content}</div>
        </foreignObject>"#
    ))
}

#[test]
fn a_conic_gradient_becomes_a_sweep() {
    let art = dial("background:conic-gradient(from 90deg,rgba(255,0,0,1) -90deg,rgba(0,0,255,1) 450deg)", "");
    assert_eq!(warnings(&art), "");
    assert_says(picture(&art), &["Sweep", "start: -0.25, end: 1.25", "translation: Vec2(30.0, 30.0)"]);
}

#[test]
fn stops_with_no_angle_are_spread_evenly() {
    let art = |stops: &str| picture(&dial(&format!("background:conic-gradient({stops})"), ""));
    assert_eq!(art("red, lime, blue 50%, red"), art("red 0deg, lime 90deg, blue .5turn, red 100%"));
    assert_ne!(art("red, lime, blue 50%, red"), art("red, lime, blue, red"));
}

#[test]
fn other_foreign_content_keeps_its_warning() {
    let gradient = "background:conic-gradient(red, blue)";
    let others = [
        dial(gradient, "Hi"),
        dial(&format!("{gradient};border-radius:9px"), ""),
        dial("backdrop-filter:blur(2px)", ""),
    ];
    for art in others {
        assert_says(warnings(&art), &["foreign content is not drawn"]);
    }
}
