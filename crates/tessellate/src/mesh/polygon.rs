//! Closed contours of straight edges, cut to a window.

use glam::Vec2;
use spritekiln_vector::Rect;

/// Most GPUs rasterise on a grid of this many steps to a pixel.
pub(super) const SUBPIXELS: f32 = 256.0;
/// A contour with more points than this is thinned.
const MAX_UNTHINNED_POINTS: usize = 1000;
/// Thinning drops the detail inside cells of this side, in pixels.
const THINNING_CELL_SIDE: f32 = 1.0 / 16.0;

/// Rounds a point of a window to the grid of subpixels. A mesh then covers the same samples wherever it is
/// placed in a scratch texture.
pub(super) fn snap(point: Vec2) -> Vec2 {
    // A float this large has no bits for anything finer than a subpixel, so adding it rounds.
    const ROUNDER: f32 = (1 << (f32::MANTISSA_DIGITS - 1)) as f32 / SUBPIXELS * 1.5;
    (point + ROUNDER) - ROUNDER
}

/// The area of a closed contour, which is positive if it runs clockwise.
pub(super) fn signed_area(contour: &[Vec2]) -> f64 {
    let from_first = |point: Vec2| (point - contour[0]).as_dvec2();
    contour.windows(2).map(|edge| from_first(edge[0]).perp_dot(from_first(edge[1]))).sum::<f64>() / 2.0
}

#[derive(Default)]
pub(super) struct Polygon {
    points: Vec<Vec2>,
    /// For each contour, the position in `points` that follows its last point.
    contour_ends: Vec<usize>,
    /// The contour that is being built.
    open: Vec<Vec2>,
    /// Clipping and thinning write here, and then swap this with `open`.
    clipped: Vec<Vec2>,
}

/// One side of a window, with all that lies inside it.
#[derive(Clone, Copy)]
struct HalfPlane {
    axis: usize,
    limit: f32,
    /// 1 if the inside is where the coordinate is greater, and -1 if it is where it is less.
    inward: f32,
}

impl HalfPlane {
    fn contains(self, point: Vec2) -> bool {
        (point[self.axis] - self.limit) * self.inward >= 0.0
    }

    /// Where an edge leaves it. Always measuring from the inside cuts an edge that two fills share alike in both.
    fn crossing(self, inner: Vec2, outer: Vec2) -> Vec2 {
        let inner = inner.as_dvec2();
        let outer = outer.as_dvec2();
        let along = (f64::from(self.limit) - inner[self.axis]) / (outer[self.axis] - inner[self.axis]);
        let mut crossing = inner.lerp(outer, along).as_vec2();
        crossing[self.axis] = self.limit;
        crossing
    }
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

    /// Takes the points of the open contour, in place of closing it.
    pub fn drain_open(&mut self) -> impl Iterator<Item = Vec2> {
        self.open.drain(..)
    }

    /// Ends the open contour. Cutting it to the window keeps the winding number of every point inside.
    pub fn close(&mut self, window: Rect) {
        if self.open.len() > MAX_UNTHINNED_POINTS {
            self.thin();
        }
        let bounds = Rect::around(self.open.iter().copied());
        if bounds.overlaps(window) {
            for axis in 0..2 {
                if bounds.min[axis] < window.min[axis] {
                    self.clip(HalfPlane { axis, limit: window.min[axis], inward: 1.0 });
                }
                if bounds.max[axis] > window.max[axis] {
                    self.clip(HalfPlane { axis, limit: window.max[axis], inward: -1.0 });
                }
            }
            self.keep_open_contour(window.min);
        }
        self.open.clear();
    }

    /// Keeps only the ends of each run of points in one cell. That gives the same points in either direction, so
    /// two fills that share an edge still leave no gap.
    fn thin(&mut self) {
        self.clipped.clear();
        let mut cell = Rect::EMPTY;
        let mut previous = self.open[0];
        for &point in &self.open {
            let is_in_cell = point.cmpge(cell.min).all() & point.cmplt(cell.max).all();
            if !is_in_cell {
                self.clipped.extend([previous, point]);
                cell = Rect::new(
                    (point / THINNING_CELL_SIDE).floor() * THINNING_CELL_SIDE,
                    [THINNING_CELL_SIDE; 2],
                );
            }
            previous = point;
        }
        self.clipped.push(previous);
        std::mem::swap(&mut self.open, &mut self.clipped);
        self.open.dedup();
    }

    fn keep_open_contour(&mut self, origin: Vec2) {
        for point in &mut self.open {
            *point = snap(*point - origin);
        }
        self.open.dedup();
        if self.open.first() == self.open.last() {
            self.open.pop();
        }
        if self.open.len() >= 3 {
            self.points.extend_from_slice(&self.open);
            self.contour_ends.push(self.points.len());
        }
    }

    /// One step of Sutherland and Hodgman's clipping, on the open contour.
    fn clip(&mut self, side: HalfPlane) {
        let Some(mut from) = self.open.last().copied() else { return };
        self.clipped.clear();
        for &to in &self.open {
            match (side.contains(from), side.contains(to)) {
                (true, true) => self.clipped.push(to),
                (true, false) => self.clipped.push(side.crossing(from, to)),
                (false, true) => self.clipped.extend([side.crossing(to, from), to]),
                (false, false) => {}
            }
            from = to;
        }
        std::mem::swap(&mut self.open, &mut self.clipped);
    }

    /// Each contour's points, relative to the window's top left.
    pub fn contours(&self) -> impl ExactSizeIterator<Item = &[Vec2]> + Clone {
        (0..self.contour_ends.len()).map(|index| {
            let start = if index == 0 { 0 } else { self.contour_ends[index - 1] };
            &self.points[start..self.contour_ends[index]]
        })
    }

    /// The points of all the contours.
    pub fn points(&self) -> &[Vec2] {
        &self.points
    }
}
