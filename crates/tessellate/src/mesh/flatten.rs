//! Curves to straight edges.

use glam::{Affine2, Vec2};
use spritekiln_vector::Rect;
use tiny_skia_path::Path;

use super::polygon::Polygon;
use super::steps::{Step, steps};

/// A longer curve is halved first, so that the parts outside the window cost nothing.
const MAX_EDGES_PER_CURVE: f32 = 32.0;
const MAX_HALVINGS: u32 = 24;
/// Wang's formula for a cubic: `n` even steps stray by at most this, times its bend, over `n²`.
const WANG_FACTOR: f32 = 0.75;

/// The control points of a cubic Bézier curve.
pub(super) type Cubic = [Vec2; 4];

/// Flattens paths in pixel space, and keeps what lies in a window.
pub(super) struct Flattener<'a> {
    pub polygon: &'a mut Polygon,
    pub window: Rect,
    pub tolerance: f32,
}

impl Flattener<'_> {
    pub fn add_path(&mut self, path: &Path, transform: Affine2) {
        let to_pixels = |point: Vec2| transform.transform_point2(point);
        let mut from = Vec2::ZERO;
        for step in steps(path) {
            let to = match step {
                Step::Move(to) => {
                    self.polygon.close(self.window);
                    to_pixels(to)
                }
                Step::Line(to) => to_pixels(to),
                Step::Quadratic([control, to]) => {
                    let to = to_pixels(to);
                    self.add_curve(quadratic_as_cubic(from, to_pixels(control), to), 0);
                    to
                }
                Step::Cubic([first, second, to]) => {
                    let to = to_pixels(to);
                    self.add_curve([from, to_pixels(first), to_pixels(second), to], 0);
                    to
                }
                Step::Close => continue,
            };
            self.polygon.push(to);
            from = to;
        }
        self.polygon.close(self.window);
    }

    /// Continues the open contour with a curve in pixels, whose start it has already.
    pub fn curve_to(&mut self, curve: Cubic) {
        self.add_curve(curve, 0);
        self.polygon.push(curve[3]);
    }

    /// Adds the points between the ends of a cubic. Even steps give the same points in either
    /// direction, so two fills that share a curve leave no gap.
    fn add_curve(&mut self, curve: Cubic, halvings: u32) {
        let hull = Rect::around(curve).expanded(Vec2::ONE);
        if !hull.overlaps(self.window) {
            return;
        }
        let [p0, p1, p2, p3] = curve;
        // A bend is a sixth of the curve's second derivative.
        let start_bend = p0 + p2 - 2.0 * p1;
        let end_bend = p1 + p3 - 2.0 * p2;
        let bend = start_bend.length().max(end_bend.length());
        let edges = (WANG_FACTOR * bend / self.tolerance).sqrt().ceil();
        if edges > MAX_EDGES_PER_CURVE && halvings < MAX_HALVINGS {
            let [first_half, second_half] = halves(curve);
            self.add_curve(first_half, halvings + 1);
            self.polygon.push(second_half[0]);
            self.add_curve(second_half, halvings + 1);
            return;
        }
        let edges = edges.min(MAX_EDGES_PER_CURVE);
        // Chords cut inside a curve. Moving each point out by their mean depth keeps the area.
        let depth_divisor = 2.0 * edges * (edges - 1.0);
        let start_depth = start_bend / depth_divisor;
        let end_depth = end_bend / depth_divisor;
        let tripled_p1 = p1 * 3.0;
        let tripled_p2 = p2 * 3.0;
        let stride = edges.recip();
        for step in 1..edges as i32 {
            let t = step as f32 * stride;
            // This is 1 - t, worked out as the opposite direction works out t.
            let s = (edges - step as f32) * stride;
            let on_curve = (p0 * s + tripled_p1 * t) * (s * s) + (tripled_p2 * s + p3 * t) * (t * t);
            self.polygon.push(on_curve - (start_depth * s + end_depth * t));
        }
    }
}

pub(super) fn quadratic_as_cubic(from: Vec2, control: Vec2, to: Vec2) -> Cubic {
    [from, control.lerp(from, 1.0 / 3.0), control.lerp(to, 1.0 / 3.0), to]
}

/// De Casteljau's split, at the middle.
fn halves(curve: Cubic) -> [Cubic; 2] {
    let [p0, p1, p2, p3] = curve;
    let p01 = p0.midpoint(p1);
    let p12 = p1.midpoint(p2);
    let p23 = p2.midpoint(p3);
    let p012 = p01.midpoint(p12);
    let p123 = p12.midpoint(p23);
    let middle = p012.midpoint(p123);
    [[p0, p01, p012, middle], [middle, p123, p23, p3]]
}
