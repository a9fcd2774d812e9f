//! Axis-aligned rectangles in real coordinates.

use glam::{Affine2, Vec2};

/// An axis-aligned rectangle. X runs right and y runs down.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Rect {
    /// The top left corner.
    pub min: Vec2,
    /// The bottom right corner.
    pub max: Vec2,
}

impl Rect {
    /// Holds no point, and adds nothing to a union.
    pub const EMPTY: Self = Self { min: Vec2::INFINITY, max: Vec2::NEG_INFINITY };

    /// From the top left corner and the size.
    pub fn new(top_left: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let min = top_left.into();
        Self { min, max: min + size.into() }
    }

    /// From the centre and the size.
    pub fn centered(center: impl Into<Vec2>, size: impl Into<Vec2>) -> Self {
        let size = size.into();
        Self::new(center.into() - size / 2.0, size)
    }

    /// The smallest rectangle that holds all the points.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let mut bounds = Self::EMPTY;
        for point in points {
            bounds.min = bounds.min.min(point);
            bounds.max = bounds.max.max(point);
        }
        bounds
    }

    /// Width and height, never negative.
    pub fn size(self) -> Vec2 {
        (self.max - self.min).max(Vec2::ZERO)
    }

    /// The middle.
    pub fn center(self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The corners, clockwise from the top left.
    pub fn corners(self) -> [Vec2; 4] {
        let Self { min, max } = self;
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
    }

    /// Whether it has no area.
    pub fn is_empty(self) -> bool {
        !self.min.cmplt(self.max).all()
    }

    /// Whether the point is inside or on the edge.
    pub fn contains(self, point: impl Into<Vec2>) -> bool {
        let point = point.into();
        self.min.cmple(point).all() && point.cmple(self.max).all()
    }

    /// Whether all of `other` is inside or on the edge.
    pub fn encloses(self, other: Self) -> bool {
        self.min.cmple(other.min).all() && other.max.cmple(self.max).all()
    }

    /// Whether the two share any area.
    pub fn overlaps(self, other: Self) -> bool {
        !self.intersection(other).is_empty()
    }

    /// The smallest rectangle that holds both.
    #[must_use]
    pub fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// The area in both, or [`Rect::EMPTY`].
    #[must_use]
    pub fn intersection(self, other: Self) -> Self {
        let common = Self { min: self.min.max(other.min), max: self.max.min(other.max) };
        if common.is_empty() { Self::EMPTY } else { common }
    }

    /// Moves each side outwards, by one margin for x and one for y.
    #[must_use]
    pub fn expanded(self, margin: impl Into<Vec2>) -> Self {
        let margin = margin.into();
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// The same rectangle in another place.
    #[must_use]
    pub fn translated(self, offset: impl Into<Vec2>) -> Self {
        let offset = offset.into();
        Self { min: self.min + offset, max: self.max + offset }
    }

    /// The bounds of the transformed rectangle.
    #[must_use]
    pub fn transformed(self, transform: Affine2) -> Self {
        if self.min.cmpgt(self.max).any() {
            return Self::EMPTY;
        }
        Self::around(self.corners().map(|corner| transform.transform_point2(corner)))
    }
}

/// Whether two boxes share a point. Unlike [`Rect::overlaps`], it counts a shared edge.
#[inline]
pub fn touch(one: Rect, other: Rect) -> bool {
    one.min.cmple(other.max).all() && other.min.cmple(one.max).all()
}
