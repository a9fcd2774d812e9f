//! The transforms of layers, groups and repeaters.

use glam::{Affine2, DMat3, EulerRot};
use kurbo::{Affine, Vec2};
use spritekiln_animate::internal::LocalTransform;

use crate::lottie::{PERCENT, Property};

/// Auto-orient compares the positions this many frames before and after a time.
const HEADING_INTERVAL: f64 = 0.01;
/// The greatest skew in radians. It stops short of a right angle, where the tangent is infinite.
const MAX_SKEW: f64 = 1.5;
/// A repeater's scale grows exponentially with its copies, so it is capped to stay finite.
const MAX_REPEATED_SCALE: f64 = 1e6;

#[derive(Default)]
pub struct Transform {
    pub anchor: Property,
    pub position: Property,
    /// A split position takes the place of `position`.
    pub split_position: Option<SplitPosition>,
    pub scale: Property,
    pub rotation: Property,
    pub skew: Property,
    pub skew_axis: Property,
    pub tilt: Option<Box<Tilt>>,
    pub opacity: Property,
    /// Whether a layer turns to face the way that it moves.
    pub auto_orient: bool,
}

pub struct SplitPosition {
    pub x: Property,
    pub y: Property,
}

/// The turns of a 3D layer. They are drawn with no perspective, as web players do.
pub struct Tilt {
    pub x_rotation: Property,
    pub y_rotation: Property,
    /// The angles around x, y and z.
    pub orientation: Property,
}

impl Tilt {
    pub fn properties(&self) -> [&Property; 3] {
        [&self.x_rotation, &self.y_rotation, &self.orientation]
    }

    /// The turned plane of the layer, as it is seen from the front.
    fn at(&self, time: f64) -> Affine {
        let angles = self.orientation.first_numbers(time, 3);
        let [x, y, z] = [0, 1, 2].map(|axis| angles.get(axis).map_or(0.0, |angle| angle.to_radians()));
        let matrix = DMat3::from_euler(EulerRot::XYZ, x, y, z)
            * DMat3::from_rotation_x(self.x_rotation.radians(time))
            * DMat3::from_rotation_y(self.y_rotation.radians(time));
        Affine::new([matrix.x_axis.x, matrix.x_axis.y, matrix.y_axis.x, matrix.y_axis.y, 0.0, 0.0])
    }
}

impl Transform {
    /// All its properties but the opacity.
    pub fn motion_properties(&self) -> Vec<&Property> {
        let mut properties = self.linear_properties();
        properties.push(&self.anchor);
        match &self.split_position {
            Some(split) => properties.extend([&split.x, &split.y]),
            None => properties.push(&self.position),
        }
        properties
    }

    /// Those of them that may turn, skew or scale it.
    pub fn turning_properties(&self) -> Vec<&Property> {
        if self.auto_orient { self.motion_properties() } else { self.linear_properties() }
    }

    fn linear_properties(&self) -> Vec<&Property> {
        let mut properties = vec![&self.scale, &self.rotation, &self.skew, &self.skew_axis];
        properties.extend(self.tilt.iter().flat_map(|tilt| tilt.properties()));
        properties
    }

    /// The same as [`at`](Self::at), in numbers that change smoothly. Its rotation counts whole turns.
    pub fn local_at(&self, time: f64) -> LocalTransform {
        let position = to_vec2(self.position(time));
        let anchor = to_vec2(self.anchor.vector(time, 0.0));
        if self.tilt.is_some() {
            return LocalTransform {
                position,
                anchor,
                ..LocalTransform::from_affine(to_affine2(self.at(time)))
            };
        }
        let heading = if self.auto_orient { self.heading(time) } else { 0.0 };
        let skew = self.skew.radians(time);
        let skewing = if skew == 0.0 {
            LocalTransform::IDENTITY
        } else {
            LocalTransform::from_affine(to_affine2(skewing(skew, self.skew_axis.radians(time))))
        };
        let scale = to_vec2(self.scale(time));
        LocalTransform {
            position,
            rotation: (self.rotation.radians(time) + heading) as f32 + skewing.rotation,
            shear: skewing.shear * scale.y,
            scale: skewing.scale * scale,
            anchor,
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
        let scale = self.scale(time);
        Affine::translate(self.position(time))
            * self.tilt.as_ref().map_or(Affine::IDENTITY, |tilt| tilt.at(time))
            * Affine::rotate(rotation + heading)
            * skewing(self.skew.radians(time), self.skew_axis.radians(time))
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

/// Skews by an angle, along an axis.
pub fn skewing(angle: f64, axis: f64) -> Affine {
    Affine::rotate(-axis) * Affine::skew(-angle.clamp(-MAX_SKEW, MAX_SKEW).tan(), 0.0) * Affine::rotate(axis)
}

/// The sign is raised apart from the size, since a negative number has no fractional power.
fn repeated_scale(factor: f64, count: f64) -> f64 {
    factor.abs().powf(count).min(MAX_REPEATED_SCALE) * factor.signum().powi(count as i32)
}

/// Converts to the single-precision transform that the scene uses.
pub fn to_affine2(transform: Affine) -> Affine2 {
    Affine2::from_cols_array(&transform.as_coeffs().map(|value| value as f32))
}

pub fn to_vec2(vector: Vec2) -> glam::Vec2 {
    glam::vec2(vector.x as f32, vector.y as f32)
}
