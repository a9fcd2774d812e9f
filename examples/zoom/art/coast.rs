//! The sea with what sails on it, and the outline of the land.

use spritekiln::prelude::*;

use super::canvas::{Canvas, Stamp};
use super::{PAGE, outline};

/// The corners of the island, from the west end of the harbour.
#[rustfmt::skip]
const ISLAND: &[[f32; 2]] = &[
    [-79.0, 35.0], [-55.0, 21.0], [-28.0, 13.0], [0.0, 10.0], [28.0, 13.0], [55.0, 21.0], [79.0, 35.0],
    [102.0, 58.0], [120.0, 100.0], [165.0, 108.0], [200.0, 62.0], [270.0, 44.0], [330.0, -20.0],
    [310.0, -90.0], [245.0, -130.0], [252.0, -200.0], [190.0, -270.0], [90.0, -280.0], [30.0, -330.0],
    [-80.0, -365.0], [-200.0, -345.0], [-270.0, -378.0], [-400.0, -355.0], [-470.0, -300.0],
    [-570.0, -285.0], [-655.0, -205.0], [-625.0, -120.0], [-545.0, -88.0], [-560.0, -20.0], [-632.0, 40.0],
    [-595.0, 122.0], [-485.0, 152.0], [-400.0, 112.0], [-335.0, 145.0], [-250.0, 198.0], [-160.0, 172.0],
    [-114.0, 120.0], [-102.0, 62.0],
];
/// The centre and the radius of each islet.
const ISLETS: [(Vec2, f32); 4] = [
    (vec2(385.0, -200.0), 34.0),
    (vec2(418.0, -150.0), 15.0),
    (vec2(-690.0, -335.0), 30.0),
    (vec2(-410.0, 218.0), 20.0),
];
const ROUGHNESS: f32 = 0.2;
/// How often the sides of a coast are split.
const SPLITS: usize = 3;

/// The colour and the width of each band of shallower water.
const SHALLOWS: [(&str, f32); 4] =
    [("#2f7ea6", 96.0), ("#3892b5", 66.0), ("#4aaac2", 42.0), ("#6cc5cd", 24.0)];
const FOAM: &str = "#d9f4ee";
const FOAM_WIDTH: f32 = 11.0;
const SAND: &str = "#f1dfa6";
const SAND_WIDTH: f32 = 8.0;

const WAVE_TRIES: usize = 420;
const WAVE_RADIUS: f32 = 9.0;
const WAVE_SPACING: f32 = 24.0;
/// The waves are too large for the harbour, so they keep this far from the land.
const WAVE_CLEARANCE: f32 = 50.0;
const FERRY_ROUTE: [Vec2; 5] =
    [vec2(6.0, 62.0), vec2(10.0, 170.0), vec2(150.0, 215.0), vec2(360.0, 110.0), vec2(450.0, -70.0)];
const SIGHTS: [Stamp; 7] = [
    Stamp::new("whale", vec2(350.0, 172.0), 36.0),
    Stamp::new("ship", vec2(160.0, 180.0), 24.0).colored("#e5533d"),
    Stamp::new("ship", vec2(-705.0, -55.0), 28.0).colored("#f2b134"),
    Stamp::new("ship", vec2(110.0, -370.0), 19.0).colored("#2f4b7c"),
    Stamp::new("sailboat", vec2(-30.0, 100.0), 6.0).rotated(0.8).colored("#e5533d"),
    Stamp::new("sailboat", vec2(48.0, 78.0), 5.0).rotated(-2.3).colored("#f2b134"),
    Stamp::new("sailboat", vec2(62.0, 130.0), 6.0).rotated(0.3).colored("#2f4b7c"),
];

/// Returns the shore of the main island.
pub fn draw(canvas: &mut Canvas) -> Vec<Vec2> {
    let mut lands: Vec<Vec<Vec2>> = vec![ISLAND.iter().copied().map(Vec2::from).collect()];
    for (center, radius) in ISLETS {
        lands.push(outline::blob(canvas, center, Vec2::splat(radius)));
    }
    let mut shores = Vec::new();
    for land in &mut lands {
        *land = outline::roughened(canvas, land, ROUGHNESS);
        shores.push((1..SPLITS).fold(land.clone(), |shore, _| outline::roughened(canvas, &shore, ROUGHNESS)));
    }
    for (color, width) in SHALLOWS {
        for land in &lands {
            canvas.stroke(&outline::rounded(land), color, width);
        }
    }
    draw_waves(canvas, &lands[0]);
    for shore in &shores {
        let path = outline::rounded(shore);
        canvas.stroke(&path, FOAM, FOAM_WIDTH);
        canvas.fill(&path, "url(#land)");
        canvas.stroke(&path, SAND, SAND_WIDTH);
    }
    for (center, radius) in ISLETS {
        canvas.stamp(Stamp::new("peak", center + Vec2::Y * radius / 4.0, radius / 2.0));
    }
    canvas.dashes(&outline::curve(&FERRY_ROUTE), "#ffffff99", 1.0, 5.0);
    for sight in SIGHTS {
        canvas.stamp(sight);
    }
    shores.swap_remove(0)
}

fn draw_waves(canvas: &mut Canvas, island: &[Vec2]) {
    let mut waves: Vec<Vec2> = Vec::new();
    for _ in 0..WAVE_TRIES {
        let spot = canvas.point_in(PAGE.expanded([-WAVE_RADIUS; 2]));
        let is_at_sea = !outline::contains(island, spot) && outline::distance(island, spot) > WAVE_CLEARANCE;
        let is_alone = waves.iter().all(|wave| wave.distance(spot) > WAVE_SPACING);
        if is_at_sea && is_alone {
            canvas.stamp(Stamp::new("wave", spot, WAVE_RADIUS));
            waves.push(spot);
        }
    }
}
