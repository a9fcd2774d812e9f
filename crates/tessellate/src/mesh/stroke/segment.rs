//! One line or curve of a stroked path.

use glam::Vec2;
use spritekiln_vector::Rect;
use tiny_skia_path::{Path, PathBuilder, Stroke};

use crate::mesh::flatten::Cubic;

#[derive(Clone, Copy)]
pub(super) struct Segment {
    /// A line has its end in the last three.
    points: Cubic,
    pub is_curve: bool,
    /// Whether it stands in for detail that was dropped at its start.
    pub follows_detail: bool,
}

impl Segment {
    pub fn line(from: Vec2, to: Vec2) -> Self {
        Self { points: [from, to, to, to], is_curve: false, follows_detail: false }
    }

    pub fn curve(points: Cubic) -> Self {
        Self { points, is_curve: true, follows_detail: false }
    }

    /// The same segment from `start`, where the detail before it began.
    pub fn after_detail(mut self, start: Vec2) -> Self {
        self.points[0] = start;
        self.follows_detail = true;
        self
    }

    pub fn start(&self) -> Vec2 {
        self.points[0]
    }

    pub fn end(&self) -> Vec2 {
        self.points[3]
    }

    pub fn start_direction(&self) -> Vec2 {
        let mut steps = self.points[1..].iter().map(|point| *point - self.start());
        steps.find_map(Vec2::try_normalize).unwrap_or(Vec2::X)
    }

    pub fn end_direction(&self) -> Vec2 {
        let mut steps = self.points[..3].iter().rev().map(|point| self.end() - *point);
        steps.find_map(Vec2::try_normalize).unwrap_or(Vec2::X)
    }

    pub fn stays_within(&self, distance: f32, center: Vec2) -> bool {
        let is_near = |point: Vec2| point.distance_squared(center) <= distance * distance;
        is_near(self.end()) && (!self.is_curve || (is_near(self.points[1]) && is_near(self.points[2])))
    }

    /// Whether the bounds of its points meet an area. They may have no area of their own.
    pub fn touches(&self, area: Rect) -> bool {
        let bounds = Rect::around(self.points);
        bounds.min.cmple(area.max).all() && area.min.cmple(bounds.max).all()
    }

    /// The outline of this segment alone, with butt caps.
    pub fn outline(&self, width: f32, resolution_scale: f32) -> Option<Path> {
        let [from, first, second, to] = self.points;
        let mut path = PathBuilder::with_capacity(2, self.points.len());
        path.move_to(from.x, from.y);
        path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y);
        path.finish()?.stroke(&Stroke { width, ..Stroke::default() }, resolution_scale)
    }
}
