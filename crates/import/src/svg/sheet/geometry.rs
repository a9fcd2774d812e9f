//! Measures elements by their bare outlines, whether or not they are painted.

use glam::{Affine2, Vec2};
use spritekiln_core::{HitShape, Rect};
use usvg::tiny_skia_path::{PathSegment, Point};
use usvg::{Group, Node};

use crate::svg::convert::affine;

/// Lines to a curve. A quarter circle is then within 0.5% of its radius.
const CURVE_STEPS: u8 = 8;

/// The contours of an element, in design units.
#[derive(Default)]
pub(super) struct Geometry {
    contours: Vec<Vec<Vec2>>,
    bounds: Option<Rect>,
}

impl Geometry {
    /// Of the last group of a chain.
    pub fn new(chain: &[&Group], units: Affine2) -> Self {
        let mut geometry = Self::default();
        if let Some((last, ancestors)) = chain.split_last() {
            let transform = ancestors.iter().fold(units, |outer, group| outer * affine(group.transform()));
            geometry.add_group(last, transform);
        }
        geometry
    }

    pub fn center(&self) -> Option<Vec2> {
        self.bounds.map(|bounds| (bounds.min + bounds.max) / 2.0).filter(|center| center.is_finite())
    }

    pub fn hit_shapes(self) -> impl Iterator<Item = HitShape> {
        self.contours.into_iter().filter_map(hit_shape)
    }

    fn add_group(&mut self, group: &Group, outer: Affine2) {
        let transform = outer * affine(group.transform());
        for child in group.children() {
            match child {
                Node::Group(group) => self.add_group(group, transform),
                Node::Text(text) => self.add_group(text.flattened(), transform),
                Node::Path(path) => self.add_path(path.data(), transform),
                Node::Image(image) => {
                    let corners =
                        Rect::new(Vec2::ZERO, [image.size().width(), image.size().height()]).corners();
                    let corners = corners.map(|corner| transform.transform_point2(corner));
                    self.include(corners);
                    self.contours.push(corners.to_vec());
                }
            }
        }
    }

    fn include(&mut self, points: impl IntoIterator<Item = Vec2>) {
        let known = self.bounds.into_iter().flat_map(|bounds| [bounds.min, bounds.max]);
        self.bounds = Some(Rect::around(known.chain(points)));
    }

    fn add_path(&mut self, path: &usvg::tiny_skia_path::Path, transform: Affine2) {
        let [a, b, c, d, e, f] = transform.to_cols_array();
        let Some(path) = path.clone().transform(usvg::Transform::from_row(a, b, c, d, e, f)) else { return };
        if let Some(bounds) = path.compute_tight_bounds() {
            self.include([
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
                    self.contours.push(std::mem::replace(&mut contour, vec![vector(to)]))
                }
                PathSegment::LineTo(to) => contour.push(vector(to)),
                PathSegment::QuadTo(a, b) => contour.extend(curve([start, vector(a), vector(b)])),
                PathSegment::CubicTo(a, b, c) => {
                    contour.extend(curve([start, vector(a), vector(b), vector(c)]))
                }
                PathSegment::Close => {}
            }
        }
        self.contours.push(contour);
    }
}

fn curve<const COUNT: usize>(controls: [Vec2; COUNT]) -> impl Iterator<Item = Vec2> {
    (1..=CURVE_STEPS).map(move |step| {
        let mut points = controls;
        for left in (1..COUNT).rev() {
            for index in 0..left {
                points[index] =
                    points[index].lerp(points[index + 1], f32::from(step) / f32::from(CURVE_STEPS));
            }
        }
        points[0]
    })
}

/// Editors turn boxes and circles into paths, so they are known by their corners, not their tags.
fn hit_shape(mut corners: Vec<Vec2>) -> Option<HitShape> {
    let bounds = Rect::around(corners.iter().copied());
    let slack = bounds.size().max_element() * 1e-3;
    corners.dedup_by(|a, b| a.distance(*b) <= slack);
    if corners.first()?.distance(*corners.last()?) <= slack {
        corners.pop();
    }
    if corners.len() < 3 || bounds.is_empty() {
        return None;
    }
    let is_corner = |corner: &Vec2| corners.iter().any(|other| other.distance(*corner) <= slack);
    let (center, radius) = (bounds.center(), bounds.size().max_element() / 2.0);
    let is_on_circle = |corner: &Vec2| (corner.distance(center) - radius).abs() <= radius * 0.01;
    Some(if corners.len() == 4 && bounds.corners().iter().all(is_corner) {
        HitShape::Rect(bounds)
    } else if corners.len() >= 16 && corners.iter().all(is_on_circle) {
        HitShape::Circle { center, radius }
    } else {
        HitShape::Polygon(corners)
    })
}
