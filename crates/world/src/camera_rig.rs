//! A camera that follows a target.

use glam::Vec2;
use spritekiln_core::{Camera, Rect};

/// Moves a [`Camera`] after a target: smoothly, with a dead zone, and within the world's bounds.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_world::CameraRig;
/// # let (screen, hero, seconds) = (Camera::fit([800.0, 600.0], [800, 600]), [90.0, 900.0], 10.0);
/// let mut rig = CameraRig::new([0.0, 0.0]).smoothed(0.2).within(Rect::new([0.0, 0.0], [4000.0, 2000.0]));
///
/// // Each frame:
/// let camera = rig.follow(hero, seconds, &screen);
/// assert_eq!(camera.center().to_array(), [400.0, 900.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[must_use]
pub struct CameraRig {
    /// The point of the world in the middle of the view.
    pub position: Vec2,
    /// The zoom. A factor above 1 magnifies.
    pub zoom: f32,
    /// The rotation of the camera, clockwise, in radians.
    pub rotation: f32,
    /// The size of the box around the middle that the target moves in freely, in the world's units.
    pub dead_zone: Vec2,
    /// The seconds in which the rig closes 63% of the gap to its target. At 0 it keeps up exactly.
    pub smoothing: f32,
    /// The area that the view stays inside. Along an axis where the area is smaller than the view, it is centred.
    pub bounds: Option<Rect>,
}

impl CameraRig {
    /// A rig that keeps up exactly, anywhere.
    pub fn new(position: impl Into<Vec2>) -> Self {
        Self {
            position: position.into(),
            zoom: 1.0,
            rotation: 0.0,
            dead_zone: Vec2::ZERO,
            smoothing: 0.0,
            bounds: None,
        }
    }

    /// Sets the smoothing.
    pub fn smoothed(mut self, seconds: f32) -> Self {
        self.smoothing = seconds;
        self
    }

    /// Sets the dead zone.
    pub fn with_dead_zone(mut self, size: impl Into<Vec2>) -> Self {
        self.dead_zone = size.into();
        self
    }

    /// Sets the bounds.
    pub fn within(mut self, bounds: Rect) -> Self {
        self.bounds = Some(bounds);
        self
    }

    /// Moves towards a target, at the same pace at any frame rate, and gives the new [`camera`](Self::camera).
    /// A target or a time that is not finite moves nothing.
    pub fn follow(&mut self, target: impl Into<Vec2>, seconds: f32, screen: &Camera) -> Camera {
        let gap = target.into() - self.position;
        let half_dead_zone = self.dead_zone.abs() / 2.0;
        let gap_past_dead_zone = gap - gap.max(-half_dead_zone).min(half_dead_zone);
        // The gap decays exponentially, which gives the same path at any frame rate.
        let fraction = if self.smoothing > 0.0 { -(-seconds / self.smoothing).exp_m1() } else { 1.0 };
        let moved = self.position + gap_past_dead_zone * fraction;
        if moved.is_finite() && seconds >= 0.0 {
            self.position = moved;
        }
        self.position = self.clamped_position(screen);
        self.camera(screen)
    }

    /// What the rig sees in the viewport of `screen`, whose scale and snapping it keeps.
    pub fn camera(&self, screen: &Camera) -> Camera {
        screen.zoomed(self.zoom).rotated(self.rotation).looking_at(self.clamped_position(screen))
    }

    /// The nearest position at which the view stays within the bounds.
    fn clamped_position(&self, screen: &Camera) -> Vec2 {
        let Some(bounds) = self.bounds else { return self.position };
        let view = screen.zoomed(self.zoom).rotated(self.rotation).looking_at(Vec2::ZERO).visible_area();
        let allowed = bounds.expanded(view.size() / -2.0);
        let view_fits = allowed.min.cmple(allowed.max);
        let clamped = self.position.max(allowed.min).min(allowed.max);
        Vec2::select(view_fits, clamped, bounds.center())
    }
}
