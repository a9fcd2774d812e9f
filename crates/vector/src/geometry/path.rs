//! The builder for paths.

use glam::Vec2;
use tiny_skia_path::PathBuilder;

use crate::Rect;
use crate::scene::NodeError;

/// A cubic strays least from a quarter circle when its handles are this share of the radius.
const ARC_HANDLE: f32 = 0.551_915;

/// Which parts of a path that crosses or encloses itself are inside.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum FillRule {
    /// Inside wherever the outline winds around a point.
    #[default]
    NonZero,
    /// Inside wherever a ray from a point crosses the outline an odd number of times.
    EvenOdd,
}

/// An outline of lines and curves, in design units, with y running down.
///
/// ```
/// # use spritekiln_vector::Path;
/// let leaf = Path::new()
///     .move_to([0.0, 0.0])
///     .quad_to([12.0, -12.0], [24.0, 0.0])
///     .quad_to([12.0, 12.0], [0.0, 0.0])
///     .close();
/// ```
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Path {
    builder: PathBuilder,
    pub(crate) rule: FillRule,
    /// Whether a point was NaN or infinite. The builder's methods cannot fail, so `finish` reports it.
    has_bad_number: bool,
}

impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// A rectangle.
    pub fn rect(rect: Rect) -> Self {
        Self::polygon(rect.corners())
    }

    /// A rectangle with round corners.
    pub fn rounded_rect(rect: Rect, radius: f32) -> Self {
        let radius = radius.max(0.0).min(rect.size().min_element() / 2.0);
        Self::with_round_corners(rect, Vec2::splat(radius))
    }

    /// A circle.
    pub fn circle(center: impl Into<Vec2>, radius: f32) -> Self {
        Self::ellipse(center, [radius, radius])
    }

    /// An ellipse with its axes along x and y.
    pub fn ellipse(center: impl Into<Vec2>, radii: impl Into<Vec2>) -> Self {
        let radii = radii.into().abs();
        Self::with_round_corners(Rect::centered(center, radii * 2.0), radii)
    }

    /// A closed outline through the points.
    pub fn polygon(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        Self::polyline(points).close()
    }

    /// An open line through the points.
    pub fn polyline(points: impl IntoIterator<Item = impl Into<Vec2>>) -> Self {
        let mut points = points.into_iter();
        // The room for one more is for `close`.
        let count = points.size_hint().0;
        let mut path =
            Self { builder: PathBuilder::with_capacity(count.saturating_add(1), count), ..Self::new() };
        if let Some(first) = points.next() {
            path = path.move_to(first);
        }
        for point in points {
            let point = path.checked(point);
            path.builder.line_to(point.x, point.y);
        }
        path
    }

    fn with_round_corners(rect: Rect, radii: Vec2) -> Self {
        // The outline runs clockwise. It reaches each corner along one of these, and leaves along the next.
        let directions = [Vec2::NEG_Y, Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
        let mut path = Self::new().move_to(rect.min + radii * Vec2::Y);
        for (index, corner) in rect.corners().into_iter().enumerate() {
            let from = corner - directions[index] * radii;
            let to = corner + directions[index + 1] * radii;
            path =
                path.line_to(from).cubic_to(from.lerp(corner, ARC_HANDLE), to.lerp(corner, ARC_HANDLE), to);
        }
        path.close()
    }

    /// Starts a new contour.
    pub fn move_to(mut self, to: impl Into<Vec2>) -> Self {
        let to = self.checked(to);
        self.builder.move_to(to.x, to.y);
        self
    }

    /// Adds a straight line.
    pub fn line_to(mut self, to: impl Into<Vec2>) -> Self {
        let to = self.checked(to);
        self.builder.line_to(to.x, to.y);
        self
    }

    /// Adds a quadratic Bézier curve.
    pub fn quad_to(mut self, control: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        let control = self.checked(control);
        let to = self.checked(to);
        self.builder.quad_to(control.x, control.y, to.x, to.y);
        self
    }

    /// Adds a cubic Bézier curve.
    pub fn cubic_to(mut self, first: impl Into<Vec2>, second: impl Into<Vec2>, to: impl Into<Vec2>) -> Self {
        let first = self.checked(first);
        let second = self.checked(second);
        let to = self.checked(to);
        self.builder.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
        self
    }

    /// Joins the contour's end to its start.
    pub fn close(mut self) -> Self {
        self.builder.close();
        self
    }

    /// Sets the rule used when the path fills or clips.
    pub fn fill_rule(mut self, rule: FillRule) -> Self {
        self.rule = rule;
        self
    }

    #[inline]
    fn checked(&mut self, point: impl Into<Vec2>) -> Vec2 {
        let point = point.into();
        self.has_bad_number |= !point.is_finite();
        point
    }

    /// The finished path, or `None` if it has nothing to draw.
    pub(crate) fn finish(self) -> Result<Option<tiny_skia_path::Path>, NodeError> {
        if self.has_bad_number {
            return Err(NodeError::NotFinite("a point of a path"));
        }
        Ok(self.builder.finish())
    }
}
