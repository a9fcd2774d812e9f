//! Cuts a stroke whose segments are far shorter than its width into short ones that overlap.
//!
//! Stroked whole, each segment's outline would cross those of hundreds of others.

use std::sync::Arc;

use glam::Vec2;
use tiny_skia_path::{LineCap, LineJoin, Path, PathBuilder, PathSegment, Point};

use super::Outline;
use crate::Rect;

const FEWEST_SEGMENTS: usize = 1000;
const SEGMENTS_PER_WIDTH: f32 = 16.0;
const SEGMENTS_PER_STRETCH: usize = 4;

/// A segment, after the point that it starts from.
type Step = (Point, PathSegment);

impl Outline {
    /// Strokes that together cover this one, as far as `is_wanted` takes their bounds.
    /// `None` if it is better drawn whole, or if a stretch's caps would show.
    pub fn stretches(&self, is_wanted: impl Fn(Rect) -> bool) -> Option<Vec<Self>> {
        let Self::Stroke(path, pen) = self else { return None };
        let style = &pen.style;
        let hides_caps = style.line_cap == LineCap::Butt
            || (style.line_cap, style.line_join) == (LineCap::Round, LineJoin::Round);
        let is_crowded = || Self::length(path) * SEGMENTS_PER_WIDTH < style.width * path.len() as f32;
        (path.len() >= FEWEST_SEGMENTS && style.dash.is_none() && hides_caps && is_crowded()).then_some(())?;

        let mut stretches = Vec::new();
        for contour in contours(path) {
            // Neighbours share a segment, so that each join is whole in one of them.
            for start in (0..contour.len().max(2) - 1).step_by(SEGMENTS_PER_STRETCH) {
                let steps = &contour[start..contour.len().min(start + SEGMENTS_PER_STRETCH + 1)];
                let points = steps.iter().flat_map(|step| points(*step));
                let bounds = Rect::around(points.map(|point| Vec2::new(point.x, point.y)));
                if is_wanted(bounds.expanded([pen.reach(); 2])) {
                    stretches.extend(path_of(steps).map(|path| Self::Stroke(Arc::new(path), pen.clone())));
                }
            }
        }
        Some(stretches)
    }
}

/// A closed one ends with its first step again. Only a dot has a step of no length.
fn contours(path: &Path) -> Vec<Vec<Step>> {
    let (mut contours, mut from) = (Vec::<Vec<Step>>::new(), Point::zero());
    let mut segments = path.segments();
    segments.set_auto_close(true);
    let is_still = |step: &Step| points(*step).iter().all(|point| *point == step.0);
    for segment in segments {
        match (segment, contours.last_mut()) {
            (PathSegment::MoveTo(_), _) | (_, None) => contours.push(Vec::new()),
            (PathSegment::Close, Some(steps)) => {
                steps.push(steps.first().copied().unwrap_or((from, PathSegment::LineTo(from))))
            }
            (_, Some(steps)) => {
                steps.pop_if(|last| is_still(last));
                steps.extend(Some((from, segment)).filter(|step| steps.is_empty() || !is_still(step)));
            }
        }
        from = points((from, segment))[3];
    }
    contours
}

/// Its hull, from its start to its end.
fn points((from, segment): Step) -> [Point; 4] {
    match segment {
        PathSegment::MoveTo(to) | PathSegment::LineTo(to) => [from, from, to, to],
        PathSegment::QuadTo(control, to) => [from, control, control, to],
        PathSegment::CubicTo(first, second, to) => [from, first, second, to],
        PathSegment::Close => [from; 4],
    }
}

fn path_of(steps: &[Step]) -> Option<Path> {
    let (mut path, start) = (PathBuilder::with_capacity(steps.len() + 1, steps.len() + 1), steps.first()?.0);
    path.move_to(start.x, start.y);
    for &step in steps {
        let [_, first, second, to] = points(step);
        match step.1 {
            PathSegment::QuadTo(..) => path.quad_to(first.x, first.y, to.x, to.y),
            PathSegment::CubicTo(..) => path.cubic_to(first.x, first.y, second.x, second.y, to.x, to.y),
            _ => path.line_to(to.x, to.y),
        }
    }
    path.finish()
}
