//! The transforms of layers, groups and repeaters.

use glam::Affine2;
use kurbo::{Affine, Vec2};
use serde_json::Value;
use spritekiln_animate::internal::LocalTransform;

use super::property::Property;
use super::reader::Reader;
use super::values::{PERCENT, is_set};

/// Auto-orient compares the positions this many frames before and after a time.
const HEADING_INTERVAL: f64 = 0.01;
/// The greatest skew in radians. It stops short of a right angle, where the tangent is infinite.
const MAX_SKEW: f64 = 1.5;
/// A repeater's scale grows exponentially with its copies, so it is capped to stay finite.
const MAX_REPEATED_SCALE: f64 = 1e6;

#[derive(Default)]
pub(super) struct Transform {
    anchor: Property,
    position: Property,
    /// A split position takes the place of `position`.
    split_position: Option<SplitPosition>,
    scale: Property,
    rotation: Property,
    skew: Property,
    skew_axis: Property,
    pub opacity: Property,
    /// Whether a layer turns to face the way that it moves.
    pub auto_orient: bool,
}

struct SplitPosition {
    x: Property,
    y: Property,
}

impl SplitPosition {
    fn read(position: &Value, reader: &mut Reader<'_>) -> Option<Self> {
        if !is_set(&position["s"]) {
            return None;
        }
        Some(Self { x: reader.property(&position["x"]), y: reader.property(&position["y"]) })
    }
}

impl Transform {
    pub fn read(json: &Value, reader: &mut Reader<'_>) -> Self {
        // These keys are the rotations around x and y, and the orientation.
        for key in ["rx", "ry", "or"] {
            let angles = reader.property(&json[key]);
            if angles.any_number(|angle| angle != 0.0) {
                reader.warn("turns in 3D are left out");
                break;
            }
        }
        let rotation_key = if json["r"].is_null() { "rz" } else { "r" };
        Self {
            anchor: reader.property(&json["a"]),
            position: reader.property(&json["p"]),
            split_position: SplitPosition::read(&json["p"], reader),
            scale: reader.property(&json["s"]),
            rotation: reader.property(&json[rotation_key]),
            skew: reader.property(&json["sk"]),
            skew_axis: reader.property(&json["sa"]),
            opacity: reader.property(&json["o"]),
            auto_orient: false,
        }
    }

    /// All its properties but the opacity.
    pub fn motion_properties(&self) -> Vec<&Property> {
        let mut properties = vec![&self.anchor, &self.scale, &self.rotation, &self.skew, &self.skew_axis];
        match &self.split_position {
            Some(split) => properties.extend([&split.x, &split.y]),
            None => properties.push(&self.position),
        }
        properties
    }

    /// The same as [`at`](Self::at), in numbers that change smoothly. Its rotation counts whole turns.
    pub fn local_at(&self, time: f64) -> LocalTransform {
        let heading = if self.auto_orient { self.heading(time) } else { 0.0 };
        let skew = self.skew.radians(time).clamp(-MAX_SKEW, MAX_SKEW);
        let skewing = if skew == 0.0 {
            LocalTransform::IDENTITY
        } else {
            let axis = self.skew_axis.radians(time);
            let matrix = Affine::rotate(-axis) * Affine::skew(-skew.tan(), 0.0) * Affine::rotate(axis);
            LocalTransform::from_affine(to_affine2(matrix))
        };
        let scale = to_vec2(self.scale(time));
        LocalTransform {
            position: to_vec2(self.position(time)),
            rotation: (self.rotation.radians(time) + heading) as f32 + skewing.rotation,
            shear: skewing.shear * scale.y,
            scale: skewing.scale * scale,
            anchor: to_vec2(self.anchor.vector(time, 0.0)),
        }
    }

    /// The same as [`repeated`](Self::repeated), in numbers that change smoothly.
    pub fn local_repeated(&self, time: f64, count: f64) -> LocalTransform {
        let anchor = self.anchor.vector(time, 0.0);
        let scale = self.scale(time);
        LocalTransform {
            position: to_vec2(self.position(time) * count + anchor),
            rotation: (self.rotation.radians(time) * count) as f32,
            shear: 0.0,
            scale: to_vec2(Vec2::new(repeated_scale(scale.x, count), repeated_scale(scale.y, count))),
            anchor: to_vec2(anchor),
        }
    }

    pub fn at(&self, time: f64) -> Affine {
        let rotation = self.rotation.radians(time);
        let heading = if self.auto_orient { self.heading(time) } else { 0.0 };
        let skew = self.skew.radians(time).clamp(-MAX_SKEW, MAX_SKEW);
        let skew_axis = self.skew_axis.radians(time);
        let scale = self.scale(time);
        Affine::translate(self.position(time))
            * Affine::rotate(rotation + heading - skew_axis)
            * Affine::skew(-skew.tan(), 0.0)
            * Affine::rotate(skew_axis)
            * Affine::scale_non_uniform(scale.x, scale.y)
            * Affine::translate(-self.anchor.vector(time, 0.0))
    }

    /// The transform of a repeater's copy: the position, the rotation and the scale are each applied `count`
    /// times, around the anchor.
    pub fn repeated(&self, time: f64, count: f64) -> Affine {
        let anchor = self.anchor.vector(time, 0.0);
        let scale = self.scale(time);
        Affine::translate(self.position(time) * count + anchor)
            * Affine::rotate(self.rotation.radians(time) * count)
            * Affine::scale_non_uniform(repeated_scale(scale.x, count), repeated_scale(scale.y, count))
            * Affine::translate(-anchor)
    }

    fn position(&self, time: f64) -> Vec2 {
        match &self.split_position {
            Some(split) => Vec2::new(split.x.scalar(time, 0.0), split.y.scalar(time, 0.0)),
            None => self.position.vector(time, 0.0),
        }
    }

    fn scale(&self, time: f64) -> Vec2 {
        self.scale.vector(time, PERCENT) / PERCENT
    }

    /// The direction of motion. At rest before or after its path, a layer keeps the heading of the nearer
    /// end.
    fn heading(&self, time: f64) -> f64 {
        let time = match &self.split_position {
            Some(split) => split.x.clamp_time(time),
            None => self.position.clamp_time(time),
        };
        let motion = self.position(time + HEADING_INTERVAL) - self.position(time - HEADING_INTERVAL);
        motion.atan2()
    }
}

/// The sign is raised apart from the size, since a negative number has no fractional power.
fn repeated_scale(factor: f64, count: f64) -> f64 {
    factor.abs().powf(count).min(MAX_REPEATED_SCALE) * factor.signum().powi(count as i32)
}

/// Converts to the single-precision transform that the scene uses.
pub(super) fn to_affine2(transform: Affine) -> Affine2 {
    Affine2::from_cols_array(&transform.as_coeffs().map(|value| value as f32))
}

pub(super) fn to_vec2(vector: Vec2) -> glam::Vec2 {
    glam::vec2(vector.x as f32, vector.y as f32)
}
