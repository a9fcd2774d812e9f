//! Cuts the contours of a stroke into runs that lyon can mitre throughout, with corners between them.

use std::ops::Range;

use glam::Vec2;
use tiny_skia_path::LineCap;

use super::corner::{Corner, MARGIN, Pen};

/// Points that are nearer than this many pixels count as one.
pub(super) const MIN_STEP: f32 = 1.0 / 64.0;

#[derive(Clone, Copy)]
pub(super) struct RunPoint {
    pub position: Vec2,
    /// The x of the coordinates of its vertices. It falls below 0 to fade out a square end.
    pub fade: f32,
}

#[derive(Default)]
pub(super) struct Runs {
    pub points: Vec<RunPoint>,
    /// For each run, the position in `points` that follows its last point.
    ends: Vec<usize>,
    pub corners: Vec<Corner>,
}

impl Runs {
    pub fn clear(&mut self) {
        self.points.clear();
        self.ends.clear();
        self.corners.clear();
    }

    /// Where each run is among the points.
    pub fn ranges(&self) -> impl Iterator<Item = Range<usize>> {
        std::iter::once(&0).chain(&self.ends).zip(&self.ends).map(|(start, end)| *start..*end)
    }

    /// Adds a contour, in which no two neighbours are nearer than [`MIN_STEP`]. It may have a single point.
    pub fn add_open(&mut self, contour: &[Vec2], pen: &Pen) {
        let (first, last) = (contour[0], contour[contour.len() - 1]);
        if contour.len() == 1 && pen.cap == LineCap::Butt {
            return;
        }
        let from_first = contour.get(1).map_or(Vec2::ZERO, |second| second - first);
        let to_last = last - contour[contour.len().saturating_sub(2)];
        let start = self.cap(first, -from_first.normalize_or(Vec2::X), from_first.length(), pen);
        let end = self.cap(last, to_last.normalize_or(Vec2::X), to_last.length(), pen);
        self.points.extend(start.into_iter().rev().flatten());
        self.add_bends(contour, pen);
        self.points.extend(end.into_iter().flatten());
        self.ends.push(self.points.len());
    }

    /// The same for a closed contour of two points or more. It is opened in the middle of its last segment.
    pub fn add_closed(&mut self, contour: &mut Vec<Vec2>, pen: &Pen) {
        let seam = contour[0].midpoint(contour[contour.len() - 1]);
        contour.insert(0, seam);
        contour.push(seam);
        self.push(seam);
        self.add_bends(contour, pen);
        self.push(seam);
        self.ends.push(self.points.len());
    }

    #[inline]
    fn push(&mut self, position: Vec2) {
        self.points.push(RunPoint { position, fade: 0.0 });
    }

    /// The points that take the place of a contour's end, from the inner to the outer. `length` is of its segment.
    fn cap(&mut self, end: Vec2, outward: Vec2, length: f32, pen: &Pen) -> [Option<RunPoint>; 2] {
        let extension = match pen.cap {
            LineCap::Round => {
                self.corners.push(Corner::round_cap(end, outward));
                return [Some(RunPoint { position: end, fade: 0.0 }), None];
            }
            LineCap::Square => pen.half_width,
            LineCap::Butt => 0.0,
        };
        // The other end of the segment may need as much of it.
        let inset = MARGIN.min(extension + length * 0.45);
        let inner = RunPoint { position: end + outward * (extension - inset), fade: 0.0 };
        let outer =
            RunPoint { position: end + outward * (extension + MARGIN), fade: -(inset + MARGIN) / inset };
        [Some(inner), Some(outer)]
    }

    /// Adds the points between a contour's ends.
    fn add_bends(&mut self, contour: &[Vec2], pen: &Pen) {
        let min_squared_cosine = pen.min_whole_cosine().powi(2);
        let squared_reach = pen.reach().powi(2);
        let takes_square_corners = min_squared_cosine <= 0.5;
        for &[previous, point, next] in contour.array_windows() {
            self.push(point);
            let [step_in, step_out] = [point - previous, next - point];
            let [squared_in, squared_out] = [step_in.length_squared(), step_out.length_squared()];
            // The inner side of a mitre must end within half of each segment, since that has another end too.
            let squared_room = squared_in.min(squared_out) / 4.0;
            // Most bends are under a quarter turn, which takes no root to tell.
            if takes_square_corners && step_in.dot(step_out) >= 0.0 && squared_reach <= squared_room {
                continue;
            }
            // These two are of half the turn.
            let squared_cosine = (1.0 + step_in.dot(step_out) / (squared_in * squared_out).sqrt()) / 2.0;
            let squared_sine = 1.0 - squared_cosine;
            let has_room = squared_reach * squared_sine <= squared_room * squared_cosine;
            if !has_room || squared_cosine < min_squared_cosine {
                self.ends.push(self.points.len());
                let [arriving, leaving] = [step_in, step_out].map(Vec2::normalize_or_zero);
                self.corners.push(Corner { point, arriving, leaving, join: pen.join });
                self.push(point);
            }
        }
    }
}
