//! The round bed at the origin, and the daisy with the ladybird that fills the screen at 1000x.

use spritekiln::prelude::*;

use super::canvas::{Canvas, Stamp};
use super::outline;

const BED_RADIUS: f32 = 1.08;
const LEAVES: usize = 120;
/// From the lowest leaves to the highest, which get the most light.
const LEAF_GREENS: [&str; 5] = ["#1f5a38", "#276b3d", "#327f43", "#43934a", "#58a650"];
const DEWY_LEAF: Stamp = Stamp::new("leaf", vec2(0.4, -0.03), 0.21).rotated(-0.25).colored("#43934a");
const FORGET_ME_NOTS: [Vec2; 7] = [
    vec2(-0.47, -0.2),
    vec2(0.52, 0.17),
    vec2(-0.25, -0.62),
    vec2(0.15, 0.6),
    vec2(0.6, -0.52),
    vec2(-0.7, 0.38),
    vec2(-0.82, -0.2),
];
const FLORETS_IN_SPRAY: usize = 6;
const FLORET_RADIUS: f32 = 0.036;
const RIM_BLOOMS: usize = 17;

const DAISY_RADIUS: f32 = 0.32;
const PETALS_IN_RING: usize = 17;
const DISC_RADIUS: f32 = 0.095;
const SEEDS: usize = 170;
/// The turn from each seed to the next, which makes the spirals of a real daisy.
const GOLDEN_ANGLE: f32 = 2.399_963;

const VISITORS: [Stamp; 7] = [
    Stamp::new("dewdrop", vec2(-0.19, -0.09), 0.019),
    Stamp::new("dewdrop", vec2(-0.05, 0.22), 0.014),
    Stamp::new("dewdrop", vec2(0.19, 0.15), 0.011),
    Stamp::new("dewdrop", vec2(0.4, 0.0), 0.024),
    Stamp::new("dewdrop", vec2(-0.44, 0.06), 0.02),
    Stamp::new("ladybird", vec2(0.165, -0.095), 0.115).rotated(-2.0),
    Stamp::new("butterfly", vec2(-0.55, -0.72), 0.22).rotated(-0.5),
];

pub fn draw(canvas: &mut Canvas) {
    draw_bed(canvas);
    draw_petals(canvas);
    draw_disc(canvas);
    for visitor in VISITORS {
        canvas.stamp(visitor);
    }
}

fn draw_bed(canvas: &mut Canvas) {
    let rim: Vec<Vec2> = outline::directions(24).map(|direction| direction * BED_RADIUS).collect();
    canvas.fill(&outline::rounded(&rim), "#173f2c");
    for number in 0..LEAVES {
        let green = LEAF_GREENS[number * LEAF_GREENS.len() / LEAVES];
        let spot = canvas.point_in_ellipse(Vec2::ZERO, Vec2::splat(BED_RADIUS * 0.9));
        let radius = canvas.between(0.14..0.22);
        let angle = spot.to_angle() + canvas.between(-0.7..0.7);
        canvas.stamp(Stamp::new("leaf", spot, radius).rotated(angle).colored(green));
    }
    canvas.stamp(DEWY_LEAF);
    for direction in outline::directions(RIM_BLOOMS) {
        let spot = direction * BED_RADIUS * canvas.between(0.8..0.9);
        let color = canvas.pick(&["#f0567a", "#ff8c42", "#ffd23f"]);
        canvas.strew(Stamp::new("bloom", spot, 0.12).colored(color));
    }
    for center in FORGET_ME_NOTS {
        for number in 0..FLORETS_IN_SPRAY {
            let spot = center + spiral(number) * FLORET_RADIUS * 1.15;
            let color = canvas.pick(&["#7db4ff", "#6aa0f5", "#9cc6ff", "#c5a8f5"]);
            canvas.strew(Stamp::new("forget-me-not", spot, FLORET_RADIUS).colored(color));
        }
    }
}

/// Points that fill a disc evenly, from its middle outwards.
fn spiral(number: usize) -> Vec2 {
    Vec2::from_angle(number as f32 * GOLDEN_ANGLE) * (number as f32 + 0.5).sqrt()
}

fn draw_petals(canvas: &mut Canvas) {
    canvas.stamp(Stamp::new("soft-shadow", vec2(0.025, 0.035), DAISY_RADIUS * 1.25));
    // The upper ring covers the gaps of the lower one.
    for (first, reach, color) in [(0, 1.0, "#dfe3f0"), (1, 0.94, "#ffffff")] {
        for direction in outline::directions(2 * PETALS_IN_RING).skip(first).step_by(2) {
            let length = DAISY_RADIUS * reach * canvas.between(0.94..1.04);
            let angle = direction.to_angle() + canvas.between(-0.04..0.04);
            canvas.stamp(Stamp::new("petal", Vec2::ZERO, length).rotated(angle).colored(color));
        }
    }
}

fn draw_disc(canvas: &mut Canvas) {
    canvas.stamp(Stamp::new("soft-shadow", vec2(0.006, 0.009), DISC_RADIUS * 1.3));
    canvas.stamp(Stamp::new("disc", Vec2::ZERO, DISC_RADIUS));
    let spacing = DISC_RADIUS / (SEEDS as f32).sqrt();
    for number in 0..SEEDS {
        let ripeness = number as f32 / SEEDS as f32;
        let symbol = if ripeness < 0.2 { "green-seed" } else { "seed" };
        canvas.stamp(Stamp::new(symbol, spiral(number) * spacing, spacing * (0.72 + 0.2 * ripeness)));
    }
}
