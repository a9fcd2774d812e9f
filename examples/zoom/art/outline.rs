//! Makes lists of points, and turns them into SVG path data.

use std::f32::consts::TAU;

use spritekiln::prelude::*;

use super::canvas::Canvas;

const BLOB_POINTS: usize = 11;
/// The least share of its radii that a blob reaches.
const BLOB_DENT: f32 = 0.78;

/// Five decimals are a hundredth of a design unit at 1000x.
fn coordinates(point: Vec2) -> String {
    format!("{:.5} {:.5}", point.x, point.y)
}

pub fn line(points: &[Vec2]) -> String {
    let points: Vec<String> = points.iter().copied().map(coordinates).collect();
    format!("M{}", points.join("L"))
}

pub fn polygon(points: &[Vec2]) -> String {
    line(points) + "Z"
}

/// A closed curve through the middle of each side of a polygon.
pub fn rounded(points: &[Vec2]) -> String {
    let mut path = format!("M{}", coordinates(points[0].midpoint(points[points.len() - 1])));
    for (corner, next) in sides(points) {
        path += &format!("Q{} {}", coordinates(corner), coordinates(corner.midpoint(next)));
    }
    path + "Z"
}

/// An open curve from the first point to the last, which cuts the corners between them.
pub fn curve(points: &[Vec2]) -> String {
    let mut path = format!("M{}", coordinates(points[0]));
    for pair in points.windows(2) {
        path += &format!("Q{} {}", coordinates(pair[0]), coordinates(pair[0].midpoint(pair[1])));
    }
    path + "L" + &coordinates(points[points.len() - 1])
}

fn sides(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon.iter().copied().zip(polygon.iter().copied().cycle().skip(1))
}

/// Evenly spaced directions, all the way round.
pub fn directions(count: usize) -> impl Iterator<Item = Vec2> {
    (0..count).map(move |index| Vec2::from_angle(TAU * index as f32 / count as f32))
}

/// An uneven ellipse.
pub fn blob(canvas: &mut Canvas, center: Vec2, radii: Vec2) -> Vec<Vec2> {
    directions(BLOB_POINTS)
        .map(|direction| center + direction * radii * canvas.between(BLOB_DENT..1.0))
        .collect()
}

/// Splits each side of a polygon in two, and moves the new point aside by up to `roughness` of its length.
pub fn roughened(canvas: &mut Canvas, polygon: &[Vec2], roughness: f32) -> Vec<Vec2> {
    let mut points = Vec::new();
    for (from, to) in sides(polygon) {
        let shift = (to - from).perp() * canvas.between(-roughness..roughness);
        points.push(from);
        points.push(from.midpoint(to) + shift);
    }
    points
}

pub fn contains(polygon: &[Vec2], point: Vec2) -> bool {
    let spans_row = |(from, to): &(Vec2, Vec2)| (from.y > point.y) != (to.y > point.y);
    let is_to_the_right =
        |(from, to): &(Vec2, Vec2)| from.lerp(*to, (point.y - from.y) / (to.y - from.y)).x > point.x;
    sides(polygon).filter(spans_row).filter(is_to_the_right).count() % 2 == 1
}

/// The distance from a point to an open line.
pub fn distance(line: &[Vec2], point: Vec2) -> f32 {
    let to_segment = |pair: &[Vec2]| {
        let along = pair[1] - pair[0];
        let share = (point - pair[0]).dot(along) / along.length_squared();
        point.distance(pair[0] + along * share.clamp(0.0, 1.0))
    };
    line.windows(2).map(to_segment).fold(f32::INFINITY, f32::min)
}
