//! What a text field asks of the platform: an input method, and the clipboard.

use glam::Vec2;
use spritekiln_core::Rect;

use super::Frame;

impl Frame {
    /// Turns on the input method or the soft keyboard, and puts the candidate window beside `caret`, which is seen
    /// through the present camera. Call it in each frame in which a text field has the focus: a frame that does not
    /// turns them off, so that they leave a game's keys alone.
    pub fn accept_text(&mut self, caret: Rect) {
        let camera = self.views.current_mut().camera;
        let corners =
            [caret.min, Vec2::new(caret.max.x, caret.min.y), caret.max, Vec2::new(caret.min.x, caret.max.y)];
        let surface_size = camera.surface_size().as_vec2();
        // `max` drops a NaN, so the platform always gets a place in the window.
        let pixels =
            corners.map(|corner| camera.world_to_pixel(corner).map(|at| at.max(0.0)).min(surface_size));
        let min = pixels.into_iter().fold(surface_size, Vec2::min);
        let max = pixels.into_iter().fold(Vec2::ZERO, Vec2::max);
        self.requests.caret = Some(Rect::new(min, max - min));
    }

    /// Makes the input method drop what it is composing, as a text field should when its caret is moved by a click.
    pub fn cancel_composition(&mut self) {
        self.requests.cancels_composition = true;
    }

    /// Puts text on the clipboard. Text comes back from there as an [`Event::Paste`](crate::Event::Paste), since a
    /// browser gives it in no other way. Other programs see it on the web, and on a desktop with the `clipboard` feature.
    pub fn copy_text(&mut self, text: impl Into<String>) {
        self.clipboard.set_text(text.into());
    }
}
