//! Strokes a path with lyon's stroker, a little wider than it is, with coordinates that say where its true sides are.

use std::iter::once;

use glam::Vec2;
use lyon_tessellation::math::Point;
use lyon_tessellation::path::PathEvent;
use lyon_tessellation::{
    GeometryBuilder, GeometryBuilderError, Side, StrokeGeometryBuilder, StrokeOptions, StrokeTessellator,
    StrokeVertex, VertexId, VertexSource,
};
use spritekiln_vector::internal::{Outline, StrokeStyle};
use tiny_skia_path::{Path, PathVerb};

use super::corner::Pen;
use super::overlap::OverlapCheck;
use super::runs::{MIN_STEP, RunPoint, Runs};
use super::{Output, PathView, TOLERANCE};
use crate::mesh::flatten::{Cubic, Flattener, quadratic_as_cubic};
use crate::mesh::polygon::Polygon;
use crate::mesh::steps::{Step, steps};

/// A thinner stroke, in pixels, would change no pixel by a level.
const MIN_WIDTH: f32 = 1.0 / 512.0;

#[derive(Default)]
pub(super) struct Stroker {
    lyon: StrokeTessellator,
    runs: Runs,
    overlap: OverlapCheck,
    /// The contour that is being read, and whether it has had a segment, which may have had no length.
    contour: Vec<Vec2>,
    has_segments: bool,
    /// Takes the points of each curve.
    curve: Polygon,
}

impl Stroker {
    /// Cuts a stroke into runs and corners, and returns its pen. The view's transform only scales evenly and moves.
    pub fn prepare(&mut self, outline: &Outline, style: &StrokeStyle, view: &PathView) -> Pen {
        let scale = view.transform.x_axis.x;
        let pen = Pen::new(style.pen(), scale);
        self.runs.clear();
        let centerline = style.centerline(outline.path(), outline.resolution_scale(TOLERANCE / scale));
        if let Some(centerline) = centerline.filter(|_| pen.half_width * 2.0 >= MIN_WIDTH) {
            let window = view.window.expanded([outline.reach() * scale; 2]);
            self.read(&centerline, &PathView { window, ..*view }, &pen);
        }
        pen
    }

    /// Whether the stroke that was prepared may paint a point twice.
    pub fn may_overlap(&mut self, pen: &Pen) -> bool {
        self.overlap.may_overlap(&self.runs, pen.reach())
    }

    /// Adds the triangles of the stroke that was prepared.
    pub fn add_to(&mut self, pen: &Pen, output: &mut Output<'_>) {
        self.add_runs(pen, output);
        for corner in &self.runs.corners {
            corner.add_to(pen, output);
        }
    }

    fn read(&mut self, path: &Path, view: &PathView, pen: &Pen) {
        let to_pixels = |point: Vec2| view.transform.transform_point2(point);
        if is_one_open_polyline(path) {
            self.contour.extend(path.points().iter().map(|point| to_pixels(Vec2::new(point.x, point.y))));
            self.contour.dedup_by(|point, last| last.distance_squared(*point) < MIN_STEP * MIN_STEP);
            self.has_segments = true;
            self.end_open_contour(pen);
            return;
        }
        for step in steps(path) {
            match step {
                Step::Move(to) => {
                    self.end_open_contour(pen);
                    self.contour.push(to_pixels(to));
                }
                Step::Line(to) => self.line_to(to_pixels(to)),
                Step::Quadratic(points) => {
                    let [control, to] = points.map(to_pixels);
                    self.curve_to(quadratic_as_cubic(self.last_point(), control, to), view);
                }
                Step::Cubic(points) => {
                    let [first, second, to] = points.map(to_pixels);
                    self.curve_to([self.last_point(), first, second, to], view);
                }
                Step::Close => self.end_closed_contour(pen),
            }
        }
        self.end_open_contour(pen);
    }

    #[inline]
    fn last_point(&self) -> Vec2 {
        self.contour.last().copied().unwrap_or_default()
    }

    #[inline]
    fn line_to(&mut self, to: Vec2) {
        self.has_segments = true;
        if self.last_point().distance_squared(to) >= MIN_STEP * MIN_STEP {
            self.contour.push(to);
        }
    }

    fn curve_to(&mut self, curve: Cubic, view: &PathView) {
        let mut points = std::mem::take(&mut self.curve);
        Flattener { polygon: &mut points, window: view.window, tolerance: TOLERANCE }.curve_to(curve);
        for point in points.drain_open() {
            self.line_to(point);
        }
        self.curve = points;
    }

    fn end_open_contour(&mut self, pen: &Pen) {
        if self.has_segments && !self.contour.is_empty() {
            self.runs.add_open(&self.contour, pen);
        }
        self.contour.clear();
        self.has_segments = false;
    }

    fn end_closed_contour(&mut self, pen: &Pen) {
        while self.contour.len() > 1 && self.last_point().distance(self.contour[0]) < 2.0 * MIN_STEP {
            self.contour.pop();
        }
        self.has_segments = self.contour.len() == 1;
        if self.contour.len() > 1 {
            self.runs.add_closed(&mut self.contour, pen);
        }
        self.end_open_contour(pen);
    }

    fn add_runs(&mut self, pen: &Pen, output: &mut Output<'_>) {
        // The runs were cut at each join that is past the mitre limit, so lyon is given none.
        let options = StrokeOptions::tolerance(MIN_STEP / 16.0)
            .with_line_width(2.0 * pen.reach())
            .with_miter_limit(f32::MAX);
        let across = pen.reach() / pen.half_width;
        for run in self.runs.ranges() {
            let run = &self.runs.points[run];
            if let [start, end] = run {
                add_segment([start, end], pen, output);
                continue;
            }
            let events = run
                .array_windows()
                .map(|[from, to]| PathEvent::Line { from: from.to_lyon(), to: to.to_lyon() });
            let [first, last] = [run[0], run[run.len() - 1]].map(|point| point.to_lyon());
            let events = once(PathEvent::Begin { at: first }).chain(events).chain(once(PathEvent::End {
                last,
                first,
                close: false,
            }));
            // Only an output can fail, and this one does not.
            _ = self.lyon.tessellate(events, &options, &mut Sides { output, points: run, across });
        }
    }
}

/// The commonest kind of path, whose points need no walk over its steps. It has two points or more.
fn is_one_open_polyline(path: &Path) -> bool {
    path.verbs().iter().filter(|verb| **verb == PathVerb::Line).count() + 1 == path.verbs().len()
}

impl RunPoint {
    #[inline]
    fn to_lyon(self) -> Point {
        self.position.to_array().into()
    }
}

/// Adds a run with no join. A jagged line has many, and lyon takes longer to start and end one than this does.
fn add_segment(ends: [&RunPoint; 2], pen: &Pen, output: &mut Output<'_>) {
    let to_side = (ends[1].position - ends[0].position).normalize_or_zero().perp() * pen.reach();
    let across = pen.reach() / pen.half_width;
    let first = output.next_index();
    for end in ends {
        output.add_vertex(end.position + to_side, Vec2::new(end.fade, across));
        output.add_vertex(end.position - to_side, Vec2::new(end.fade, -across));
    }
    output.add_triangle([first, first + 1, first + 2]);
    output.add_triangle([first + 2, first + 1, first + 3]);
}

/// Gives lyon's vertices their coordinates.
struct Sides<'a, 'b> {
    output: &'a mut Output<'b>,
    points: &'a [RunPoint],
    /// The y of the coordinates on one side.
    across: f32,
}

impl GeometryBuilder for Sides<'_, '_> {
    #[inline]
    fn add_triangle(&mut self, a: VertexId, b: VertexId, c: VertexId) {
        self.output.add_triangle([a.0, b.0, c.0]);
    }
}

impl StrokeGeometryBuilder for Sides<'_, '_> {
    #[inline]
    fn add_stroke_vertex(&mut self, vertex: StrokeVertex<'_, '_>) -> Result<VertexId, GeometryBuilderError> {
        // lyon numbers the points in the order that it was given them.
        let fade = match vertex.source() {
            VertexSource::Endpoint { id } => self.points.get(id.to_usize()).map_or(0.0, |point| point.fade),
            VertexSource::Edge { .. } => 0.0,
        };
        let across = if vertex.side() == Side::Positive { self.across } else { -self.across };
        Ok(VertexId(self.output.add_vertex(vertex.position().to_array().into(), Vec2::new(fade, across))))
    }
}
