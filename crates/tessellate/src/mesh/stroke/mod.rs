//! Cuts a stroke into pieces that overlap: one for each segment, join and cap.
//!
//! The outline of a long stroke can cross itself far more often than it has segments, and can wind round a point
//! more often than a stencil buffer counts. The union of these pieces has neither fault.

mod pen;
mod segment;

use glam::{Affine2, Vec2};
use spritekiln_vector::Rect;
use spritekiln_vector::internal::{Outline, StrokeStyle, axis_scales, invert};
use tiny_skia_path::{LineCap, LineJoin, Path, Stroke};

use self::pen::Pen;
use self::segment::Segment;
use super::flatten::{Flattener, quadratic_as_cubic};
use super::steps::{Step, steps};

/// Detail that is smaller than this many pixels is dropped before it is stroked.
const SMALLEST_DETAIL: f32 = 1.0 / 16.0;

/// Adds the convex pieces to the flattener's polygon, and returns the outlines of the curved segments.
pub(super) fn cut_into_pieces(
    outline: &Outline,
    style: &StrokeStyle,
    transform: Affine2,
    flattener: Flattener<'_>,
) -> Vec<Path> {
    let scale = axis_scales(transform).max_element();
    let resolution_scale = outline.resolution_scale(flattener.tolerance / scale);
    let Some(to_path) = invert(transform) else { return Vec::new() };
    let Some(centerline) = style.centerline(outline.path(), resolution_scale) else { return Vec::new() };
    let view = flattener.window.expanded(Vec2::ONE).transformed(to_path).expanded([outline.reach(); 2]);
    let mut cutter = Cutter {
        pen: Pen::new(flattener, transform, style.pen(), outline.loose_bounds()),
        style: style.pen(),
        view,
        smallest_detail: SMALLEST_DETAIL / scale,
        resolution_scale,
        contour: Vec::new(),
        curve_outlines: Vec::new(),
    };
    cutter.add_path(&centerline);
    cutter.curve_outlines
}

struct Cutter<'a> {
    pen: Pen<'a>,
    style: &'a Stroke,
    /// Only the parts of the path that are in this area can show.
    view: Rect,
    /// In the path's units.
    smallest_detail: f32,
    resolution_scale: f32,
    /// The segments of the contour that is being read.
    contour: Vec<Segment>,
    curve_outlines: Vec<Path>,
}

/// How far a contour has been read.
#[derive(Clone, Copy)]
struct Progress {
    /// The end of the last segment that was kept.
    kept_until: Vec2,
    /// The end of the last segment that was read.
    read_until: Vec2,
    /// Whether anything but a move has been read.
    has_segments: bool,
    /// Whether detail has been dropped since the last segment that was kept.
    has_dropped_detail: bool,
}

impl Progress {
    fn at(point: Vec2) -> Self {
        Self { kept_until: point, read_until: point, has_segments: false, has_dropped_detail: false }
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Ending {
    Open,
    Closed,
}

impl Cutter<'_> {
    fn add_path(&mut self, path: &Path) {
        let mut start = Vec2::ZERO;
        let mut progress = Progress::at(start);
        for step in steps(path) {
            let from = progress.read_until;
            let next = match step {
                Step::Move(to) => {
                    self.finish_contour(progress, Ending::Open);
                    start = to;
                    progress = Progress::at(start);
                    continue;
                }
                Step::Close => {
                    self.read_segment(Segment::line(from, start), &mut progress);
                    self.finish_contour(progress, Ending::Closed);
                    progress = Progress::at(start);
                    continue;
                }
                Step::Line(to) => Segment::line(from, to),
                Step::Quadratic([control, to]) => Segment::curve(quadratic_as_cubic(from, control, to)),
                Step::Cubic([first, second, to]) => Segment::curve([from, first, second, to]),
            };
            self.read_segment(next, &mut progress);
        }
        self.finish_contour(progress, Ending::Open);
    }

    /// Drops a segment that stays near the end of the last one that was kept. The next that does not starts there.
    #[inline(always)]
    fn read_segment(&mut self, mut segment: Segment, progress: &mut Progress) {
        progress.has_segments = true;
        progress.read_until = segment.end();
        if segment.stays_within(self.smallest_detail, progress.kept_until) {
            progress.has_dropped_detail |= segment.end() != progress.kept_until;
            return;
        }
        if progress.has_dropped_detail {
            segment = segment.after_detail(progress.kept_until);
        }
        self.contour.push(segment);
        progress.kept_until = segment.end();
        progress.has_dropped_detail = false;
    }

    fn finish_contour(&mut self, progress: Progress, ending: Ending) {
        let mut contour = std::mem::take(&mut self.contour);
        if progress.read_until != progress.kept_until {
            let rest = Segment::line(progress.kept_until, progress.read_until);
            contour.push(if contour.is_empty() { rest } else { rest.after_detail(progress.kept_until) });
        }
        if !contour.is_empty() {
            self.add_contour(&contour, ending);
        } else if progress.has_segments {
            // A loop that is too small to follow is a disc. A contour of no length is only its caps.
            let cap = if progress.has_dropped_detail { LineCap::Round } else { self.style.line_cap };
            self.add_cap(progress.kept_until, Vec2::X, cap);
            self.add_cap(progress.kept_until, Vec2::NEG_X, cap);
        }
        contour.clear();
        self.contour = contour;
    }

    fn add_contour(&mut self, contour: &[Segment], ending: Ending) {
        let last = contour.len() - 1;
        let is_closed = ending == Ending::Closed;
        for (position, segment) in contour.iter().enumerate() {
            if segment.touches(self.view) {
                self.add_segment(segment, [is_closed || position > 0, is_closed || position < last]);
            }
            if position > 0 {
                self.add_join(&contour[position - 1], segment);
            }
        }
        if is_closed {
            self.add_join(&contour[last], &contour[0]);
        } else {
            self.add_cap(contour[0].start(), -contour[0].start_direction(), self.style.line_cap);
            self.add_cap(contour[last].end(), contour[last].end_direction(), self.style.line_cap);
        }
    }

    /// `is_joined` says, for the start and the end, whether another segment meets it there.
    fn add_segment(&mut self, segment: &Segment, is_joined: [bool; 2]) {
        if !segment.is_curve {
            self.pen.line(segment.start(), segment.end(), is_joined);
            return;
        }
        self.curve_outlines.extend(segment.outline(self.style.width, self.resolution_scale));
        if is_joined[0] {
            self.pen.bridge(segment.start(), segment.start_direction());
        }
        if is_joined[1] {
            self.pen.bridge(segment.end(), segment.end_direction());
        }
    }

    fn add_join(&mut self, before: &Segment, after: &Segment) {
        if !self.view.contains(after.start()) {
            return;
        }
        // Where detail was dropped, the path turned by many small steps, and those sweep out an arc.
        let is_smoothed = before.follows_detail || after.follows_detail;
        let join = if is_smoothed { LineJoin::Round } else { self.style.line_join };
        self.pen.join(after.start(), before.end_direction(), after.start_direction(), join);
    }

    fn add_cap(&mut self, end: Vec2, outward: Vec2, cap: LineCap) {
        if self.view.contains(end) {
            self.pen.cap(end, outward, cap);
        }
    }
}
