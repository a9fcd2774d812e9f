//! Merged paths: the union, difference or intersection of the shapes above a merge.
//!
//! The boolean operations work on polygons. Each corner that lies inside a curve is noted, so that the result can have
//! its curves back and stay smooth at any zoom.

use std::collections::HashMap;

use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::{IntOverlayOptions, Overlay};
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::core::solver::Solver;
use i_overlay::i_float::int::point::IntPoint;
use kurbo::{Affine, CubicBez, Line, ParamCurve, ParamCurveExtrema, ParamCurveNearest, PathSeg, Point, Rect};

use crate::lottie::Contour;
use crate::{FrameResult, StepCounter};

/// The shapes are scaled to span this many points of the integer grid.
const GRID_SIZE: f64 = (1 << 24) as f64;
/// A polygon follows its curves to within this distance on the grid, which is about 1/16,000 of the shapes' size.
const TOLERANCE: f64 = 1024.0;
/// A curve has corners inside it to be known by, however short it is.
const MIN_PIECES: f64 = 3.0;
/// How closely the end of a cut curve is found, on the grid.
const CUT_ACCURACY: f64 = 1.0;
/// The steps that one corner counts as in one boolean operation.
const STEPS_PER_CORNER: u64 = 4;
/// The steps that two segments which may cross count as.
const STEPS_PER_CROSSING: u64 = 16;
/// Comparing this many pairs of segments counts as one step.
const PAIRS_PER_STEP: u64 = 8;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MergeMode {
    Add,
    /// The topmost path, without all the others.
    Subtract,
    Intersect,
    Exclude,
}

impl MergeMode {
    /// Merges some paths, which are listed from the top down.
    pub fn apply(self, paths: &[Vec<Contour>], steps: &mut StepCounter) -> FrameResult<Vec<Contour>> {
        let rule = match self {
            Self::Add => OverlayRule::Union,
            Self::Subtract => OverlayRule::Difference,
            Self::Intersect => OverlayRule::Intersect,
            Self::Exclude => OverlayRule::Xor,
        };
        if paths.len() > 1 { combine(paths, rule, steps) } else { Ok(paths.concat()) }
    }
}

type Polygon = Vec<IntPoint<i32>>;

fn combine(paths: &[Vec<Contour>], rule: OverlayRule, steps: &mut StepCounter) -> FrameResult<Vec<Contour>> {
    let segments = paths.iter().flatten().flat_map(|contour| &contour.segments);
    let boxes: Vec<Rect> = segments.map(ParamCurveExtrema::bounding_box).collect();
    let bounds = boxes.iter().copied().reduce(|all, one| all.union(one)).unwrap_or_default();
    let scale = GRID_SIZE / bounds.size().max_side();
    if !scale.is_normal() || !bounds.is_finite() {
        return Ok(Vec::new());
    }
    spend_on_crossings(boxes, steps)?;

    let to_grid = Affine::scale(scale) * Affine::translate(-bounds.origin().to_vec2());
    let mut grid = Grid { to_grid, curves: Vec::new(), corners: HashMap::new() };
    let mut result: Option<Vec<Polygon>> = None;
    for path in paths {
        let polygons =
            path.iter().map(|contour| grid.flatten(contour, steps)).collect::<FrameResult<Vec<_>>>()?;
        let Some(so_far) = result else {
            result = Some(polygons);
            continue;
        };
        steps.spend(so_far.iter().map(|polygon| polygon.len() as u64 * STEPS_PER_CORNER).sum())?;
        let options = IntOverlayOptions::keep_all_points();
        let mut overlay = Overlay::from_subj_and_clip_custom(&so_far, &polygons, options, Solver::default());
        result = Some(overlay.overlay(rule, FillRule::NonZero).into_iter().flatten().collect());
    }
    Ok(result.iter().flatten().map(|polygon| grid.restore(polygon)).collect())
}

/// Counts the pairs of segments that may cross before any crossing is made, since they can be the square of the
/// segments in number.
fn spend_on_crossings(mut boxes: Vec<Rect>, steps: &mut StepCounter) -> FrameResult<()> {
    boxes.sort_by(|a, b| a.x0.total_cmp(&b.x0));
    for (index, one) in boxes.iter().enumerate() {
        let later = &boxes[index + 1..];
        let beside = &later[..later.partition_point(|other| other.x0 <= one.x1)];
        let crossings = beside.iter().filter(|other| one.overlaps(**other)).count();
        steps.spend(beside.len() as u64 / PAIRS_PER_STEP + crossings as u64 * STEPS_PER_CROSSING)?;
    }
    Ok(())
}

/// The integer grid that polygons lie on, and the curves that they came from.
struct Grid {
    to_grid: Affine,
    curves: Vec<FlattenedCurve>,
    corners: HashMap<[i32; 2], CurveCorner>,
}

struct FlattenedCurve {
    /// On the grid.
    cubic: CubicBez,
    /// The change in its parameter from one corner to the next.
    step: f64,
}

/// A polygon's corner that lies inside a curve.
#[derive(Clone, Copy)]
struct CurveCorner {
    curve: usize,
    t: f64,
}

impl Grid {
    /// An open contour is closed by a straight line.
    fn flatten(&mut self, contour: &Contour, steps: &mut StepCounter) -> FrameResult<Polygon> {
        let mut polygon =
            Vec::from_iter(contour.segments.first().map(|first| snap(self.to_grid * first.start())));
        for segment in &contour.segments {
            let segment = self.to_grid * *segment;
            if !matches!(segment, PathSeg::Line(_)) {
                let cubic = segment.to_cubic();
                let pieces = piece_count(cubic);
                steps.spend(pieces as u64 * STEPS_PER_CORNER)?;
                for t in (1..pieces as u32).map(|piece| f64::from(piece) / pieces) {
                    let corner = snap(cubic.eval(t));
                    self.corners
                        .entry([corner.x, corner.y])
                        .or_insert(CurveCorner { curve: self.curves.len(), t });
                    polygon.push(corner);
                }
                self.curves.push(FlattenedCurve { cubic, step: pieces.recip() });
            }
            steps.spend(STEPS_PER_CORNER)?;
            polygon.push(snap(segment.end()));
        }
        Ok(polygon)
    }

    /// Gives a polygon its curves back, and takes it off the grid.
    fn restore(&self, polygon: &[IntPoint<i32>]) -> Contour {
        // The other corners are joints: the ends of segments, and the places where two cross.
        let inside_curve = |corner: &IntPoint<i32>| self.corners.get(&[corner.x, corner.y]).copied();
        let first_joint = polygon.iter().position(|corner| inside_curve(corner).is_none()).unwrap_or(0);
        let ring = polygon.iter().cycle().skip(first_joint).take(polygon.len() + 1);

        let mut segments = Vec::new();
        let mut points: Vec<Point> = Vec::new();
        let mut run: Vec<CurveCorner> = Vec::new();
        for (count, corner) in ring.enumerate() {
            points.push(Point::new(corner.x.into(), corner.y.into()));
            match inside_curve(corner) {
                _ if count == 0 => {}
                Some(inner) if count < polygon.len() => run.push(inner),
                _ => {
                    match self.curve_through(&run, points[0], points[points.len() - 1]) {
                        Some(curve) => segments.push(PathSeg::Cubic(curve)),
                        None => segments
                            .extend(points.windows(2).map(|ends| PathSeg::Line(Line::new(ends[0], ends[1])))),
                    }
                    points.drain(..points.len() - 1);
                    run.clear();
                }
            }
        }
        Contour { segments, is_closed: true }.transformed(self.to_grid.inverse())
    }

    /// The part of a curve between two joints, if the corners between those are neighbours on that one curve.
    fn curve_through(&self, run: &[CurveCorner], start: Point, end: Point) -> Option<CubicBez> {
        let (first, last) = (run.first()?, run.last()?);
        let FlattenedCurve { cubic, step } = self.curves[first.curve];
        let are_neighbours =
            |pair: &[CurveCorner]| pair[1].curve == first.curve && (pair[1].t - pair[0].t).abs() < step * 1.5;
        if !run.windows(2).all(are_neighbours) {
            return None;
        }
        // A joint lies on one of the two edges beside its corner, unless another path runs through that corner.
        let parameter_of = |joint: Point, beside: &CurveCorner| {
            let near = (beside.t - step).max(0.0)..(beside.t + step).min(1.0);
            let nearest = cubic.subsegment(near.clone()).nearest(joint, CUT_ACCURACY);
            let is_on_curve = nearest.distance_sq.sqrt() <= TOLERANCE * 2.0;
            is_on_curve.then_some(near.start + (near.end - near.start) * nearest.t)
        };
        let part = cubic.subsegment(parameter_of(start, first)?..parameter_of(end, last)?);
        Some(CubicBez::new(start, part.p1 + (start - part.p0), part.p2 + (end - part.p3), end))
    }
}

/// The number of equal steps of its parameter that follow a curve within the tolerance, by Wang's formula.
fn piece_count(curve: CubicBez) -> f64 {
    let bend = |a: Point, b: Point, c: Point| ((a - b) + (c - b)).length();
    let greatest_bend = bend(curve.p0, curve.p1, curve.p2).max(bend(curve.p1, curve.p2, curve.p3));
    (0.75 * greatest_bend / TOLERANCE).sqrt().ceil().max(MIN_PIECES)
}

/// The clamp matters only where rounding has drowned a tiny shape far from the origin.
fn snap(point: Point) -> IntPoint<i32> {
    let [x, y] =
        [point.x, point.y].map(|coordinate| coordinate.round().clamp(-GRID_SIZE, GRID_SIZE * 2.0) as i32);
    IntPoint::new(x, y)
}
