//! Places a field's text in its area: scrolled if it is larger, and aligned if it is smaller.

use glam::{Vec2, vec2};
use spritekiln_core::Rect;

use super::TextField;
use crate::Align;

impl TextField {
    /// The part of its [text](Self::text) that is in its area, in the text's own space. With the text's size, that
    /// places a scroll bar.
    pub fn visible_area(&self) -> Rect {
        Rect::new(self.scroll, self.settings.area.size())
    }

    /// Scrolls towards the end of the text by some lines, or towards its start by a negative number of them.
    pub fn scroll_lines(&mut self, lines: f32) {
        if lines.is_finite() {
            self.scroll.y += lines * self.view.text.caret(0).size().y;
            self.limit_scroll();
        }
    }

    /// Where the origin of the text is in the world.
    pub(super) fn text_origin(&self) -> Vec2 {
        self.settings.area.min - self.scroll
    }

    /// Scrolls to the caret, and has that lit.
    pub(super) fn reveal_caret(&mut self) {
        self.scroll_to(self.view.caret_area());
        self.idle_seconds = 0.0;
    }

    /// Scrolls as little as shows a caret at this place in the text.
    pub(super) fn scroll_to(&mut self, caret: Rect) {
        self.scroll = self.scroll.max(self.scroll_ending_at(caret.max)).min(caret.min);
        self.limit_scroll();
    }

    /// The scroll that puts a point of the text at the bottom right of the area, with room for a caret after it.
    fn scroll_ending_at(&self, point: Vec2) -> Vec2 {
        point + vec2(self.line_width(), 0.0) - self.settings.area.size()
    }

    fn limit_scroll(&mut self) {
        // Spaces at the end of a line can lie outside the text's bounds.
        let text = &self.view.text;
        let extent = text.clusters().map(|cluster| cluster.area()).fold(text.bounds(), Rect::union);
        self.scroll = self.limited_scroll(self.scroll, extent, self.view.is_rtl());
    }

    /// The nearest scroll that suits a text of this extent.
    pub(super) fn limited_scroll(&self, scroll: Vec2, extent: Rect, is_rtl: bool) -> Vec2 {
        let at_start = extent.min;
        let at_end = self.scroll_ending_at(extent.max);
        let without_gap = scroll.min(at_end).max(at_start);
        if self.settings.is_multiline {
            // Layout has wrapped and aligned the lines.
            return vec2(0.0, without_gap.y);
        }
        let spare_width = (at_start.x - at_end.x).max(0.0);
        let indent = match self.settings.style.align {
            Align::Center => spare_width / 2.0,
            Align::Right => spare_width,
            Align::Start | Align::Justify if is_rtl => spare_width,
            _ => 0.0,
        };
        let vertically_centered = at_start.midpoint(at_end).y;
        vec2(without_gap.x - indent, vertically_centered)
    }
}
