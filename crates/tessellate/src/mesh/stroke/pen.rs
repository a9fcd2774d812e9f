//! The convex pieces of a stroke: its lines, joins and caps. Points and directions are in the path's units.

use std::f32::consts::{FRAC_PI_4, PI};

use glam::{Affine2, Vec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::axis_scales;
use tiny_skia_path::{LineCap, LineJoin, Stroke};

use crate::mesh::flatten::Flattener;

/// Pieces reach this many pixels into each other. That is too little to see, and enough that no crack opens even
/// on a GPU that rounds their corners to a sixteenth of a pixel.
const OVERLAP: f32 = 3.0 / 32.0;
/// The overlap fills a wedge that is narrower than this share of it.
const HIDDEN_WEDGE: f32 = 0.25;

pub(super) struct Pen<'a> {
    flattener: Flattener<'a>,
    transform: Affine2,
    /// Half the stroke's width.
    radius: f32,
    miter_limit: f32,
    overlap: f32,
    /// A round join that turns by less than this is as good as a bevel.
    smallest_round_turn: f32,
}

impl<'a> Pen<'a> {
    /// `bounds` are those of the whole stroke.
    pub fn new(flattener: Flattener<'a>, transform: Affine2, style: &Stroke, bounds: Rect) -> Self {
        let scale = axis_scales(transform).max_element();
        let radius = style.width / 2.0;
        // At a high zoom, the path's own numbers are coarser than the overlap.
        let rounding_error = bounds.min.abs().max(bounds.max.abs()).max_element() * f32::EPSILON;
        let overlap = (OVERLAP / scale).min(radius).max(2.0 * rounding_error);
        // A chord lies radius * turn² / 8 inside its arc. This keeps that to a quarter of the tolerance.
        let smallest_round_turn = (2.0 * flattener.tolerance / (radius * scale)).sqrt();
        Self { flattener, transform, radius, miter_limit: style.miter_limit, overlap, smallest_round_turn }
    }

    /// `is_joined` says, for the start and the end, whether another segment meets the line there.
    pub fn line(&mut self, from: Vec2, to: Vec2, is_joined: [bool; 2]) {
        let direction = (to - from).normalize_or_zero();
        let side = direction.perp() * self.radius;
        let [behind, ahead] =
            is_joined.map(|is_joined| direction * if is_joined { self.overlap } else { 0.0 });
        self.add_corners(from, &[side - behind, -side - behind]);
        self.add_corners(to, &[ahead - side, ahead + side]);
        self.close();
    }

    /// A thin strip across the stroke, which overlaps the pieces on both sides of a point.
    pub fn bridge(&mut self, point: Vec2, direction: Vec2) {
        let side = direction.perp() * self.radius;
        let ahead = direction * self.overlap;
        self.add_corners(point, &[side - ahead, -side - ahead, ahead - side, ahead + side]);
        self.close();
    }

    /// Fills the wedge that opens on the outside of a turn.
    pub fn join(&mut self, point: Vec2, before: Vec2, after: Vec2, join: LineJoin) {
        let turn = before.perp_dot(after).atan2(before.dot(after));
        if turn.abs() * self.radius < self.overlap * HIDDEN_WEDGE {
            return;
        }
        let outward = -turn.signum() * self.radius;
        let first = before.perp() * outward;
        let last = after.perp() * outward;
        self.add_corners(point, &[Vec2::ZERO, first]);
        match join {
            LineJoin::Round if turn.abs() > self.smallest_round_turn => self.add_arc(point, first, turn),
            LineJoin::Round | LineJoin::Bevel => {}
            LineJoin::Miter | LineJoin::MiterClip => {
                let (sine, cosine) = (turn.abs() / 2.0).sin_cos();
                let is_within_limit = cosine * self.miter_limit >= 1.0;
                if is_within_limit {
                    self.add_corners(point, &[first + before * (self.radius * sine / cosine)]);
                } else if join == LineJoin::MiterClip {
                    let length = self.radius * (self.miter_limit - cosine).max(0.0) / sine;
                    self.add_corners(point, &[first + before * length, last - after * length]);
                }
            }
        }
        self.add_corners(point, &[last]);
        self.close();
    }

    pub fn cap(&mut self, end: Vec2, outward: Vec2, cap: LineCap) {
        let side = outward.perp() * self.radius;
        let behind = outward * -self.overlap;
        let ahead = outward * self.radius;
        match cap {
            LineCap::Butt => return,
            LineCap::Square => {
                self.add_corners(end, &[behind + side, behind - side, ahead - side, ahead + side])
            }
            LineCap::Round => {
                self.add_corners(end, &[behind + side, behind - side, -side]);
                self.add_arc(end, -side, PI);
            }
        }
        self.close();
    }

    /// The offsets are mapped apart from their point, so that they keep their precision far from the origin.
    fn add_corners(&mut self, point: Vec2, offsets: &[Vec2]) {
        let center = self.transform.transform_point2(point);
        for offset in offsets {
            self.flattener.polygon.push(center + self.transform.transform_vector2(*offset));
        }
    }

    /// Continues the contour from the offset `from` around a point.
    fn add_arc(&mut self, point: Vec2, mut from: Vec2, angle: f32) {
        let center = self.transform.transform_point2(point);
        let curves = (angle.abs() / FRAC_PI_4).ceil();
        let rotation = Vec2::from_angle(angle / curves);
        // The length of a cubic's handles, for an arc of radius 1.
        let handle = 4.0 / 3.0 * (angle / curves / 4.0).tan();
        for _ in 0..curves as u32 {
            let to = rotation.rotate(from);
            let offsets = [from, from + from.perp() * handle, to - to.perp() * handle, to];
            self.flattener.curve_to(offsets.map(|offset| center + self.transform.transform_vector2(offset)));
            from = to;
        }
    }

    fn close(&mut self) {
        self.flattener.polygon.close(self.flattener.window);
    }
}
