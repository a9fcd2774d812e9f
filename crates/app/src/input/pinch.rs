//! What the two oldest fingers do together.

use glam::Vec2;

use super::Input;

/// Fingers that are closer than this many physical pixels tell nothing of a zoom.
const LEAST_GAP: f32 = 1.0;

/// How two fingers have moved since the last frame, as [`Input::pinch`] gives it. Places are in the design area.
///
/// ```
/// # use spritekiln::prelude::*;
/// /// Keeps what the fingers hold under them.
/// fn follow(camera: Camera, input: &Input) -> Camera {
///     let Some(pinch) = input.pinch() else { return camera };
///     let held = input.point_in(pinch.center - pinch.pan, &camera);
///     let zoomed = camera.zoomed(pinch.zoom);
///     zoomed.looking_at(zoomed.center() + held - input.point_in(pinch.center, &zoomed))
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Pinch {
    /// The point halfway between them.
    pub center: Vec2,
    /// How far that point has moved.
    pub pan: Vec2,
    /// Their distance over what it was. It is above 1 as they spread.
    pub zoom: f32,
}

impl Pinch {
    /// Adds a move of one finger to the pinch so far. All the places are in physical pixels.
    pub(super) fn after_move(so_far: Option<Self>, other: Vec2, from: Vec2, to: Vec2) -> Self {
        let gap = |finger: Vec2| finger.distance(other).max(LEAST_GAP);
        Self {
            center: to.midpoint(other),
            pan: so_far.map_or(Vec2::ZERO, |pinch| pinch.pan) + (to - from) / 2.0,
            zoom: so_far.map_or(1.0, |pinch| pinch.zoom) * gap(to) / gap(from),
        }
    }
}

impl Input {
    /// How the two oldest fingers have moved since the last frame, if either has. A finger that goes down or is lifted
    /// makes no jump. The oldest still acts as the pointer.
    pub fn pinch(&self) -> Option<Pinch> {
        let pinch = self.pinch?;
        let center = self.camera.pixel_to_world(pinch.center);
        let pan = center - self.camera.pixel_to_world(pinch.center - pinch.pan);
        Some(Pinch { center, pan, zoom: pinch.zoom })
    }
}
