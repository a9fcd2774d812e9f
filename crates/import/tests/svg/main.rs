//! The SVG reader, with no GPU.

mod css;
mod editors;
mod encodings;
mod files;
mod fonts;
mod limits;
mod unnamed;

use glam::Vec2;
use spritekiln_core::{Art, Asset};

fn document(body: &str) -> String {
    format!(r#"<svg xmlns="http://www.w3.org/2000/svg" width="100" height="100">{body}</svg>"#)
}

fn names(art: &Art) -> Vec<&str> {
    art.sprites().map(|(name, _)| name).collect()
}

fn asset<'a>(art: &'a Art, name: &str) -> &'a Asset {
    art.sprites().find(|(other, _)| *other == name).unwrap_or_else(|| panic!("{name} in {:?}", names(art))).1
}

fn warnings(art: &Art) -> String {
    art.warnings().iter().map(|warning| format!("{warning}\n")).collect()
}

#[track_caller]
fn assert_near(actual: Vec2, expected: [f32; 2]) {
    assert!(actual.distance(expected.into()) < 0.01, "{actual} is not {expected:?}");
}

#[track_caller]
fn assert_says(text: impl ToString, parts: &[&str]) {
    let text = text.to_string();
    assert!(parts.iter().all(|part| text.contains(part)), "{parts:?} in: {text}");
}
