//! Chooses each frame's view: the flight's, or the one that the wheel and the pointer steer.

use spritekiln::prelude::*;

use super::view::View;
use super::{art, flight};

const MIN_ZOOM: f32 = 0.5;
const MAX_ZOOM: f32 = 4000.0;
const ZOOM_PER_NOTCH: f32 = 1.25;

pub struct Pilot {
    /// The flight's own time, which stands still while the user steers.
    flight_seconds: f32,
    view_by_hand: Option<View>,
    /// How far the present drag had come in the last frame.
    last_drag: Vec2,
}

impl Pilot {
    pub fn new() -> Self {
        Self { flight_seconds: 0.0, view_by_hand: None, last_drag: Vec2::ZERO }
    }

    pub fn steer(&mut self, frame: &Frame) -> View {
        let input = frame.input();
        if input.key_pressed(Key::Space) {
            self.view_by_hand = None;
        }
        if self.view_by_hand.is_none() {
            self.flight_seconds = (self.flight_seconds + frame.delta()) % flight::seconds();
        }
        let mut view = self.view_by_hand.unwrap_or_else(|| flight::view_at(self.flight_seconds));

        let pull = self.follow_drag(input);
        let notches = input.wheel().y;
        if pull == Vec2::ZERO && notches == 0.0 {
            return view;
        }
        view.center -= pull / view.zoom;
        let pointer = input.pointer_in(&view.camera(frame.screen()));
        view = zoomed_around(view, pointer.unwrap_or(view.center), ZOOM_PER_NOTCH.powf(notches));
        view.center = view.center.clamp(art::PAGE.min, art::PAGE.max);
        self.view_by_hand = Some(View { is_at_rest: true, ..view });
        view
    }

    /// Returns how far the pointer has pulled the map in this frame, in design units.
    fn follow_drag(&mut self, input: &Input) -> Vec2 {
        if input.button_pressed(Button::Left) {
            self.last_drag = Vec2::ZERO;
        }
        let Some(drag) = input.drag() else { return Vec2::ZERO };
        let pull = drag - self.last_drag;
        self.last_drag = drag;
        pull
    }
}

/// The point `fixed` of the map keeps its place on the screen.
fn zoomed_around(view: View, fixed: Vec2, factor: f32) -> View {
    let zoom = (view.zoom * factor).clamp(MIN_ZOOM, MAX_ZOOM);
    let center = fixed + (view.center - fixed) * (view.zoom / zoom);
    View { center, zoom, is_at_rest: false }
}
