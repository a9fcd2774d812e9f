//! Shapes for collisions, and the tests between them.

use std::borrow::Cow;
use std::f32::consts::TAU;

use glam::{Affine2, Vec2};

use crate::Rect;

/// A stretched circle becomes a polygon with this many corners.
const ELLIPSE_CORNERS: u8 = 32;
/// A transform keeps a circle round if its axes are within this share of being square and equally long.
/// The margin allows for rounding error in rotations.
const ROUNDNESS_TOLERANCE: f32 = 1e-4;

/// An area for collisions, such as one that an artist marked. It is not drawn.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum HitShape {
    /// An upright box.
    Rect(Rect),
    /// A disc.
    Circle {
        /// Its middle.
        center: Vec2,
        /// Half its width.
        radius: f32,
    },
    /// Any other outline, as its corners in order. It may be concave.
    Polygon(Vec<Vec2>),
}

impl HitShape {
    /// The smallest upright box around it.
    pub fn bounds(&self) -> Rect {
        match self {
            Self::Rect(rect) => *rect,
            Self::Circle { center, radius } => Rect { min: *center - *radius, max: *center + *radius },
            Self::Polygon(corners) => Rect::around(corners.iter().copied()),
        }
    }

    /// Whether a point is inside.
    pub fn contains(&self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        match self {
            Self::Rect(rect) => rect.contains(point),
            Self::Circle { center, radius } => center.distance(point) <= *radius,
            Self::Polygon(corners) => {
                let crossings = edges(corners).filter(|edge| edge.crosses_ray_from(point)).count();
                crossings % 2 == 1
            }
        }
    }

    /// Whether the two share any area. Boxes and circles that only touch do not.
    pub fn overlaps(&self, other: &Self) -> bool {
        match (self, other) {
            (Self::Rect(one), Self::Rect(other)) => one.overlaps(*other),
            (Self::Circle { center, radius }, shape) | (shape, Self::Circle { center, radius }) => {
                shape.distance(*center) < *radius
            }
            _ => self.overlaps_as_polygons(other),
        }
    }

    fn overlaps_as_polygons(&self, other: &Self) -> bool {
        if !self.bounds().overlaps(other.bounds()) {
            return false;
        }
        let own_corners = self.corners();
        let other_corners = other.corners();
        // Where no edges cross, one corner tells whether a whole polygon is inside the other.
        let is_inside_other = own_corners.first().is_some_and(|corner| other.contains(*corner));
        if is_inside_other || other_corners.first().is_some_and(|corner| self.contains(*corner)) {
            return true;
        }
        edges(&own_corners).any(|edge| edges(&other_corners).any(|other_edge| edge.crosses(other_edge)))
    }

    /// The same shape in another space. A box that is turned, or a circle that is stretched, becomes a polygon.
    #[must_use]
    pub fn transformed(&self, transform: Affine2) -> Self {
        match self {
            Self::Rect(rect) if keeps_boxes_upright(transform) => Self::Rect(rect.transformed(transform)),
            Self::Circle { center, radius } if keeps_circles_round(transform) => Self::Circle {
                center: transform.transform_point2(*center),
                radius: radius * transform.x_axis.length(),
            },
            _ => {
                let corners = self.corners();
                Self::Polygon(corners.iter().map(|corner| transform.transform_point2(*corner)).collect())
            }
        }
    }

    /// The bounds of the [transformed](Self::transformed) shape, without making it.
    pub fn bounds_after(&self, transform: Affine2) -> Rect {
        match self {
            Self::Rect(rect) => rect.transformed(transform),
            Self::Circle { center, radius } => {
                let squares = transform.x_axis * transform.x_axis + transform.y_axis * transform.y_axis;
                let unit_half_size = squares.map(f32::sqrt);
                Rect::centered(transform.transform_point2(*center), unit_half_size * *radius * 2.0)
            }
            Self::Polygon(corners) => {
                Rect::around(corners.iter().map(|corner| transform.transform_point2(*corner)))
            }
        }
    }

    /// The distance from the shape to a point. It is 0 or less for a point inside.
    fn distance(&self, point: Vec2) -> f32 {
        match self {
            Self::Rect(rect) => point.distance(point.max(rect.min).min(rect.max)),
            Self::Circle { center, radius } => point.distance(*center) - radius,
            Self::Polygon(_) if self.contains(point) => 0.0,
            Self::Polygon(corners) => {
                edges(corners).map(|edge| edge.distance(point)).fold(f32::INFINITY, f32::min)
            }
        }
    }
}

/// What Spritekiln's other crates do with a [`HitShape`].
pub trait HitShapeExt {
    /// Moves it by `offset`. Unlike [`HitShape::transformed`], this never changes its kind.
    fn translate(&mut self, offset: Vec2);

    /// Its corners in order. A circle gives those of a polygon inside it.
    fn corners(&self) -> Cow<'_, [Vec2]>;
}

#[doc(hidden)]
impl HitShapeExt for HitShape {
    fn corners(&self) -> Cow<'_, [Vec2]> {
        match self {
            Self::Rect(rect) => rect.corners().to_vec().into(),
            Self::Circle { center, radius } => {
                (0..ELLIPSE_CORNERS).map(|step| center + corner_direction(step) * radius).collect()
            }
            Self::Polygon(corners) => corners.into(),
        }
    }

    fn translate(&mut self, offset: Vec2) {
        match self {
            Self::Rect(rect) => *rect = rect.translated(offset),
            Self::Circle { center, .. } => *center += offset,
            Self::Polygon(corners) => {
                for corner in corners {
                    *corner += offset;
                }
            }
        }
    }
}

impl From<Rect> for HitShape {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

/// Whether a transform only scales, mirrors and turns by quarters.
fn keeps_boxes_upright(transform: Affine2) -> bool {
    let keeps_axes = transform.x_axis.y == 0.0 && transform.y_axis.x == 0.0;
    let swaps_axes = transform.x_axis.x == 0.0 && transform.y_axis.y == 0.0;
    keeps_axes || swaps_axes
}

/// Whether a transform only turns, mirrors and scales evenly.
fn keeps_circles_round(transform: Affine2) -> bool {
    let square_y_axis = transform.x_axis.perp();
    let error = square_y_axis.distance(transform.y_axis);
    let mirrored_error = square_y_axis.distance(-transform.y_axis);
    error.min(mirrored_error) <= transform.x_axis.length() * ROUNDNESS_TOLERANCE
}

/// The direction from a circle's centre to one corner of its polygon.
fn corner_direction(step: u8) -> Vec2 {
    Vec2::from_angle(f32::from(step) / f32::from(ELLIPSE_CORNERS) * TAU)
}

/// The sides of a closed polygon.
fn edges(corners: &[Vec2]) -> impl Iterator<Item = Edge> {
    let next_corners = corners.iter().cycle().skip(1);
    corners.iter().zip(next_corners).map(|(&start, &end)| Edge { start, end })
}

#[derive(Clone, Copy)]
struct Edge {
    start: Vec2,
    end: Vec2,
}

impl Edge {
    /// Whether the edge crosses the ray that runs right from `point`.
    fn crosses_ray_from(self, point: Vec2) -> bool {
        let Self { start, end } = self;
        if (start.y > point.y) == (end.y > point.y) {
            return false;
        }
        let crossing_x = start.x + (point.y - start.y) / (end.y - start.y) * (end.x - start.x);
        point.x < crossing_x
    }

    /// The distance from `point` to the nearest point of the edge.
    fn distance(self, point: Vec2) -> f32 {
        let Self { start, end } = self;
        let length_squared = start.distance_squared(end).max(f32::MIN_POSITIVE);
        let along = (point - start).dot(end - start) / length_squared;
        point.distance(start.lerp(end, along.clamp(0.0, 1.0)))
    }

    /// Whether two edges meet, other than by lying along one line.
    fn crosses(self, other: Self) -> bool {
        self.separates_ends_of(other) && other.separates_ends_of(self)
    }

    /// Whether the ends of `other` lie on opposite sides of this edge's line. One end may lie on the line.
    fn separates_ends_of(self, other: Self) -> bool {
        let direction = self.end - self.start;
        let start_side = direction.perp_dot(other.start - self.start);
        let end_side = direction.perp_dot(other.end - self.start);
        start_side.min(end_side) <= 0.0 && start_side.max(end_side) >= 0.0 && start_side != end_side
    }
}
