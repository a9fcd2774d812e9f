//! The joins and the round caps of a stroke. lyon's own share their vertices with the segments, and so could not have
//! coordinates that follow their edges.

use glam::Vec2;
use tiny_skia_path::{LineCap, LineJoin, Stroke};

use super::{Output, TOLERANCE};

/// The triangles of a stroke reach this many pixels past its edge, which is over half of a pixel's diagonal.
pub(super) const MARGIN: f32 = 0.75;
/// A corner reaches this many pixels back into its segments, so that no crack opens between them.
const OVERLAP: f32 = 0.125;
/// A mitre is sharp if the cosine of half its turn is under this. The shader sees only one of its sides, and so would
/// paint too much of its tip. It is cut off where it is this many pixels wide.
const SHARP_COSINE: f32 = 0.5;
const THINNEST_TIP: f32 = 0.4;

/// A stroke's style in pixels.
#[derive(Clone, Copy)]
pub(super) struct Pen {
    pub half_width: f32,
    pub cap: LineCap,
    pub join: LineJoin,
    /// A join is mitred while the cosine of half its turn is at least this.
    min_miter_cosine: f32,
}

impl Pen {
    pub fn new(stroke: &Stroke, scale: f32) -> Self {
        let half_width = stroke.width * scale / 2.0;
        // A slight bend of any style is within the tolerance of a mitre.
        let slight = half_width / (half_width + TOLERANCE);
        let min_miter_cosine = match stroke.line_join {
            LineJoin::Miter | LineJoin::MiterClip => slight.min(stroke.miter_limit.max(1.0).recip()),
            LineJoin::Round | LineJoin::Bevel => slight,
        };
        Self { half_width, cap: stroke.line_cap, join: stroke.line_join, min_miter_cosine }
    }

    /// From the middle of the stroke to the side of its triangles.
    pub fn reach(&self) -> f32 {
        self.half_width + MARGIN
    }

    /// The least cosine of half a turn for which a join is a whole mitre.
    pub fn min_whole_cosine(&self) -> f32 {
        self.min_miter_cosine.max(SHARP_COSINE)
    }

    /// How far out from its point a join that is not round is cut off, given the cosine of half its turn.
    fn cut(&self, cosine: f32) -> Option<f32> {
        let bevel = self.half_width * cosine;
        if cosine < self.min_miter_cosine {
            return Some(bevel);
        }
        (cosine < SHARP_COSINE).then(|| bevel.max((self.half_width - THINNEST_TIP / 2.0) / cosine))
    }
}

/// The outer side of a bend, between the square ends of two segments.
#[derive(Clone, Copy)]
pub(super) struct Corner {
    pub point: Vec2,
    /// These two are unit vectors. A round cap leaves the way that it arrived.
    pub arriving: Vec2,
    pub leaving: Vec2,
    pub join: LineJoin,
}

impl Corner {
    pub fn round_cap(point: Vec2, outward: Vec2) -> Self {
        Self { point, arriving: outward, leaving: -outward, join: LineJoin::Round }
    }

    /// Adds a fan of four triangles, which is symmetric about the middle of the bend.
    pub fn add_to(&self, pen: &Pen, output: &mut Output<'_>) {
        let outward = (self.arriving - self.leaving).normalize_or_zero();
        // These two are of half the turn.
        let sine = outward.dot(self.arriving);
        let cosine = outward.perp_dot(self.arriving).abs();
        let reach = pen.reach();
        let is_round = self.join == LineJoin::Round;
        let cut = pen.cut(cosine);
        let extension = if is_round {
            reach * sine / (1.0 + cosine)
        } else {
            let to_cut = cut.map_or(f32::INFINITY, |cut| (cut + MARGIN - reach * cosine) / sine);
            to_cut.min(reach * sine / cosine)
        };

        // In the corner's own space, x points out of the bend, and one segment's side lies along `side`.
        let side = Vec2::new(cosine, sine);
        let shoulder = side * reach + Vec2::new(sine, -cosine) * extension;
        let coordinates = |offset: Vec2| {
            if is_round {
                return offset / pen.half_width;
            }
            let across = offset.abs().dot(side) / pen.half_width;
            Vec2::new(cut.map_or(0.0, |cut| -(offset.x + MARGIN) / (cut + MARGIN)), across)
        };
        let mirror = Vec2::new(1.0, -1.0);
        let rim = [side * reach, shoulder, shoulder.with_y(0.0), shoulder * mirror, side * reach * mirror];
        let apex = output.add_vertex(self.point - outward * OVERLAP, coordinates(Vec2::ZERO));
        for offset in rim {
            output.add_vertex(self.point + outward.rotate(offset), coordinates(offset));
        }
        for corner in apex + 1..apex + rim.len() as u32 {
            output.add_triangle([apex, corner, corner + 1]);
        }
    }
}
