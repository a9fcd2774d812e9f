//! Scenes of Gaussian blurs, which are compared with the normal distribution.

use std::f32::consts::PI;

use spritekiln::Rect;
use spritekiln::glam::{Vec2, vec2};

use super::sample_art::filtered;
use crate::doctor::color::{ORANGE, TEAL, css, over};
use crate::doctor::expectation::Expected;
use crate::doctor::scene::{Scene, area, rect, rect_at};

const BLOCK: Rect = area(16.0, 18.0, 42.0, 40.0);

/// A blur may cut off the distribution's tails and work at a lower resolution, which costs this many more levels.
const APPROXIMATION_LEVELS: f32 = 2.0;

pub fn scenes() -> Vec<Scene> {
    vec![blur("blur", vec2(4.0, 2.0)), blur("wide blur", Vec2::splat(14.0)), drop_shadow()]
}

fn blur(name: &'static str, deviation: Vec2) -> Scene {
    let primitive = format!(r#"<feGaussianBlur stdDeviation="{} {}"/>"#, deviation.x, deviation.y);
    Scene::svg(name, filtered(&primitive, &rect(BLOCK, ORANGE)), |point| {
        Expected::painted(ORANGE * blurred_block(point, deviation)).widened(APPROXIMATION_LEVELS)
    })
}

fn drop_shadow() -> Scene {
    const OFFSET: Vec2 = vec2(7.0, 10.0);
    const DEVIATION: f32 = 3.0;
    const OPACITY: f32 = 0.8;
    let primitive = format!(
        r#"<feDropShadow dx="{}" dy="{}" stdDeviation="{DEVIATION}" flood-color="{}" flood-opacity="{OPACITY}"/>"#,
        OFFSET.x,
        OFFSET.y,
        css(TEAL)
    );
    Scene::svg("drop shadow", filtered(&primitive, &rect(BLOCK, ORANGE)), |point| {
        let shadow = TEAL * OPACITY * blurred_block(point - OFFSET, Vec2::splat(DEVIATION));
        Expected::painted(over(rect_at(point, BLOCK, ORANGE), shadow)).widened(APPROXIMATION_LEVELS)
    })
}

/// The share of a normal distribution around a point that falls in the block.
fn blurred_block(point: Vec2, deviation: Vec2) -> f32 {
    let share_before = |edge: Vec2| ((edge - point) / deviation).map(normal_share_below);
    (share_before(BLOCK.max) - share_before(BLOCK.min)).element_product()
}

/// The standard normal distribution's cumulative function, by an approximation that is within 0.0002 of it.
fn normal_share_below(value: f32) -> f32 {
    const CUBIC_WEIGHT: f32 = 0.044715;
    let argument = (2.0 / PI).sqrt() * (value + CUBIC_WEIGHT * value.powi(3));
    0.5 + 0.5 * argument.tanh()
}
