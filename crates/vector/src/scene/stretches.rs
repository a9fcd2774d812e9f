//! Cuts a stroke whose segments are far shorter than its width into stretches: short strokes that overlap.
//!
//! If such a path were stroked whole, each segment's outline would cross those of hundreds of others.

use std::sync::Arc;

use tiny_skia_path::{LineCap, LineJoin, Path, PathBuilder, PathSegment, Point};

use super::outline::to_vec2;
use super::{Outline, StrokeStyle};
use crate::Rect;

/// A path with fewer segments is quick enough to stroke whole.
const MIN_SEGMENTS: usize = 1000;
/// A path is cut up if, on average, more than this many of its segments fit in the stroke's width.
const SEGMENTS_PER_WIDTH: f32 = 16.0;
/// A stretch has this many segments of its own, and one that it shares with the next.
const SEGMENTS_PER_STRETCH: usize = 4;

impl Outline {
    /// Strokes that together cover this one, without those whose bounds `is_wanted` refuses.
    ///
    /// It returns `None` if the outline is better drawn whole, or if the caps of a stretch would show.
    pub fn stretches(&self, is_wanted: impl Fn(Rect) -> bool) -> Option<Vec<Self>> {
        let Self::Stroke(path, style) = self else { return None };
        if !should_cut(path, style) {
            return None;
        }
        let reach = style.reach();
        let mut stretches = Vec::new();
        for contour in contours(path) {
            // The last segment starts no stretch, unless it is the only one.
            let starts_end = contour.len().max(2) - 1;
            for start in (0..starts_end).step_by(SEGMENTS_PER_STRETCH) {
                // Neighbours share a segment, so that each join is whole in one of them.
                let end = contour.len().min(start + SEGMENTS_PER_STRETCH + 1);
                let segments = &contour[start..end];
                let hull = segments.iter().flat_map(|segment| segment.control_points());
                let bounds = Rect::around(hull.map(to_vec2)).expanded([reach; 2]);
                if !is_wanted(bounds) {
                    continue;
                }
                if let Some(path) = to_path(segments) {
                    stretches.push(Self::Stroke(Arc::new(path), style.clone()));
                }
            }
        }
        Some(stretches)
    }
}

fn should_cut(path: &Path, style: &StrokeStyle) -> bool {
    let stroke = &style.stroke;
    let hides_caps = match stroke.line_cap {
        LineCap::Butt => true,
        LineCap::Round => stroke.line_join == LineJoin::Round,
        LineCap::Square => false,
    };
    if path.len() < MIN_SEGMENTS || stroke.dash.is_some() || !hides_caps {
        return false;
    }
    Outline::length(path) * SEGMENTS_PER_WIDTH < stroke.width * path.len() as f32
}

/// A path segment with the point that it starts from.
#[derive(Clone, Copy)]
struct Segment {
    from: Point,
    kind: PathSegment,
}

impl Segment {
    /// The start, two control points and the end. Segments with fewer points repeat some.
    fn control_points(self) -> [Point; 4] {
        let from = self.from;
        match self.kind {
            PathSegment::MoveTo(to) | PathSegment::LineTo(to) => [from, from, to, to],
            PathSegment::QuadTo(control, to) => [from, control, control, to],
            PathSegment::CubicTo(first, second, to) => [from, first, second, to],
            PathSegment::Close => [from; 4],
        }
    }

    fn end(self) -> Point {
        let [.., end] = self.control_points();
        end
    }

    fn has_no_length(self) -> bool {
        self.control_points().iter().all(|point| *point == self.from)
    }
}

/// The segments of each contour. A closed contour ends with its first segment again, for the join there.
fn contours(path: &Path) -> Vec<Vec<Segment>> {
    let mut contours: Vec<Vec<Segment>> = Vec::new();
    let mut from = Point::zero();
    let mut kinds = path.segments();
    kinds.set_auto_close(true);
    for kind in kinds {
        let segment = Segment { from, kind };
        match (kind, contours.last_mut()) {
            (PathSegment::MoveTo(_), _) | (_, None) => contours.push(Vec::new()),
            (PathSegment::Close, Some(contour)) => {
                let dot = Segment { from, kind: PathSegment::LineTo(from) };
                let first = contour.first().copied().unwrap_or(dot);
                contour.push(first);
            }
            (_, Some(contour)) => append(contour, segment),
        }
        from = segment.end();
    }
    contours
}

/// Adds a segment to a contour. A segment of no length stays only while it is the whole contour: a dot.
fn append(contour: &mut Vec<Segment>, segment: Segment) {
    if contour.last().is_some_and(|last| last.has_no_length()) {
        contour.pop();
    }
    if contour.is_empty() || !segment.has_no_length() {
        contour.push(segment);
    }
}

fn to_path(segments: &[Segment]) -> Option<Path> {
    let start = segments.first()?.from;
    let mut path = PathBuilder::with_capacity(segments.len() + 1, segments.len() + 1);
    path.move_to(start.x, start.y);
    for segment in segments {
        let [_, first, second, to] = segment.control_points();
        match segment.kind {
            PathSegment::QuadTo(..) => path.quad_to(first.x, first.y, to.x, to.y),
            PathSegment::CubicTo(..) => path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y),
            _ => path.line_to(to.x, to.y),
        }
    }
    path.finish()
}
