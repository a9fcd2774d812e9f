use std::borrow::Cow;

use glam::{Affine2, Vec2};

use crate::Rect;

/// The corners of the polygon that stands for a circle which is stretched.
const ELLIPSE_CORNERS: u8 = 32;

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
                let crossings = edges(corners).filter(|&(a, b)| {
                    (a.y > point.y) != (b.y > point.y)
                        && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
                });
                crossings.count() % 2 == 1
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
            _ => {
                let (own, theirs) = (self.corners(), other.corners());
                let is_inside = |corners: &[Vec2], shape: &Self| {
                    corners.first().is_some_and(|corner| shape.contains(*corner))
                };
                self.bounds().overlaps(other.bounds())
                    && (is_inside(&own, other)
                        || is_inside(&theirs, self)
                        || edges(&own).any(|edge| edges(&theirs).any(|other| cross(edge, other))))
            }
        }
    }

    /// The same shape in another space. A box that is turned, or a circle that is stretched, becomes a polygon.
    #[must_use]
    pub fn transformed(&self, transform: Affine2) -> Self {
        let (across, down) = (transform.x_axis, transform.y_axis);
        match self {
            Self::Rect(rect) if across.y == 0.0 && down.x == 0.0 || across.x == 0.0 && down.y == 0.0 => {
                Self::Rect(rect.transformed(transform))
            }
            Self::Circle { center, radius }
                if across.perp().distance(down).min(across.perp().distance(-down))
                    <= across.length() * 1e-4 =>
            {
                Self::Circle { center: transform.transform_point2(*center), radius: radius * across.length() }
            }
            _ => Self::Polygon(
                self.corners().iter().map(|corner| transform.transform_point2(*corner)).collect(),
            ),
        }
    }

    /// The bounds of the [transformed](Self::transformed) shape, without making it.
    pub fn bounds_after(&self, transform: Affine2) -> Rect {
        match self {
            Self::Rect(rect) => rect.transformed(transform),
            Self::Circle { center, radius } => {
                let reach = (transform.x_axis * transform.x_axis + transform.y_axis * transform.y_axis)
                    .map(f32::sqrt);
                Rect::centered(transform.transform_point2(*center), reach * *radius * 2.0)
            }
            Self::Polygon(corners) => {
                Rect::around(corners.iter().map(|corner| transform.transform_point2(*corner)))
            }
        }
    }

    /// 0 or less inside.
    fn distance(&self, point: Vec2) -> f32 {
        let from_edge = |(start, end): (Vec2, Vec2)| {
            let along = (point - start).dot(end - start) / start.distance_squared(end).max(f32::MIN_POSITIVE);
            point.distance(start.lerp(end, along.clamp(0.0, 1.0)))
        };
        match self {
            Self::Rect(rect) => point.distance(point.max(rect.min).min(rect.max)),
            Self::Circle { center, radius } => point.distance(*center) - radius,
            Self::Polygon(_) if self.contains(point) => 0.0,
            Self::Polygon(corners) => edges(corners).map(from_edge).fold(f32::INFINITY, f32::min),
        }
    }

    fn corners(&self) -> Cow<'_, [Vec2]> {
        let heading =
            |step: u8| Vec2::from_angle(f32::from(step) / f32::from(ELLIPSE_CORNERS) * std::f32::consts::TAU);
        match self {
            Self::Rect(rect) => rect.corners().to_vec().into(),
            Self::Circle { center, radius } => {
                (0..ELLIPSE_CORNERS).map(|step| center + heading(step) * radius).collect()
            }
            Self::Polygon(corners) => corners.into(),
        }
    }
}

/// Moves a [`HitShape`] in place.
pub trait HitShapeExt {
    /// Moves it by `offset`. Unlike [`HitShape::transformed`], this never changes its kind.
    fn translate(&mut self, offset: Vec2);
}

#[doc(hidden)]
impl HitShapeExt for HitShape {
    fn translate(&mut self, offset: Vec2) {
        match self {
            Self::Rect(rect) => *rect = rect.translated(offset),
            Self::Circle { center, .. } => *center += offset,
            Self::Polygon(corners) => corners.iter_mut().for_each(|corner| *corner += offset),
        }
    }
}

impl From<Rect> for HitShape {
    fn from(rect: Rect) -> Self {
        Self::Rect(rect)
    }
}

fn edges(corners: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

/// Whether two edges meet, other than by lying along one line.
fn cross(one: (Vec2, Vec2), other: (Vec2, Vec2)) -> bool {
    let parts = |(start, end): (Vec2, Vec2), (a, b): (Vec2, Vec2)| {
        let [a, b] = [a, b].map(|point| (end - start).perp_dot(point - start));
        a.min(b) <= 0.0 && a.max(b) >= 0.0 && a != b
    };
    parts(one, other) && parts(other, one)
}
