//! Modifiers, which change the shapes above them: trim path, rounded corners, offset path and the distortions.

use std::mem;

use kurbo::{BezPath, Cap, Join, ParamCurveArea, PathEl, Stroke, StrokeOpts, Vec2};

use crate::lottie::{
    Contour, DEFAULT_MITER_LIMIT, Distortion, KAPPA, PERCENT, Property, Vertex, segment_size,
};
use crate::{FrameResult, StepCounter};

/// The steps that trimming or rounding one segment counts as.
const STEPS_PER_SEGMENT: u64 = 4;
/// The steps that offsetting one segment counts as. It runs a stroker, which is far slower.
const STEPS_PER_OFFSET_SEGMENT: u64 = 64;
/// An offset path is fitted to this fraction of its size.
const OFFSET_TOLERANCE: f64 = 1e-4;
/// A trim's offset is an angle, and this many degrees go once round the path.
const FULL_TURN: f64 = 360.0;

pub enum Modifier {
    TrimPath(TrimPath),
    RoundedCorners { radius: Property },
    OffsetPath(OffsetPath),
    Distortion(Distortion),
}

pub struct TrimPath {
    pub start: Property,
    pub end: Property,
    pub offset: Property,
    /// Whether the shapes are trimmed as if they lay end to end, and not each by itself.
    pub is_sequential: bool,
}

pub struct OffsetPath {
    pub amount: Property,
    pub line_join: Join,
    pub miter_limit: Property,
}

impl Modifier {
    pub fn properties(&self) -> Vec<&Property> {
        match self {
            Self::TrimPath(trim) => vec![&trim.start, &trim.end, &trim.offset],
            Self::RoundedCorners { radius } => vec![radius],
            Self::OffsetPath(offset) => vec![&offset.amount, &offset.miter_limit],
            Self::Distortion(distortion) => distortion.properties(),
        }
    }

    /// Whether what it does to one shape depends on the others.
    pub fn joins_shapes(&self) -> bool {
        matches!(self, Self::TrimPath(trim) if trim.is_sequential)
    }

    /// Changes the contours of each shape in place. A trim may leave a shape with several contours, or none.
    pub fn apply(&self, shapes: &mut [Vec<Contour>], time: f64, steps: &mut StepCounter) -> FrameResult<()> {
        let segments: usize = shapes.iter().flatten().map(|contour| contour.segments.len() + 1).sum();
        let steps_per_segment = match self {
            Self::OffsetPath(_) => STEPS_PER_OFFSET_SEGMENT,
            Self::TrimPath(_) | Self::RoundedCorners { .. } => STEPS_PER_SEGMENT,
            Self::Distortion(distortion) => distortion.pieces_per_segment(time) * STEPS_PER_SEGMENT,
        };
        steps.spend(shapes.len() as u64 + segments as u64 * steps_per_segment)?;
        match self {
            Self::TrimPath(trim) => trim.apply(shapes, time),
            Self::OffsetPath(offset) => offset.apply(shapes, time),
            Self::Distortion(distortion) => {
                for contour in shapes.iter_mut().flatten() {
                    distortion.apply(contour, time);
                }
            }
            Self::RoundedCorners { radius } => {
                let radius = radius.scalar(time, 0.0);
                for contour in shapes.iter_mut().flatten() {
                    *contour = round_corners(contour, radius);
                }
            }
        }
        Ok(())
    }
}

impl TrimPath {
    fn apply(&self, shapes: &mut [Vec<Contour>], time: f64) {
        let start = (self.start.scalar(time, 0.0) / PERCENT).clamp(0.0, 1.0);
        let end = self.end.fraction(time);
        let from = (start.min(end) + self.offset.scalar(time, 0.0) / FULL_TURN).rem_euclid(1.0);
        let kept = (end - start).abs();
        if kept < 1.0 {
            let shapes_per_trim = if self.is_sequential { shapes.len().max(1) } else { 1 };
            for shapes in shapes.chunks_mut(shapes_per_trim) {
                trim(shapes, from, from + kept);
            }
        }
    }
}

/// Keeps what lies between two fractions of the shapes' total length. Past 1, it wraps round to the start.
fn trim(shapes: &mut [Vec<Contour>], from: f64, to: f64) {
    let total: f64 = shapes.iter().flatten().map(Contour::length).sum();
    let mut start = 0.0;
    for shape in shapes {
        let contours = mem::take(shape);
        for contour in contours {
            let length = contour.length();
            let mut kept = contour.segments_between(from * total - start, to * total - start);
            let mut wrapped =
                contour.segments_between((from - 1.0) * total - start, (to - 1.0) * total - start);
            // A lone closed contour has no gap at its start, so its two pieces join there.
            if contour.is_closed && length >= total {
                kept.append(&mut wrapped);
            }
            let is_whole = from * total <= start && start + length <= to * total;
            for segments in [kept, wrapped] {
                if !segments.is_empty() {
                    shape.push(Contour { segments, is_closed: contour.is_closed && is_whole });
                }
            }
            start += length;
        }
    }
}

/// Rounds each vertex that has no tangents, except the ends of an open contour.
fn round_corners(contour: &Contour, radius: f64) -> Contour {
    let vertices = contour.vertices();
    let count = vertices.len();
    let mut rounded = Vec::new();
    for (index, vertex) in vertices.iter().enumerate() {
        let is_end = !contour.is_closed && (index == 0 || index == count - 1);
        let has_tangents = vertex.in_tangent != Vec2::ZERO || vertex.out_tangent != Vec2::ZERO;
        if is_end || has_tangents || radius <= 0.0 {
            rounded.push(*vertex);
            continue;
        }
        let previous = vertices[(index + count - 1) % count];
        let next = vertices[(index + 1) % count];
        let back = corner_inset(previous.point - vertex.point, radius);
        let ahead = corner_inset(next.point - vertex.point, radius);
        rounded.push(Vertex {
            point: vertex.point + back,
            in_tangent: Vec2::ZERO,
            out_tangent: -back * KAPPA,
        });
        rounded.push(Vertex {
            point: vertex.point + ahead,
            in_tangent: -ahead * KAPPA,
            out_tangent: Vec2::ZERO,
        });
    }
    Contour::from_vertices(&rounded, contour.is_closed)
}

/// The part of an edge that a rounded corner replaces. It is at most half, to leave room for the next corner.
fn corner_inset(edge: Vec2, radius: f64) -> Vec2 {
    edge * (radius / edge.length()).min(0.5)
}

impl OffsetPath {
    fn apply(&self, shapes: &mut [Vec<Contour>], time: f64) {
        let amount = self.amount.scalar(time, 0.0);
        if amount == 0.0 {
            return;
        }
        let stroke = Stroke::new(amount.abs() * 2.0)
            .with_caps(Cap::Butt)
            .with_join(self.line_join)
            .with_miter_limit(self.miter_limit.scalar(time, DEFAULT_MITER_LIMIT));
        let side = if amount > 0.0 { Side::Outer } else { Side::Inner };
        for contour in shapes.iter_mut().flatten() {
            *contour = stroke_side(contour, &stroke, side);
        }
    }
}

#[derive(Clone, Copy)]
enum Side {
    Outer,
    Inner,
}

impl Side {
    /// Of the sides of a stroke, the wanted one scores highest: the outer side has the larger area.
    fn score(self, contour: &Contour) -> f64 {
        let area = signed_area(contour).abs();
        match self {
            Self::Outer => area,
            Self::Inner => -area,
        }
    }
}

/// One side of a stroke along a closed contour, or the whole outline of a stroke along an open one. The
/// result winds the same way as the contour.
fn stroke_side(contour: &Contour, stroke: &Stroke, side: Side) -> Contour {
    let mut path = BezPath::from_path_segments(contour.segments.iter().copied());
    if contour.is_closed && !path.is_empty() {
        path.close_path();
    }
    let size = contour.segments.iter().copied().map(segment_size).fold(stroke.width, f64::max);
    let outline = kurbo::stroke(path, stroke, &StrokeOpts::default(), size * OFFSET_TOLERANCE);
    let subpaths = outline.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_)));
    let best = subpaths.map(closed_contour).max_by(|a, b| side.score(a).total_cmp(&side.score(b)));
    let offset = best.unwrap_or_default();
    if signed_area(&offset) * signed_area(contour) < 0.0 { offset.reversed() } else { offset }
}

fn closed_contour(subpath: &[PathEl]) -> Contour {
    Contour { segments: kurbo::segments(subpath.iter().copied()).collect(), is_closed: true }
}

fn signed_area(contour: &Contour) -> f64 {
    contour.segments.iter().map(ParamCurveArea::signed_area).sum()
}
