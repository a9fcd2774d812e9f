//! Curves to straight edges.

use glam::{Affine2, Vec2};
use spritekiln_vector::Rect;
use tiny_skia_path::{Path, PathSegment, Point};

use crate::polygon::Polygon;

/// A longer curve is halved first, so that the parts outside the window cost nothing.
const MAX_EDGES_PER_CURVE: f32 = 32.0;
const MAX_HALVINGS: u32 = 24;

/// Flattens paths in pixel space, and keeps what lies in a window.
pub(crate) struct Flattener<'a> {
    pub polygon: &'a mut Polygon,
    pub window: Rect,
    pub tolerance: f32,
}

impl Flattener<'_> {
    pub fn add_path(&mut self, path: &Path, transform: Affine2) {
        let place = |point: Point| transform.transform_point2(Vec2::new(point.x, point.y));
        let mut from = Vec2::ZERO;
        for segment in path.segments() {
            let to = match segment {
                PathSegment::MoveTo(to) => {
                    self.polygon.close(self.window);
                    place(to)
                }
                PathSegment::LineTo(to) => place(to),
                PathSegment::QuadTo(control, to) => {
                    let (control, to) = (place(control), place(to));
                    self.add_curve([from, control.lerp(from, 1.0 / 3.0), control.lerp(to, 1.0 / 3.0), to], 0);
                    to
                }
                PathSegment::CubicTo(first, second, to) => {
                    self.add_curve([from, place(first), place(second), place(to)], 0);
                    place(to)
                }
                PathSegment::Close => continue,
            };
            self.polygon.push(to);
            from = to;
        }
        self.polygon.close(self.window);
    }

    /// Adds the points between the ends of a cubic. Even steps give the same points in either
    /// direction, so two fills that share a curve leave no gap.
    fn add_curve(&mut self, [a, b, c, d]: [Vec2; 4], halvings: u32) {
        let hull = Rect::around([a, b, c, d]).expanded(Vec2::ONE);
        if !hull.overlaps(self.window) {
            return;
        }
        // A sixth of the second derivative, at each end.
        let (start_bend, end_bend) = (a + c - 2.0 * b, b + d - 2.0 * c);
        let bend = start_bend.length().max(end_bend.length());
        let edges = (0.75 * bend / self.tolerance).sqrt().ceil();
        if edges > MAX_EDGES_PER_CURVE && halvings < MAX_HALVINGS {
            let (ab, bc, cd) = (a.midpoint(b), b.midpoint(c), c.midpoint(d));
            let (abc, bcd) = (ab.midpoint(bc), bc.midpoint(cd));
            let middle = abc.midpoint(bcd);
            self.add_curve([a, ab, abc, middle], halvings + 1);
            self.polygon.push(middle);
            self.add_curve([middle, bcd, cd, d], halvings + 1);
            return;
        }
        let edges = edges.min(MAX_EDGES_PER_CURVE);
        // Chords cut inside a curve. Moving each point out by their mean depth keeps the area.
        let [start_depth, end_depth] =
            [start_bend, end_bend].map(|bend| bend / (2.0 * edges * (edges - 1.0)));
        let (b, c, stride) = (b * 3.0, c * 3.0, edges.recip());
        for step in 1..edges as i32 {
            let (t, s) = (step as f32 * stride, (edges - step as f32) * stride);
            let on_curve = (a * s + b * t) * (s * s) + (c * s + d * t) * (t * t);
            self.polygon.push(on_curve - (start_depth * s + end_depth * t));
        }
    }
}
