//! The transforms of layers, groups and repeaters.

use glam::Affine2;
use kurbo::{Affine, Vec2};
use serde_json::Value;

use super::property::{Property, Reader, is_set};

/// How far apart in time two positions are taken, to find the heading.
const MOMENT: f64 = 0.01;

#[derive(Default)]
pub(super) struct Transform {
    anchor: Property,
    position: Property,
    split_position: Option<[Property; 2]>,
    scale: Property,
    rotation: Property,
    skew: Property,
    skew_axis: Property,
    pub opacity: Property,
    follows_path: bool,
}

impl Transform {
    pub fn read(source: &Value, reader: &mut Reader<'_>) -> Self {
        if ["rx", "ry", "or"].iter().any(|key| reader.property(&source[key]).ever(|angle| angle != 0.0)) {
            reader.warn("turns in 3D are left out");
        }
        let (position, rotation) = (&source["p"], if source["r"].is_null() { "rz" } else { "r" });
        Self {
            anchor: reader.property(&source["a"]),
            position: reader.property(position),
            split_position: is_set(&position["s"])
                .then(|| ["x", "y"].map(|axis| reader.property(&position[axis]))),
            scale: reader.property(&source["s"]),
            rotation: reader.property(&source[rotation]),
            skew: reader.property(&source["sk"]),
            skew_axis: reader.property(&source["sa"]),
            opacity: reader.property(&source["o"]),
            follows_path: false,
        }
    }

    /// Turns it to face the way that it moves.
    pub fn following_path(self, follows_path: bool) -> Self {
        Self { follows_path, ..self }
    }

    fn position(&self, time: f64) -> Vec2 {
        match &self.split_position {
            Some([x, y]) => Vec2::new(x.number(time, 0.0), y.number(time, 0.0)),
            None => self.position.vector(time, 0.0),
        }
    }

    /// At rest before or after its path, a layer keeps the heading of the nearer end.
    fn heading(&self, time: f64) -> f64 {
        let moving = self.split_position.as_ref().map_or(&self.position, |[x, _]| x).nearest_change(time);
        (self.position(moving + MOMENT) - self.position(moving - MOMENT)).atan2()
    }

    pub fn at(&self, time: f64) -> Affine {
        let [rotation, skew, axis] =
            [&self.rotation, &self.skew, &self.skew_axis].map(|angle| angle.number(time, 0.0).to_radians());
        let (scale, heading) = (
            self.scale.vector(time, 100.0) / 100.0,
            if self.follows_path { self.heading(time) } else { 0.0 },
        );
        Affine::translate(self.position(time))
            * Affine::rotate(rotation + heading - axis)
            * Affine::skew(-skew.clamp(-1.5, 1.5).tan(), 0.0)
            * Affine::rotate(axis)
            * Affine::scale_non_uniform(scale.x, scale.y)
            * Affine::translate(-self.anchor.vector(time, 0.0))
    }

    /// For a repeater: each part of it applied this many times, around the anchor.
    pub fn repeated(&self, time: f64, times: f64) -> Affine {
        let (anchor, scale) = (self.anchor.vector(time, 0.0), self.scale.vector(time, 100.0) / 100.0);
        let power = |factor: f64| factor.abs().powf(times).min(1e6) * factor.signum().powi(times as i32);
        Affine::translate(self.position(time) * times + anchor)
            * Affine::rotate(self.rotation.number(time, 0.0).to_radians() * times)
            * Affine::scale_non_uniform(power(scale.x), power(scale.y))
            * Affine::translate(-anchor)
    }
}

pub(super) fn narrowed(transform: Affine) -> Affine2 {
    Affine2::from_cols_array(&transform.as_coeffs().map(|value| value as f32))
}
