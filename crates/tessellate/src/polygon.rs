//! Closed contours, cut to a window.

use glam::Vec2;
use spritekiln_vector::Rect;

/// GPUs rasterise on a grid of this many steps to a pixel.
pub(crate) const SUBPIXELS: f32 = 256.0;

/// Rounds a point of a window to that grid. A mesh then covers the same samples wherever it is placed in
/// the scratch tile.
pub(crate) fn snap(point: Vec2) -> Vec2 {
    // A float this large has no bits for anything finer.
    const COARSE: f32 = (1 << 23) as f32 / SUBPIXELS * 1.5;
    (point + COARSE) - COARSE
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

    /// Those of all the contours.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }

    /// The only contour, if it turns one way and goes round once.
    pub fn as_convex(&self) -> Option<&[Vec2]> {
        let points = self.contours().next().filter(|_| self.contour_ends.len() == 1)?;
        let (last, mut turns, mut reversals) = (points[points.len() - 1], [false; 2], 0);
        let (mut from, mut previous) = (last, (last - points[points.len() - 2]).as_dvec2());
        for &to in points {
            let next = (to - from).as_dvec2();
            let turn = previous.perp_dot(next);
            turns = [turns[0] || turn < 0.0, turns[1] || turn > 0.0];
            if turns == [true; 2] {
                return None;
            }
            reversals +=
                u32::from(((previous.y, previous.x) > (0.0, 0.0)) != ((next.y, next.x) > (0.0, 0.0)));
            (from, previous) = (to, next);
        }
        (turns != [false; 2] && reversals == 2).then_some(points)
    }
}
