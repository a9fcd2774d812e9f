use glam::Vec2;

use crate::Rect;

/// An area that an artist marked for collisions. It is not drawn.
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
                let edges = corners.iter().zip(corners.iter().cycle().skip(1));
                let crossings = edges.filter(|&(a, b)| {
                    (a.y > point.y) != (b.y > point.y)
                        && point.x < a.x + (point.y - a.y) / (b.y - a.y) * (b.x - a.x)
                });
                crossings.count() % 2 == 1
            }
        }
    }

    pub(crate) fn translate(&mut self, offset: Vec2) {
        match self {
            Self::Rect(rect) => *rect = rect.translated(offset),
            Self::Circle { center, .. } => *center += offset,
            Self::Polygon(corners) => corners.iter_mut().for_each(|corner| *corner += offset),
        }
    }
}
