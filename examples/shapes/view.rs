//! The part of the island that shows, which the wheel changes.

use spritekiln::prelude::*;

use super::SIZE;

const MAX_ZOOM: f32 = 24.0;
const ZOOM_PER_NOTCH: f32 = 1.2;

pub struct View {
    center: Vec2,
    zoom: f32,
}

impl View {
    pub fn whole() -> Self {
        Self { center: SIZE / 2.0, zoom: 1.0 }
    }

    pub fn camera(&self, screen: Camera) -> Camera {
        screen.zoomed(self.zoom).looking_at(self.center)
    }

    pub fn steer(&mut self, frame: &Frame) {
        let input = frame.input();
        if input.key_pressed(Key::Space) {
            *self = Self::whole();
        }
        let notches = input.wheel().y;
        if notches != 0.0 {
            let pointer = input.pointer_in(&self.camera(frame.screen()));
            self.zoom_around(pointer.unwrap_or(self.center), ZOOM_PER_NOTCH.powf(notches));
        }
    }

    /// The point `fixed` keeps its place on the screen, as far as the view can stay on the map.
    fn zoom_around(&mut self, fixed: Vec2, factor: f32) {
        let zoom = (self.zoom * factor).clamp(1.0, MAX_ZOOM);
        let center = fixed + (self.center - fixed) * (self.zoom / zoom);
        let half_view = SIZE / (2.0 * zoom);
        self.center = center.clamp(half_view, SIZE - half_view);
        self.zoom = zoom;
    }
}
