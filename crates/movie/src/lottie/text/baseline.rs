//! Text on a path, which is one of its layer's masks.

use kurbo::{Affine, ParamCurve, ParamCurveArclen, PathSeg};

use crate::lottie::{Contour, Property, arc_length_accuracy, direction_at};
use crate::{FrameResult, StepCounter};

/// The steps that measuring one segment counts as.
const STEPS_PER_SEGMENT: u64 = 4;

pub struct TextPath {
    pub path: Property,
    /// Old files say beside the path, and not in it, that it is closed.
    pub is_closed: bool,
    pub first_margin: Property,
    pub last_margin: Property,
    pub is_reversed: Property,
    pub is_perpendicular: Property,
    pub is_forced: Property,
}

/// A text's path at one time.
pub struct Baseline {
    /// Each with the distance along the path at which it ends.
    pub segments: Vec<(PathSeg, f64)>,
    pub is_closed: bool,
    /// Whether letters turn with the path.
    pub is_perpendicular: bool,
    /// The distance along the path at which the room for text starts.
    pub start: f64,
    pub width: f64,
    /// Whether letters are spread over all that room.
    pub is_forced: bool,
}

impl TextPath {
    pub fn properties(&self) -> [&Property; 6] {
        [
            &self.path,
            &self.first_margin,
            &self.last_margin,
            &self.is_reversed,
            &self.is_perpendicular,
            &self.is_forced,
        ]
    }

    /// Returns `None` if the path has no length.
    pub fn at(&self, time: f64, steps: &mut StepCounter) -> FrameResult<Option<Baseline>> {
        steps.spend(self.path.max_vertices() * STEPS_PER_SEGMENT)?;
        let mut contour = Contour::from_numbers(&self.path.numbers(time), self.is_closed);
        if self.is_reversed.scalar(time, 0.0) != 0.0 {
            contour = contour.reversed();
        }
        let mut segments = Vec::new();
        let mut length = 0.0;
        for segment in contour.segments {
            let own_length = segment.arclen(arc_length_accuracy(segment));
            if own_length > 0.0 {
                length += own_length;
                segments.push((segment, length));
            }
        }
        let start = self.first_margin.scalar(time, 0.0);
        Ok((length > 0.0).then(|| Baseline {
            segments,
            is_closed: contour.is_closed,
            is_perpendicular: self.is_perpendicular.scalar(time, 1.0) != 0.0,
            start,
            width: length + self.last_margin.scalar(time, 0.0) - start,
            is_forced: self.is_forced.scalar(time, 0.0) != 0.0,
        }))
    }
}

impl Baseline {
    /// The coordinates of a letter at a distance along the path. An open path goes straight on past its ends.
    pub fn frame_at(&self, distance: f64) -> Affine {
        let last = self.segments.len() - 1;
        let length = self.segments[last].1;
        let distance = if self.is_closed { distance.rem_euclid(length) } else { distance };
        let on_path = distance.clamp(0.0, length);
        let index = self.segments.partition_point(|(_, end)| *end < on_path).min(last);
        let start = index.checked_sub(1).map_or(0.0, |before| self.segments[before].1);

        let segment = self.segments[index].0;
        let t = segment.inv_arclen(on_path - start, arc_length_accuracy(segment));
        let angle = direction_at(segment, t).atan2();
        let point = segment.eval(t) + kurbo::Vec2::from_angle(angle) * (distance - on_path);
        Affine::translate(point.to_vec2()) * Affine::rotate(if self.is_perpendicular { angle } else { 0.0 })
    }
}
