//! Measures markers by their bare outlines, whether or not they are painted.

use glam::{Affine2, Vec2};
use spritekiln_core::{HitShape, Rect};
use tiny_skia_path::{Path, PathSegment, Point, Transform};

/// A curve is flattened into this many lines. A quarter circle is then within 0.5% of its radius.
const CURVE_STEPS: u8 = 8;
/// Corners that are closer than this share of a contour's size count as one.
const CORNER_TOLERANCE: f32 = 1e-3;
/// The corners of a circle may stray from it by this share of its radius.
const CIRCLE_TOLERANCE: f32 = 0.01;
/// A regular polygon with fewer corners than this is meant as a polygon, and not as a circle.
const MIN_CIRCLE_CORNERS: usize = 16;

/// The contours of an element, in design units.
#[derive(Default)]
pub(crate) struct Geometry {
    contours: Vec<Vec<Vec2>>,
    bounds: Option<Rect>,
}

impl Geometry {
    pub fn center(&self) -> Option<Vec2> {
        self.bounds.map(|bounds| (bounds.min + bounds.max) / 2.0).filter(|center| center.is_finite())
    }

    pub fn hit_shapes(self) -> impl Iterator<Item = HitShape> {
        self.contours.into_iter().filter_map(hit_shape)
    }

    pub fn add_rect(&mut self, rect: Rect, transform: Affine2) {
        let corners = rect.corners().map(|corner| transform.transform_point2(corner));
        self.grow_bounds(corners);
        self.contours.push(corners.to_vec());
    }

    fn grow_bounds(&mut self, points: impl IntoIterator<Item = Vec2>) {
        let known = self.bounds.into_iter().flat_map(|bounds| [bounds.min, bounds.max]);
        self.bounds = Some(Rect::around(known.chain(points)));
    }

    pub fn add_path(&mut self, path: &Path, transform: Affine2) {
        let [sx, ky, kx, sy, tx, ty] = transform.to_cols_array();
        let transform = Transform::from_row(sx, ky, kx, sy, tx, ty);
        let Some(path) = path.clone().transform(transform) else { return };
        if let Some(bounds) = path.compute_tight_bounds() {
            self.grow_bounds([
                Vec2::new(bounds.left(), bounds.top()),
                Vec2::new(bounds.right(), bounds.bottom()),
            ]);
        }
        let mut contour: Vec<Vec2> = Vec::new();
        let vector = |point: Point| Vec2::new(point.x, point.y);
        for segment in path.segments() {
            let start = contour.last().copied().unwrap_or_default();
            match segment {
                PathSegment::MoveTo(to) => {
                    self.contours.push(contour);
                    contour = vec![vector(to)];
                }
                PathSegment::LineTo(to) => contour.push(vector(to)),
                PathSegment::QuadTo(control, to) => {
                    contour.extend(flatten([start, vector(control), vector(to)]))
                }
                PathSegment::CubicTo(first, second, to) => {
                    contour.extend(flatten([start, vector(first), vector(second), vector(to)]))
                }
                PathSegment::Close => {}
            }
        }
        self.contours.push(contour);
    }
}

/// Points along a Bézier curve, without its start, by de Casteljau's algorithm.
fn flatten<const COUNT: usize>(controls: [Vec2; COUNT]) -> impl Iterator<Item = Vec2> {
    (1..=CURVE_STEPS).map(move |step| {
        let fraction = f32::from(step) / f32::from(CURVE_STEPS);
        let mut points = controls;
        for remaining in (1..COUNT).rev() {
            for index in 0..remaining {
                points[index] = points[index].lerp(points[index + 1], fraction);
            }
        }
        points[0]
    })
}

/// Editors turn boxes and circles into paths, so they are known by their corners, not their tags.
fn hit_shape(mut corners: Vec<Vec2>) -> Option<HitShape> {
    let bounds = Rect::around(corners.iter().copied());
    let tolerance = bounds.size().max_element() * CORNER_TOLERANCE;
    corners.dedup_by(|a, b| a.distance(*b) <= tolerance);
    if corners.first()?.distance(*corners.last()?) <= tolerance {
        corners.pop();
    }
    if corners.len() < 3 || bounds.is_empty() {
        return None;
    }

    let is_corner = |corner: &Vec2| corners.iter().any(|other| other.distance(*corner) <= tolerance);
    if corners.len() == 4 && bounds.corners().iter().all(is_corner) {
        return Some(HitShape::Rect(bounds));
    }
    let center = bounds.center();
    let radius = bounds.size().max_element() / 2.0;
    let is_on_circle = |corner: &Vec2| (corner.distance(center) - radius).abs() <= radius * CIRCLE_TOLERANCE;
    if corners.len() >= MIN_CIRCLE_CORNERS && corners.iter().all(is_on_circle) {
        return Some(HitShape::Circle { center, radius });
    }
    Some(HitShape::Polygon(corners))
}
