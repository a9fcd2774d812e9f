//! Scrolls a field's text within its area, and draws it with its selection and its caret.

use glam::{Vec2, vec2};
use spritekiln_core::{Color, Draw, DrawList, Rect, Sprite, Text};

use super::TextField;
use crate::Align;

/// The caret is on for this long, and then off for as long.
const BLINK_SECONDS: f32 = 0.53;
/// After this many changes the caret stays on, so that a program which draws only on a change can rest.
const BLINK_COUNT: f32 = 20.0;
/// The width of the caret and of the line under pre-edit text, in ems.
const LINE_WIDTH: f32 = 0.07;
const PLACEHOLDER_ALPHA: f32 = 0.45;

impl TextField {
    /// Where the caret is in the world, as a line of no width.
    pub fn caret(&self) -> Rect {
        let mut caret = self.view.caret_area().translated(self.text_origin());
        // Spaces at the end of a wrapped line hang outside the area.
        let area = self.settings.area;
        caret.min.x = caret.min.x.min(area.max.x - self.line_width()).max(area.min.x);
        caret.max.x = caret.min.x;
        caret
    }

    /// The area of the world that an input method should put its candidates beside: the pre-edit text on the caret's
    /// line, or else the caret.
    pub fn ime_area(&self) -> Rect {
        let caret = self.caret();
        let Some(preedit) = &self.preedit else { return caret };
        let areas =
            self.view.text.areas(preedit.range()).into_iter().map(|area| area.translated(self.text_origin()));
        let in_line = areas.filter(|area| (area.min.y..=area.max.y).contains(&caret.center().y));
        in_line.map(|area| area.intersection(self.settings.area)).fold(caret, Rect::union)
    }

    /// The seconds until the caret next blinks, if it is going to. A program that draws only on a change needs a frame
    /// then.
    pub fn seconds_to_blink(&self) -> Option<f32> {
        let is_blinking = self.has_focus && self.idle_seconds < BLINK_SECONDS * BLINK_COUNT;
        is_blinking.then(|| BLINK_SECONDS - self.idle_seconds % BLINK_SECONDS)
    }

    fn shows_caret(&self) -> bool {
        let is_in_dark_phase =
            self.seconds_to_blink().is_some() && (self.idle_seconds / BLINK_SECONDS) as u32 % 2 == 1;
        self.has_focus && !is_in_dark_phase && self.preedit.as_ref().is_none_or(|preedit| preedit.shows_caret)
    }

    fn line_width(&self) -> f32 {
        self.settings.style.size * LINE_WIDTH
    }

    /// Where the origin of the text is in the world.
    pub(super) fn text_origin(&self) -> Vec2 {
        self.settings.area.min - self.scroll
    }

    /// Scrolls as little as shows the caret, and has that lit.
    pub(super) fn reveal_caret(&mut self) {
        let caret = self.view.caret_area();
        let far_corner = caret.max + vec2(self.line_width(), 0.0);
        self.scroll = self.scroll.max(far_corner - self.settings.area.size()).min(caret.min);
        self.limit_scroll();
        self.idle_seconds = 0.0;
    }

    pub(super) fn limit_scroll(&mut self) {
        // Spaces at the end of a line lie outside the text's bounds.
        let text = &self.view.text;
        let extent = text.clusters().map(|cluster| cluster.area()).fold(text.bounds(), Rect::union);
        self.scroll = self.limited_scroll(self.scroll, extent, self.view.is_rtl());
    }

    /// Keeps a text that is larger than the area from leaving a gap in it, and aligns a smaller one.
    fn limited_scroll(&self, scroll: Vec2, extent: Rect, is_rtl: bool) -> Vec2 {
        let far_corner = extent.max + vec2(self.line_width(), 0.0);
        let most = far_corner - self.settings.area.size();
        let limited = scroll.min(most).max(extent.min);
        if self.settings.is_multiline {
            return vec2(0.0, limited.y);
        }
        let free_share = match self.settings.style.align {
            Align::Center => 0.5,
            Align::Right => 1.0,
            Align::Start | Align::Justify if is_rtl => 1.0,
            _ => 0.0,
        };
        let free_width = (extent.min.x - most.x).max(0.0);
        vec2(limited.x - free_width * free_share, extent.min.midpoint(most).y)
    }

    fn draw_placeholder(&self, hint: &Text, list: &mut DrawList) {
        let is_rtl = hint.cluster(0).is_some_and(|cluster| cluster.is_rtl());
        let origin = self.settings.area.min - self.limited_scroll(Vec2::ZERO, hint.bounds(), is_rtl);
        let tint = Color::WHITE.with_alpha(PLACEHOLDER_ALPHA);
        list.push(Sprite::new(hint).at(origin).tinted(tint).layer(self.settings.layer));
    }

    fn draw_contents(&self, list: &mut DrawList) {
        let text = &self.view.text;
        let origin = self.text_origin();
        let layer = self.settings.layer;
        let ink = self.settings.style.color.unwrap_or(Color::WHITE);
        let fill = |area: Rect, color: Color| Sprite::rect(area).tinted(color).layer(layer);

        let selection = self.view.selection().range();
        if self.has_focus && !selection.is_empty() {
            for area in text.areas(selection) {
                list.push(fill(area.translated(origin), self.settings.selection_color));
            }
        }
        match &self.placeholder {
            Some(hint) if text.string().is_empty() => self.draw_placeholder(hint, list),
            _ => list.push(Sprite::new(text).at(origin).layer(layer)),
        }
        for area in self.preedit.iter().flat_map(|preedit| text.areas(preedit.range())) {
            let underline = Rect { min: vec2(area.min.x, area.max.y - self.line_width()), max: area.max };
            list.push(fill(underline.translated(origin), ink));
        }
        if self.shows_caret() {
            let caret = self.caret();
            list.push(fill(Rect::new(caret.min, [self.line_width(), caret.size().y]), ink));
        }
    }
}

impl Draw for &TextField {
    fn draw(self, list: &mut DrawList) {
        list.scissored(self.settings.area, |list| self.draw_contents(list));
    }
}
