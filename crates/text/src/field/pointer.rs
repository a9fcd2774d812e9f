//! What clicks and drags do to a field.

use glam::Vec2;

use super::TextField;
use super::navigation::Granularity;

/// Clicks count as a double or a triple one if each is within this time of the last.
const MULTIPLE_CLICK_SECONDS: f32 = 0.5;
/// They must also be within this share of the text's size of each other.
const MULTIPLE_CLICK_DISTANCE: f32 = 0.4;

#[derive(Clone, Debug, Default)]
pub(super) struct Pointer {
    last_press: Option<Press>,
    is_dragging: bool,
}

#[derive(Clone, Copy, Debug)]
struct Press {
    point: Vec2,
    granularity: Granularity,
    seconds_ago: f32,
}

impl Pointer {
    pub fn advance(&mut self, seconds: f32) {
        if let Some(press) = &mut self.last_press {
            press.seconds_ago += seconds;
        }
    }

    /// Notes a press, and returns how much it selects.
    fn press(&mut self, point: Vec2, max_distance: f32) -> Granularity {
        let is_near = |last: &Press| {
            last.seconds_ago <= MULTIPLE_CLICK_SECONDS && last.point.distance(point) <= max_distance
        };
        let granularity = match self.last_press.filter(is_near).map(|last| last.granularity) {
            None => Granularity::Cluster,
            Some(Granularity::Cluster) => Granularity::Word,
            Some(Granularity::Word | Granularity::Paragraph) => Granularity::Paragraph,
        };
        self.last_press = Some(Press { point, granularity, seconds_ago: 0.0 });
        self.is_dragging = true;
        granularity
    }
}

impl TextField {
    /// The main button or a finger went down at a point of the world. Inside the area, that gives the field the focus and
    /// places the caret; a second click selects a word, and a third a paragraph. With `extends`, as when Shift is held,
    /// it selects up to the point. Outside the area, it takes the focus away.
    pub fn press_at(&mut self, point: impl Into<Vec2>, extends: bool) {
        let point = point.into();
        let is_inside = self.settings.area.contains(point);
        // Getting the focus scrolls to the old caret, which a click must not do.
        let scroll = self.scroll;
        let point_in_text = point - self.text_origin();
        self.set_focus(is_inside);
        if !is_inside || self.is_composing() {
            return;
        }
        let granularity = self.pointer.press(point, self.settings.style.size * MULTIPLE_CLICK_DISTANCE);
        if extends {
            self.view.extend_to_point(point_in_text);
        } else {
            self.view.select_at_point(point_in_text, granularity);
        }
        self.scroll = scroll;
        self.note_caret_moved();
    }

    /// The pointer moved to a point of the world. After a press inside the area, that selects, and scrolls if the point
    /// is outside.
    pub fn drag_to(&mut self, point: impl Into<Vec2>) {
        let point = point.into();
        if self.pointer.is_dragging && point.is_finite() && !self.is_composing() {
            self.view.extend_to_point(point - self.text_origin());
            self.note_caret_moved();
        }
    }

    /// The button or the finger came up.
    pub fn release(&mut self) {
        self.pointer.is_dragging = false;
    }

    /// Whether it was pressed, and is not yet [released](Self::release).
    pub fn is_dragging(&self) -> bool {
        self.pointer.is_dragging
    }
}
