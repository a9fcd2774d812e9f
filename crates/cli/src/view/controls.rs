//! The keys and the mouse that every view has.

use spritekiln::prelude::*;

use super::WINDOW_SIZE;

/// One notch of the wheel, or one press of + or -, zooms by this factor.
const ZOOM_PER_NOTCH: f32 = 1.25;
/// The user can zoom out by this factor from the overview.
const MAX_ZOOM_OUT: f32 = 4.0;
/// The user can zoom in by this factor from the overview.
const MAX_ZOOM_IN: f32 = 1000.0;

/// What the user has chosen with the keys and the mouse.
#[derive(Default)]
pub struct Controls {
    /// Until the user pans or zooms there is none, and the window shows an overview.
    viewpoint: Option<Viewpoint>,
    /// The point of the world that a drag holds under the pointer.
    grabbed: Option<Vec2>,
    pub hides_markers: bool,
    pub is_paused: bool,
    shows_statistics: bool,
}

#[derive(Clone, Copy)]
struct Viewpoint {
    zoom: f32,
    center: Vec2,
}

impl Viewpoint {
    fn camera(self, screen: Camera) -> Camera {
        screen.zoomed(self.zoom).looking_at(self.center)
    }

    /// Changes the zoom, and keeps one point of the world where it is on the screen.
    fn zoomed_about(self, zoom: f32, anchor: Vec2) -> Self {
        Self { zoom, center: anchor + (self.center - anchor) * self.zoom / zoom }
    }
}

impl Controls {
    /// Reads the input and sets the frame's camera, which starts on all of `bounds` if `min_zoom` allows it.
    pub fn update(&mut self, frame: &mut Frame, bounds: Rect, min_zoom: f32) -> Camera {
        let fitting_zoom = (WINDOW_SIZE / bounds.size()).min_element();
        let overview = Viewpoint { zoom: fitting_zoom.max(min_zoom), center: bounds.center() };
        self.pan_and_zoom(frame, overview, min_zoom);
        if frame.input().key_pressed(Key::KeyM) {
            self.hides_markers = !self.hides_markers;
        }
        if frame.input().key_pressed(Key::Space) {
            self.is_paused = !self.is_paused;
        }
        if frame.input().key_pressed(Key::Tab) {
            self.shows_statistics = !self.shows_statistics;
        }
        if frame.input().key_pressed(Key::Escape) {
            frame.exit();
        }
        let camera = self.viewpoint.unwrap_or(overview).camera(frame.screen());
        frame.set_camera(camera);
        camera
    }

    /// Draws the counters and the atlas's pages over all else, if the user has asked for them.
    pub fn draw_statistics(&self, frame: &mut Frame) {
        if self.shows_statistics {
            frame.draw_statistics();
        }
    }

    /// The seconds that animations advance by in this frame.
    pub fn delta(&self, frame: &Frame) -> f32 {
        if self.is_paused { 0.0 } else { frame.delta() }
    }

    fn pan_and_zoom(&mut self, frame: &Frame, overview: Viewpoint, min_zoom: f32) {
        let input = frame.input();
        let current = self.viewpoint.unwrap_or(overview);
        let pointer = input.pointer_in(&current.camera(frame.screen()));
        if !input.button_down(Button::Left) {
            self.grabbed = None;
        } else if self.grabbed.is_none() {
            self.grabbed = pointer;
        }
        let notches = zoom_notches(input);
        if input.key_pressed(Key::Digit0) {
            self.viewpoint = None;
        } else if notches != 0.0 {
            let wanted = current.zoom * ZOOM_PER_NOTCH.powf(notches);
            let zoom =
                wanted.max(min_zoom).max(overview.zoom / MAX_ZOOM_OUT).min(overview.zoom * MAX_ZOOM_IN);
            self.viewpoint = Some(current.zoomed_about(zoom, pointer.unwrap_or(current.center)));
        } else if let Some(grabbed) = self.grabbed
            && let Some(pointer) = pointer
        {
            self.viewpoint = Some(Viewpoint { center: current.center + grabbed - pointer, ..current });
        }
    }
}

fn zoom_notches(input: &Input) -> f32 {
    let mut notches = input.wheel().y;
    if input.key_pressed(Key::Equal) {
        notches += 1.0;
    }
    if input.key_pressed(Key::Minus) {
        notches -= 1.0;
    }
    notches
}
