//! Text on a path, which is one of its layer's masks.

use kurbo::{Affine, ParamCurve, ParamCurveArclen, PathSeg};
use serde_json::Value;

use crate::animation::{FrameResult, StepCounter};
use crate::lottie::contour::{Contour, arc_length_accuracy, direction_at};
use crate::lottie::property::Property;
use crate::lottie::reader::Reader;
use crate::lottie::values::{integer, is_set};

/// The steps that measuring one segment counts as.
const STEPS_PER_SEGMENT: u64 = 4;

pub(super) struct TextPath {
    path: Property,
    /// Old files say beside the path, and not in it, that it is closed.
    is_closed: bool,
    first_margin: Property,
    last_margin: Property,
    is_reversed: Property,
    is_perpendicular: Property,
    is_forced: Property,
}

/// A text's path at one time.
pub(super) struct Baseline {
    /// Each with the distance along the path at which it ends.
    segments: Vec<(PathSeg, f64)>,
    is_closed: bool,
    /// Whether letters turn with the path.
    is_perpendicular: bool,
    /// The distance along the path at which the room for text starts.
    pub start: f64,
    pub width: f64,
    /// Whether letters are spread over all that room.
    pub is_forced: bool,
}

impl TextPath {
    pub fn read(json: &Value, layer: &Value, reader: &mut Reader<'_>) -> Option<Self> {
        let index = usize::try_from(integer(&json["m"])?).ok()?;
        let Some(mask) = layer["masksProperties"].get(index) else {
            reader.warn("the mask that its text follows is not there");
            return None;
        };
        Some(Self {
            path: reader.property(&mask["pt"]),
            is_closed: is_set(&mask["cl"]),
            first_margin: reader.property(&json["f"]),
            last_margin: reader.property(&json["l"]),
            is_reversed: reader.property(&json["r"]),
            is_perpendicular: reader.property(&json["p"]),
            is_forced: reader.property(&json["a"]),
        })
    }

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
