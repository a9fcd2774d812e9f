//! Closed contours, cut to a window.

use glam::Vec2;
use spritekiln_core::Rect;

/// Rounds to the 1/256 pixel that GPUs rasterise at. A mesh then covers the same samples wherever
/// it is placed in the scratch tile.
pub(crate) fn snap(point: Vec2) -> Vec2 {
    (point * 256.0 + 0.5).floor() / 256.0
}

#[derive(Default)]
pub(crate) struct Polygon {
    points: Vec<Vec2>,
    contour_ends: Vec<usize>,
    open: Vec<Vec2>,
    spare: Vec<Vec2>,
}

impl Polygon {
    pub fn clear(&mut self) {
        self.points.clear();
        self.contour_ends.clear();
    }

    pub fn push(&mut self, point: Vec2) {
        if point.is_finite() {
            self.open.push(point);
        }
    }

    /// Ends the open contour. Cutting it to the window keeps the winding number of every point inside.
    pub fn close(&mut self, window: Rect) {
        let bounds = Rect::around(self.open.iter().copied());
        if bounds.overlaps(window) {
            for axis in 0..2 {
                if bounds.min[axis] < window.min[axis] {
                    self.cut(axis, window.min[axis], 1.0);
                }
                if bounds.max[axis] > window.max[axis] {
                    self.cut(axis, window.max[axis], -1.0);
                }
            }
            self.keep_open_contour(window.min);
        }
        self.open.clear();
    }

    fn keep_open_contour(&mut self, origin: Vec2) {
        self.open.iter_mut().for_each(|point| *point = snap(*point - origin));
        self.open.dedup();
        if self.open.first() == self.open.last() {
            self.open.pop();
        }
        if self.open.len() >= 3 {
            self.points.extend_from_slice(&self.open);
            self.contour_ends.push(self.points.len());
        }
    }

    /// Keeps the side of a line on which `(coordinate - limit) * inward` is not negative.
    fn cut(&mut self, axis: usize, limit: f32, inward: f32) {
        let is_inside = |point: Vec2| (point[axis] - limit) * inward >= 0.0;
        let Some(&(mut from)) = self.open.last() else { return };
        self.spare.clear();
        for &to in &self.open {
            if is_inside(from) != is_inside(to) {
                // Always from the inside, so that an edge which two fills share is cut alike in both.
                let [inner, outer] =
                    if is_inside(from) { [from, to] } else { [to, from] }.map(|end| end.as_dvec2());
                let along = (f64::from(limit) - inner[axis]) / (outer[axis] - inner[axis]);
                let mut crossing = inner.lerp(outer, along).as_vec2();
                crossing[axis] = limit;
                self.spare.push(crossing);
            }
            if is_inside(to) {
                self.spare.push(to);
            }
            from = to;
        }
        std::mem::swap(&mut self.open, &mut self.spare);
    }

    /// Relative to the window's top left.
    pub fn contours(&self) -> impl ExactSizeIterator<Item = &[Vec2]> {
        let mut start = 0;
        self.contour_ends.iter().map(move |&end| &self.points[std::mem::replace(&mut start, end)..end])
    }

    pub fn point_count(&self) -> usize {
        self.points.len()
    }

    /// The only contour, if it turns one way and goes round once.
    pub fn as_convex(&self) -> Option<&[Vec2]> {
        let points = self.contours().next().filter(|_| self.contour_ends.len() == 1)?;
        let edge = |index: usize| (points[(index + 1) % points.len()] - points[index]).as_dvec2();
        let (mut turns_left, mut turns_right, mut reversals) = (false, false, 0);
        let mut previous = edge(points.len() - 1);
        for next in (0..points.len()).map(edge) {
            let turn = previous.perp_dot(next);
            turns_left |= turn < 0.0;
            turns_right |= turn > 0.0;
            reversals +=
                u32::from(((previous.y, previous.x) > (0.0, 0.0)) != ((next.y, next.x) > (0.0, 0.0)));
            previous = next;
        }
        (turns_left != turns_right && reversals == 2).then_some(points)
    }
}
