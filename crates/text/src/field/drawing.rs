//! Draws a field's text with its selection and its caret.

use std::ops::Range;

use glam::{Vec2, vec2};
use spritekiln_core::internal::ClusterExt;
use spritekiln_core::{Color, Draw, DrawList, Rect, Sprite, Text};

use super::TextField;

/// The caret is on for this long, and then off for as long.
const BLINK_SECONDS: f32 = 0.53;
/// After this many changes the caret stays on, so that a program which draws only on a change can rest.
const BLINK_COUNT: f32 = 20.0;
/// The width of the caret and of the line under pre-edit text, in ems.
const LINE_WIDTH: f32 = 0.07;
/// The width of a selected line break, in ems.
const LINE_BREAK_WIDTH: f32 = 0.3;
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

    pub(super) fn line_width(&self) -> f32 {
        self.settings.style.size * LINE_WIDTH
    }

    fn draw_placeholder(&self, hint: &Text, list: &mut DrawList) {
        let is_rtl = hint.cluster(0).is_some_and(|cluster| cluster.is_rtl());
        let origin = self.settings.area.min - self.limited_scroll(Vec2::ZERO, hint.bounds(), is_rtl);
        let tint = Color::WHITE.with_alpha(PLACEHOLDER_ALPHA);
        list.push(Sprite::new(hint).at(origin).tinted(tint).layer(self.settings.layer));
    }

    /// A line break has no width of its own, so it is given some, which shows that an empty line is selected.
    fn selected_areas(&self, selection: Range<usize>) -> Vec<Rect> {
        let text = &self.view.text;
        let width = self.settings.style.size * LINE_BREAK_WIDTH;
        let breaks = text
            .clusters()
            .filter(|cluster| cluster.is_line_break() && selection.contains(&cluster.range().start));
        let mut areas = text.areas(selection.clone());
        for line_break in breaks {
            let area = line_break.area();
            let left = if line_break.is_rtl() { area.min.x - width } else { area.max.x };
            areas.push(Rect::new([left, area.min.y], [width, area.size().y]));
        }
        areas
    }

    fn draw_contents(&self, list: &mut DrawList) {
        let text = &self.view.text;
        let origin = self.text_origin();
        let layer = self.settings.layer;
        let ink = self.settings.style.color.unwrap_or(Color::WHITE);
        let fill = |area: Rect, color: Color| Sprite::rect(area).tinted(color).layer(layer);

        let selection = self.view.selection().range();
        if self.has_focus && !selection.is_empty() {
            for area in self.selected_areas(selection) {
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
        let outline_width = self.settings.style.outline.map_or(0.0, |outline| outline.width);
        list.scissored(self.settings.area.expanded([outline_width; 2]), |list| self.draw_contents(list));
    }
}
