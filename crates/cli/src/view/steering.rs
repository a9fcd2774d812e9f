//! The keys and the mouse that every view has.

use spritekiln::prelude::*;

use super::WINDOW;

#[derive(Default)]
pub struct Steering {
    /// The zoom and the centre, once the user has chosen them.
    chosen: Option<(f32, Vec2)>,
    grabbed: Option<Vec2>,
    pub hides_markers: bool,
    pub is_paused: bool,
}

impl Steering {
    /// Sets the frame's camera, which starts on all of `bounds` if `least_zoom` allows it.
    pub fn steer(&mut self, frame: &mut Frame, bounds: Rect, least_zoom: f32) -> Camera {
        let whole = ((WINDOW / bounds.size()).min_element().max(least_zoom), bounds.center());
        let (screen, input) = (frame.screen(), frame.input());
        let camera = |(zoom, center): (f32, Vec2)| screen.zoomed(zoom).looking_at(center);
        let (zoom, center) = self.chosen.unwrap_or(whole);
        let pointer = input.pointer_in(&camera((zoom, center)));
        let notches = input.wheel().y + f32::from(input.key_pressed(Key::Equal))
            - f32::from(input.key_pressed(Key::Minus));
        self.grabbed = self.grabbed.or(pointer).filter(|_| input.button_down(Button::Left));
        if input.key_pressed(Key::Digit0) {
            self.chosen = None;
        } else if notches != 0.0 {
            let closer =
                (zoom * 1.25f32.powf(notches)).max(least_zoom).max(whole.0 / 4.0).min(whole.0 * 200.0);
            let fixed = pointer.unwrap_or(center);
            self.chosen = Some((closer, fixed + (center - fixed) * zoom / closer));
        } else if let Some((grabbed, pointer)) = self.grabbed.zip(pointer) {
            self.chosen = Some((zoom, center + grabbed - pointer));
        }
        self.hides_markers ^= input.key_pressed(Key::KeyM);
        self.is_paused ^= input.key_pressed(Key::Space);
        if input.key_pressed(Key::Escape) {
            frame.exit();
        }
        let camera = camera(self.chosen.unwrap_or(whole));
        frame.set_camera(camera);
        camera
    }
}
