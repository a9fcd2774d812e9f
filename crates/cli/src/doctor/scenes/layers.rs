//! Scenes of layers: opacity, clips, masks and blend modes.

use spritekiln::Rect;
use spritekiln::glam::Vec2;

use super::sample_art::{cards, cards_at};
use crate::doctor::color::{CLEAR, PLUM, WHITE, mix_channels, opaque};
use crate::doctor::expectation::Expected;
use crate::doctor::scene::{PICTURE, Scene, area, placed, rect, rect_at};

/// Two bars that cross both cards, and do not touch each other.
const LEFT_BAR: Rect = area(14.0, 4.0, 30.0, 50.0);
const RIGHT_BAR: Rect = area(36.0, 16.0, 48.0, 60.0);

pub fn scenes() -> Vec<Scene> {
    vec![
        group_opacity(),
        clip(),
        mask(),
        blend("multiply layer", "multiply", multiply),
        blend("screen layer", "screen", screen),
        blend("overlay layer", "overlay", overlay),
    ]
}

/// The lower card must not show through the upper one.
fn group_opacity() -> Scene {
    const OPACITY: f32 = 0.6;
    let elements = format!(r#"<g opacity="{OPACITY}">{}</g>"#, cards());
    Scene::svg("group opacity", elements, |point| Expected::painted(cards_at(point) * OPACITY))
}

fn clip() -> Scene {
    let bars = rect(LEFT_BAR, WHITE) + &rect(RIGHT_BAR, WHITE);
    let elements =
        format!(r#"<clipPath id="clip">{bars}</clipPath><g clip-path="url(#clip)">{}</g>"#, cards());
    Scene::svg("clip", elements, |point| {
        let is_inside = LEFT_BAR.contains(point) || RIGHT_BAR.contains(point);
        Expected::painted(if is_inside { cards_at(point) } else { CLEAR })
    })
}

/// One bar masks by its luminance, and the other by its alpha.
fn mask() -> Scene {
    let grey = opaque(102, 102, 102);
    let veil = WHITE * 0.8;
    let bars = rect(LEFT_BAR, grey) + &rect(RIGHT_BAR, veil);
    let region = placed(PICTURE);
    let elements = format!(
        r#"<mask id="mask" maskUnits="userSpaceOnUse" {region}>{bars}</mask><g mask="url(#mask)">{}</g>"#,
        cards()
    );
    Scene::svg("mask", elements, |point| {
        let mask = rect_at(point, LEFT_BAR, grey) + rect_at(point, RIGHT_BAR, veil);
        // The luminance of a grey is any of its channels.
        Expected::painted(cards_at(point) * mask.x)
    })
}

/// A translucent band that blends with the cards, and is painted as usual beside them.
fn blend(name: &'static str, mode: &str, formula: fn(f32, f32) -> f32) -> Scene {
    const BAND: Rect = area(2.0, 16.0, 62.0, 44.0);
    const ALPHA: f32 = 0.8;
    let band = rect(BAND, PLUM * ALPHA);
    let elements = format!(r#"{}<g style="mix-blend-mode:{mode}">{band}</g>"#, cards());
    Scene::svg(name, elements, |point: Vec2| {
        let under = cards_at(point);
        let blended = if under == CLEAR { PLUM } else { mix_channels(under, PLUM, formula) };
        let alpha = if BAND.contains(point) { ALPHA } else { 0.0 };
        Expected::painted(under.lerp(blended, alpha))
    })
}

fn multiply(under: f32, source: f32) -> f32 {
    under * source
}

fn screen(under: f32, source: f32) -> f32 {
    under + source - under * source
}

fn overlay(under: f32, source: f32) -> f32 {
    if under <= 0.5 { multiply(2.0 * under, source) } else { screen(2.0 * under - 1.0, source) }
}
