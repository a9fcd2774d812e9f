//! The part of the map that is shown.

use spritekiln::prelude::*;

#[derive(Clone, Copy)]
pub struct View {
    /// The point of the map in the middle of the screen.
    pub center: Vec2,
    /// At 1, the whole map fits the design area.
    pub zoom: f32,
    /// A view at rest is snapped, so that each texel lies on a pixel. A moving one would jitter.
    pub is_at_rest: bool,
}

impl View {
    pub fn camera(self, screen: Camera) -> Camera {
        screen.zoomed(self.zoom).looking_at(self.center).snapped(self.is_at_rest)
    }
}
