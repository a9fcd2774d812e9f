//! The part of the map that shows between the panels.

use std::ops::RangeInclusive;

use spritekiln::prelude::*;

pub const ZOOMS: RangeInclusive<f32> = 0.25..=32.0;
const ZOOM_PER_NOTCH: f32 = 1.2;

pub struct View {
    pub center: Vec2,
    pub zoom: f32,
}

impl View {
    pub fn whole() -> Self {
        Self { center: Vec2::ZERO, zoom: 1.0 }
    }

    pub fn camera(&self, frame: &Frame) -> Camera {
        frame.screen().inset(frame.egui_free_area()).zoomed(self.zoom).looking_at(self.center)
    }

    /// The point under the pointer keeps its place on the screen.
    pub fn zoom_with_wheel(&mut self, frame: &Frame) {
        let notches = frame.input().wheel().y;
        if notches == 0.0 {
            return;
        }
        let fixed = frame.input().pointer_in(&self.camera(frame)).unwrap_or(self.center);
        let zoom = (self.zoom * ZOOM_PER_NOTCH.powf(notches)).clamp(*ZOOMS.start(), *ZOOMS.end());
        self.center = fixed + (self.center - fixed) * (self.zoom / zoom);
        self.zoom = zoom;
    }
}
