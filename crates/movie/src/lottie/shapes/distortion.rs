//! The modifiers that bend each contour by itself: pucker and bloat, twist, and zig zag.

use kurbo::{Affine, ParamCurve, ParamCurveExtrema, PathSeg, Point, Vec2};

use crate::lottie::{Contour, PERCENT, Property, Vertex, direction_at};

const POINTS_SMOOTH: f64 = 2.0;
/// A twist cuts each segment into this many pieces, and into one more for each [`TWIST_PER_PIECE`].
const MIN_TWIST_PIECES: f64 = 8.0;
/// In radians.
const TWIST_PER_PIECE: f64 = 0.1;

pub enum Distortion {
    PuckerBloat { amount: Property },
    Twist { angle: Property, center: Property },
    ZigZag(ZigZag),
}

pub struct ZigZag {
    pub amplitude: Property,
    /// The peaks and troughs inside each segment.
    pub ridges: Property,
    pub point_type: Property,
}

impl Distortion {
    pub fn properties(&self) -> Vec<&Property> {
        match self {
            Self::PuckerBloat { amount } => vec![amount],
            Self::Twist { angle, center } => vec![angle, center],
            Self::ZigZag(ZigZag { amplitude, ridges, point_type }) => vec![amplitude, ridges, point_type],
        }
    }

    /// How many segments each one becomes.
    pub fn pieces_per_segment(&self, time: f64) -> u64 {
        match self {
            Self::PuckerBloat { .. } => 1,
            Self::Twist { angle, .. } => {
                (MIN_TWIST_PIECES + angle.radians(time).abs() / TWIST_PER_PIECE) as u64
            }
            Self::ZigZag(zig_zag) => zig_zag.ridges.scalar(time, 0.0).round() as u64 + 1,
        }
    }

    pub fn apply(&self, contour: &mut Contour, time: f64) {
        let pieces = self.pieces_per_segment(time);
        let (Self::PuckerBloat { amount: strength }
        | Self::Twist { angle: strength, .. }
        | Self::ZigZag(ZigZag { amplitude: strength, .. })) = self;
        let strength = strength.scalar(time, 0.0);
        if strength == 0.0 || contour.segments.is_empty() {
            return;
        }
        *contour = match self {
            Self::PuckerBloat { .. } => pucker_or_bloat(contour, strength / PERCENT),
            Self::Twist { center, .. } => {
                twist(contour, strength.to_radians(), center.vector(time, 0.0), pieces)
            }
            Self::ZigZag(ZigZag { point_type, .. }) => {
                zig_zag(contour, strength, pieces, point_type.scalar(time, 1.0) == POINTS_SMOOTH)
            }
        };
    }
}

/// Moves the vertices towards their centre by a share of the way, and their handles as far away from it.
fn pucker_or_bloat(contour: &Contour, share: f64) -> Contour {
    let mut vertices = contour.vertices();
    let sum: Vec2 = vertices.iter().map(|vertex| vertex.point.to_vec2()).sum();
    let center = (sum / vertices.len() as f64).to_point();
    for vertex in &mut vertices {
        let point = vertex.point.lerp(center, share);
        let moved = |tangent: Vec2| (vertex.point + tangent).lerp(center, -share) - point;
        *vertex =
            Vertex { point, in_tangent: moved(vertex.in_tangent), out_tangent: moved(vertex.out_tangent) };
    }
    Contour::from_vertices(&vertices, contour.is_closed)
}

/// Turns each point around a centre: by the whole angle there, and by less and less out to the farthest point.
/// `center_offset` is measured from the middle of the contour's bounds.
fn twist(contour: &Contour, angle: f64, center_offset: Vec2, pieces: u64) -> Contour {
    let bounds =
        contour.segments.iter().map(ParamCurveExtrema::bounding_box).reduce(|all, one| all.union(one));
    let center = bounds.unwrap_or_default().center() + center_offset;
    // Each piece is followed through four evenly spaced points.
    let sample_count = pieces * 3;
    let samples_of = |segment: &PathSeg| -> Vec<Point> {
        (0..=sample_count).map(|sample| segment.eval(sample as f64 / sample_count as f64)).collect()
    };
    let samples: Vec<Vec<Point>> = contour.segments.iter().map(samples_of).collect();
    let radius =
        samples.iter().flatten().map(|point| point.distance(center)).fold(f64::MIN_POSITIVE, f64::max);
    let twisted = |point: &Point| {
        Affine::rotate_about(angle * (1.0 - point.distance(center) / radius), center) * *point
    };

    let mut segments = Vec::new();
    for points in samples {
        let points: Vec<Point> = points.iter().map(twisted).collect();
        segments.extend(points.windows(4).step_by(3).map(cubic_through));
    }
    Contour { segments, is_closed: contour.is_closed }
}

/// The cubic that passes through four points at 0, a third, two thirds and 1.
fn cubic_through(points: &[Point]) -> PathSeg {
    let handle = |end: Point, [near, far, other_end]: [Point; 3]| {
        end + (near - end) * 3.0 - (far - end) * 1.5 + (other_end - end) / 3.0
    };
    let first = handle(points[0], [points[1], points[2], points[3]]);
    let second = handle(points[3], [points[2], points[1], points[0]]);
    kurbo::CubicBez::new(points[0], first, second, points[3]).into()
}

/// Cuts each segment into pieces, and moves their ends to one side of the contour and the other in turn.
fn zig_zag(contour: &Contour, amplitude: f64, pieces: u64, is_smooth: bool) -> Contour {
    let corners: Vec<Point> = contour.vertices().iter().map(|vertex| vertex.point).collect();
    let corner = |index: usize| corners[index % corners.len()];
    // A smooth ridge has handles of half its piece's length.
    let handle_share = if is_smooth { 0.5 / pieces as f64 } else { 0.0 };
    let mut vertices: Vec<Vertex> = Vec::new();
    let mut add_ridge = |point: Point, along: Vec2, [length_before, length_after]: [f64; 2]| {
        let along = Vec2::from_angle(along.atan2());
        let side = if vertices.len().is_multiple_of(2) { amplitude } else { -amplitude };
        vertices.push(Vertex {
            point: point + along.turn_90() * side,
            in_tangent: -along * length_before * handle_share,
            out_tangent: along * length_after * handle_share,
        });
    };
    for index in 0..=contour.segments.len() {
        let [before, here, after] = [index + corners.len() - 1, index, index + 1].map(corner);
        let length = here.distance(after);
        add_ridge(here, after - before, [before.distance(here), length]);
        let Some(segment) = contour.segments.get(index) else { break };
        for t in (1..pieces).map(|piece| piece as f64 / pieces as f64) {
            add_ridge(segment.eval(t), direction_at(*segment, t), [length; 2]);
        }
    }
    Contour::from_vertices(&vertices, contour.is_closed)
}
