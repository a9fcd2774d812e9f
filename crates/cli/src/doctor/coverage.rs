//! Works out how much of a pixel a shape can cover, wherever a GPU puts its samples.

use std::f32::consts::FRAC_1_SQRT_2;

use spritekiln::glam::{Vec2, Vec4, uvec2};

use super::expectation::Expected;

/// How far flattening a curve and snapping its vertices may move an edge, in pixels.
const EDGE_SLACK: f32 = 0.15;

/// The centres of the squares that a pixel is cut into, with `cells` on a side.
pub fn cell_centers(pixel_center: Vec2, cells: u32) -> impl Iterator<Item = Vec2> {
    let corner = pixel_center - 0.5;
    (0..cells * cells).map(move |number| {
        let cell = uvec2(number % cells, number / cells);
        corner + (cell.as_vec2() + 0.5) / cells as f32
    })
}

/// What a pixel can hold when a shape is painted over the backdrop. `distance` is from the shape's edge, and is
/// negative inside.
///
/// A bake multisamples each of `cells` x `cells` squares of a pixel. Only those that the edge crosses are in doubt.
pub fn painted(pixel_center: Vec2, cells: u32, paint: Vec4, distance: impl Fn(Vec2) -> f32) -> Expected {
    let reach = FRAC_1_SQRT_2 / cells as f32 + EDGE_SLACK;
    let share = 1.0 / (cells * cells) as f32;
    let mut least = 0.0;
    let mut most = 0.0;
    for center in cell_centers(pixel_center, cells) {
        let distance = distance(center);
        if distance < -reach {
            least += share;
        }
        if distance < reach {
            most += share;
        }
    }
    Expected::painted(paint * least).or(Expected::painted(paint * most))
}
