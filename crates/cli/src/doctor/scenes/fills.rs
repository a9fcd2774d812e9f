//! Scenes of fills and strokes in one colour.

use std::f32::consts::TAU;

use spritekiln::glam::{Vec2, uvec2, vec2};

use super::sample_art::{LOWER_CARD, UPPER_CARD, cards, cards_at};
use crate::doctor::color::{CLEAR, ORANGE, TEAL, css, over};
use crate::doctor::coverage;
use crate::doctor::expectation::Expected;
use crate::doctor::scene::{PICTURE, Scene, rect, rect_at};

pub fn scenes() -> Vec<Scene> {
    vec![
        Scene::svg("solid fills", cards(), |point| Expected::painted(cards_at(point))),
        translucent_fills(),
        abutting_fills(),
        crossing_path("non-zero fill rule", "nonzero", |winding| winding != 0),
        crossing_path("even-odd fill rule", "evenodd", |winding| winding % 2 != 0),
        translucent_stroke(),
    ]
}

fn translucent_fills() -> Scene {
    let lower = ORANGE * 0.6;
    let upper = TEAL * 0.4;
    let elements = rect(LOWER_CARD, lower) + &rect(UPPER_CARD, upper);
    Scene::svg("translucent fills", elements, |point| {
        Expected::painted(over(rect_at(point, UPPER_CARD, upper), rect_at(point, LOWER_CARD, lower)))
    })
}

/// A fan of triangles that fills the picture. A hairline would let the backdrop through.
fn abutting_fills() -> Scene {
    const HUB: Vec2 = vec2(27.3, 35.8);
    const TRIANGLES_PER_SIDE: u32 = 5;
    let corners = PICTURE.corners();
    let mut elements = String::new();
    for (number, start) in corners.iter().enumerate() {
        let end = corners[(number + 1) % corners.len()];
        let rim = |step: u32| start.lerp(end, step as f32 / TRIANGLES_PER_SIDE as f32);
        for step in 0..TRIANGLES_PER_SIDE {
            let points = svg_points(&[HUB, rim(step), rim(step + 1)]);
            elements += &format!(r#"<polygon points="{points}" fill="{}"/>"#, css(ORANGE));
        }
    }
    Scene::svg("abutting fills", elements, |_| Expected::painted(ORANGE))
}

fn crossing_path(name: &'static str, rule: &str, is_inside: fn(i32) -> bool) -> Scene {
    let paint = ORANGE * 0.8;
    let corners = scribble();
    let points = svg_points(&corners);
    let elements = format!(r#"<polygon points="{points}" fill-rule="{rule}" fill="{}"/>"#, css(paint));
    Scene::svg(name, elements, |point| {
        let is_painted = is_inside(winding_number(&corners, point));
        Expected::painted(if is_painted { paint } else { CLEAR })
    })
}

/// A closed path that crosses itself all over. It runs between pixels, so each is wholly inside or outside.
fn scribble() -> Vec<Vec2> {
    const TURNS: u32 = 120;
    const MARGIN: f32 = 2.0;
    // Squares modulo a prime jump about without a pattern.
    let stop = |turn: u32| {
        uvec2((7 * turn * turn + turn) % 59, (11 * turn * turn + 5 * turn) % 61).as_vec2() + MARGIN
    };
    let mut corners = Vec::new();
    for turn in 0..TURNS {
        let here = stop(turn);
        let next = stop((turn + 1) % TURNS);
        corners.push(here);
        corners.push(vec2(next.x, here.y));
    }
    corners
}

/// Counts the edges that a ray to the right crosses, by their direction. Only upright edges can cross it.
fn winding_number(corners: &[Vec2], point: Vec2) -> i32 {
    let mut winding = 0;
    for (start, end) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        if start.x > point.x {
            winding += i32::from(end.y > point.y) - i32::from(start.y > point.y);
        }
    }
    winding
}

/// A Lissajous figure. Where it crosses itself, and where its segments join, it must be painted only once.
fn translucent_stroke() -> Scene {
    const SEGMENTS: u32 = 400;
    const WIDTH: f32 = 6.0;
    const AMPLITUDE: f32 = 26.0;
    const FREQUENCIES: Vec2 = vec2(3.0, 2.0);
    let paint = ORANGE * 0.4;
    let place = |step: u32| {
        let angles = FREQUENCIES * (TAU * step as f32 / SEGMENTS as f32);
        PICTURE.center() + angles.map(f32::sin) * AMPLITUDE
    };
    let corners: Vec<Vec2> = (0..=SEGMENTS).map(place).collect();
    let elements = format!(
        r#"<polyline points="{}" fill="none" stroke="{}" stroke-width="{WIDTH}" stroke-linejoin="round"
        stroke-linecap="round"/>"#,
        svg_points(&corners),
        css(paint)
    );
    Scene::svg("translucent stroke", elements, |center| {
        let distance = |point| distance_to_polyline(&corners, point) - WIDTH / 2.0;
        coverage::painted(center, 1, paint, distance)
    })
}

fn distance_to_polyline(corners: &[Vec2], point: Vec2) -> f32 {
    let mut least = f32::INFINITY;
    for segment in corners.windows(2) {
        let direction = segment[1] - segment[0];
        let offset = point - segment[0];
        let along = (offset.dot(direction) / direction.length_squared()).clamp(0.0, 1.0);
        least = least.min(offset.distance(direction * along));
    }
    least
}

fn svg_points(points: &[Vec2]) -> String {
    points.iter().map(|point| format!("{},{} ", point.x, point.y)).collect()
}

#[cfg(test)]
mod tests {
    use spritekiln::Rect;

    use super::*;

    #[test]
    fn the_scribble_crosses_itself_hundreds_of_times() {
        let corners = scribble();
        let next_corners = corners.iter().cycle().skip(1);
        let edges: Vec<_> =
            corners.iter().zip(next_corners).map(|(start, end)| Rect::around([*start, *end])).collect();
        let mut crossings = 0;
        for level in &edges {
            for upright in &edges {
                let spans_x = level.min.x < upright.min.x && upright.max.x < level.max.x;
                let spans_y = upright.min.y < level.min.y && level.max.y < upright.max.y;
                crossings += u32::from(spans_x && spans_y);
            }
        }
        assert!(crossings > 500, "{crossings}");
    }
}
