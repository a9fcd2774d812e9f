//! Shapes: paths, rectangles, ellipses and polystars.
//!
//! Where each one starts and which way it runs matters, since trim paths and dashes are measured along it.

use std::f64::consts::{FRAC_PI_2, TAU};

use kurbo::{Point, Vec2};

use crate::lottie::{Contour, KAPPA, PERCENT, Property, Vertex};
use crate::{FrameResult, StepCounter};

const DEFAULT_STAR_POINTS: f64 = 5.0;
/// A star has an outer and an inner vertex for each point.
const STEPS_PER_STAR_POINT: u64 = 2;

const UP: Vec2 = Vec2::new(0.0, -1.0);
const RIGHT: Vec2 = Vec2::new(1.0, 0.0);
const DOWN: Vec2 = Vec2::new(0.0, 1.0);
const LEFT: Vec2 = Vec2::new(-1.0, 0.0);

pub struct Shape {
    pub kind: ShapeKind,
    pub center: Property,
    pub is_reversed: bool,
}

pub enum ShapeKind {
    Path {
        bezier: Property,
        /// Old files say beside the path, and not in it, that it is closed.
        is_closed: bool,
    },
    Rectangle {
        size: Property,
        corner_radius: Property,
    },
    Ellipse {
        size: Property,
    },
    PolyStar(PolyStar),
}

pub struct PolyStar {
    pub outer: Ring,
    /// A star has inner vertices, and a polygon does not.
    pub inner: Option<Ring>,
    pub points: Property,
    pub rotation: Property,
}

/// The circle that a polystar's outer or inner vertices lie on.
pub struct Ring {
    pub radius: Property,
    pub roundness: Property,
}

/// A ring at one time.
struct RingValue {
    radius: f64,
    tangent_length: f64,
}

impl Shape {
    pub fn properties(&self) -> Vec<&Property> {
        let mut properties = vec![&self.center];
        match &self.kind {
            ShapeKind::Path { bezier, .. } => properties.push(bezier),
            ShapeKind::Rectangle { size, corner_radius } => properties.extend([size, corner_radius]),
            ShapeKind::Ellipse { size } => properties.push(size),
            ShapeKind::PolyStar(star) => {
                properties.extend([&star.points, &star.rotation]);
                for ring in star.inner.iter().chain([&star.outer]) {
                    properties.extend([&ring.radius, &ring.roundness]);
                }
            }
        }
        properties
    }

    pub fn contour(&self, time: f64, steps: &mut StepCounter) -> FrameResult<Contour> {
        let center = self.center.vector(time, 0.0).to_point();
        let vertices = match &self.kind {
            ShapeKind::Path { bezier, is_closed } => {
                steps.spend(bezier.max_vertices())?;
                // A path ignores its direction, since exporters have already reversed its vertices.
                return Ok(Contour::from_numbers(&bezier.numbers(time), *is_closed));
            }
            ShapeKind::Ellipse { size } => ellipse_vertices(center, size.vector(time, 0.0)),
            ShapeKind::Rectangle { size, corner_radius } => {
                rectangle_vertices(center, size.vector(time, 0.0), corner_radius.scalar(time, 0.0))
            }
            ShapeKind::PolyStar(star) => star.vertices(center, time, steps)?,
        };
        let is_closed = true;
        let contour = Contour::from_vertices(&vertices, is_closed);
        Ok(if self.is_reversed { contour.reversed() } else { contour })
    }
}

fn scaled(direction: Vec2, scale: Vec2) -> Vec2 {
    Vec2::new(direction.x * scale.x, direction.y * scale.y)
}

/// An ellipse runs clockwise from its top.
fn ellipse_vertices(center: Point, size: Vec2) -> Vec<Vertex> {
    let radii = size / 2.0;
    let mut vertices = Vec::new();
    for outward in [UP, RIGHT, DOWN, LEFT] {
        let tangent = scaled(outward.turn_90(), radii) * KAPPA;
        vertices.push(Vertex {
            point: center + scaled(outward, radii),
            in_tangent: -tangent,
            out_tangent: tangent,
        });
    }
    vertices
}

/// A rectangle runs clockwise from the top of its right side.
fn rectangle_vertices(center: Point, size: Vec2, corner_radius: f64) -> Vec<Vertex> {
    let half_size = size / 2.0;
    let radius = corner_radius.min(half_size.x.abs()).min(half_size.y.abs()).max(0.0);
    let mut vertices = Vec::with_capacity(8);
    for outward in [RIGHT, DOWN, LEFT, UP] {
        let along = outward.turn_90();
        let middle = scaled(outward, half_size);
        let half_side = scaled(along, half_size) - along * radius;
        let tangent = along * radius * KAPPA;
        vertices.push(Vertex {
            point: center + (middle - half_side),
            in_tangent: -tangent,
            out_tangent: Vec2::ZERO,
        });
        // With square corners, each side ends where the next one starts.
        if radius > 0.0 {
            vertices.push(Vertex {
                point: center + (middle + half_side),
                in_tangent: Vec2::ZERO,
                out_tangent: tangent,
            });
        }
    }
    vertices
}

impl PolyStar {
    /// A polystar runs clockwise from the outer vertex that is at the top before it is rotated.
    fn vertices(&self, center: Point, time: f64, steps: &mut StepCounter) -> FrameResult<Vec<Vertex>> {
        let points = self.points.scalar(time, DEFAULT_STAR_POINTS).floor().max(0.0);
        steps.spend(points as u64 * STEPS_PER_STAR_POINT)?;
        let outer = self.outer.at(time, points);
        let rings = match &self.inner {
            Some(inner) => vec![outer, inner.at(time, points)],
            None => vec![outer],
        };
        let count = points as usize * rings.len();
        let start_angle = self.rotation.radians(time) - FRAC_PI_2;
        let mut vertices = Vec::with_capacity(count);
        for index in 0..count {
            let ring = &rings[index % rings.len()];
            let outward = Vec2::from_angle(start_angle + TAU * index as f64 / count as f64);
            let tangent = outward.turn_90() * ring.tangent_length;
            vertices.push(Vertex {
                point: center + outward * ring.radius,
                in_tangent: -tangent,
                out_tangent: tangent,
            });
        }
        Ok(vertices)
    }
}

impl Ring {
    fn at(&self, time: f64, points: f64) -> RingValue {
        let radius = self.radius.scalar(time, 0.0);
        let roundness = self.roundness.scalar(time, 0.0);
        // At full roundness, a tangent is a quarter of the arc from one point to the next.
        RingValue { radius, tangent_length: TAU * radius / points / 4.0 * roundness / PERCENT }
    }
}
