//! Decides whether egui or the game gets each event.
//!
//! An event is judged by what egui last showed, which is what the user saw. Whoever gets a press keeps that button or
//! finger until it comes up, wherever it moves.

use glam::Vec2;
use spritekiln_core::Rect;
use winit::event::{ElementState, TouchPhase};

use super::{Gui, from_egui, to_egui};
use crate::input::{MAX_EVENTS, RawEvent};
use crate::{Button, Key, Modifiers};

/// Who has what, and what egui's last pass has claimed.
#[derive(Debug, Default)]
pub(crate) struct Router {
    /// There is none while the game does not run egui.
    claims: Option<Claims>,
    /// In physical pixels.
    mouse: Option<Vec2>,
    /// Whether the game has been told that the mouse is on a panel.
    is_mouse_covered: bool,
    held_buttons: Vec<Button>,
    /// Whether the held buttons are egui's.
    has_buttons: bool,
    /// The fingers that are egui's.
    fingers: Vec<u64>,
    /// The one of those that acts as egui's pointer.
    pointing_finger: Option<u64>,
    /// The keys whose press was egui's. Their repeats are too.
    keys: Vec<Key>,
    /// Whether egui has a press that it has not run on, and that may move the keyboard's focus.
    has_unseen_press: bool,
    /// The typing since that press. It waits for a frame, until it is known who has the focus.
    undecided: Vec<RawEvent>,
}

#[derive(Debug)]
struct Claims {
    pixels_per_point: f32,
    /// What the panels have left over, in points.
    free_area: egui::Rect,
    /// Where widgets answer to the pointer, in points. A panel's edge can be dragged from outside it.
    widgets: Vec<egui::Rect>,
    /// A click anywhere closes a menu, and should do nothing else.
    has_popup: bool,
    has_keyboard: bool,
}

impl Gui {
    /// Takes an event, and gives `game` what it is to hear of that.
    pub fn route(&mut self, event: &RawEvent, is_cursor_captured: bool, game: &mut impl FnMut(&RawEvent)) {
        match *event {
            RawEvent::PointerMoved(_) | RawEvent::Button(_, ElementState::Pressed) | RawEvent::Wheel(_)
                if is_cursor_captured =>
            {
                game(event);
            }
            RawEvent::PointerMoved(pixel) => {
                self.router.mouse = Some(pixel);
                self.queue.push(event);
                self.update_cover(game);
                if !self.router.is_mouse_covered {
                    game(event);
                }
            }
            RawEvent::Button(button, ElementState::Pressed) => self.route_press(button, game),
            RawEvent::Button(button, ElementState::Released) => {
                self.router.held_buttons.retain(|other| *other != button);
                self.queue.push(event);
                // The game ignores the release of what it never had.
                game(event);
            }
            RawEvent::Wheel(_) if self.has_mouse() => self.queue.push(event),
            RawEvent::Wheel(_) => game(event),
            RawEvent::Touch { id, phase, pixel } => self.route_touch(id, phase, pixel, game),
            RawEvent::KeyPressed(_)
            | RawEvent::KeyReleased(_)
            | RawEvent::Text(_)
            | RawEvent::ImePreedit { .. }
            | RawEvent::ImeCommit(_)
            | RawEvent::Paste(_) => self.route_typing(event, game),
            RawEvent::Focused(false) | RawEvent::Suspended => {
                self.let_go();
                self.router.held_buttons.clear();
                self.router.undecided.clear();
                self.router.keys.clear();
                self.queue.push(event);
                game(event);
            }
            _ => {
                self.queue.push(event);
                game(event);
            }
        }
    }

    /// Notes what a pass has claimed. `free_area` is what its panels have left.
    pub fn note_pass(&mut self, free_area: egui::Rect, pixels_per_point: f32, has_popup: bool) {
        let has_modal = self.context.memory(|memory| memory.top_modal_layer().is_some());
        self.router.claims = Some(Claims {
            pixels_per_point,
            free_area,
            widgets: self.context.interactive_rects_last_pass(),
            has_popup,
            has_keyboard: has_popup || has_modal || self.context.egui_wants_keyboard_input(),
        });
    }

    /// Whether typing waits for the next frame.
    pub fn has_undecided_typing(&self) -> bool {
        !self.router.undecided.is_empty()
    }

    /// Whether the last frame showed egui.
    pub fn is_shown(&self) -> bool {
        self.router.claims.is_some()
    }

    /// What the panels have left over, in physical pixels.
    pub fn free_pixels(&self) -> Option<Rect> {
        let claims = self.router.claims.as_ref()?;
        let pixels = claims.free_area * claims.pixels_per_point;
        Some(Rect { min: from_egui(pixels.min), max: from_egui(pixels.max) })
    }

    /// Starts the router and egui off with what the game has heard so far.
    pub fn catch_up(&mut self, mouse: Option<Vec2>, modifiers: Modifiers) {
        self.router.mouse = self.router.mouse.or(mouse);
        self.queue.push(&RawEvent::Modifiers(modifiers));
        if let Some(pixel) = self.router.mouse {
            self.queue.push(&RawEvent::PointerMoved(pixel));
        }
    }

    /// Gives `game` what this frame has shown to be the game's, for its next frame.
    pub fn end_frame(&mut self, is_cursor_captured: bool, game: &mut impl FnMut(&RawEvent)) {
        if !self.has_run {
            if self.is_shown() {
                self.let_go();
            }
            self.router.claims = None;
            self.queue.discard();
        }
        self.has_run = false;
        self.router.has_unseen_press = false;
        for event in std::mem::take(&mut self.router.undecided) {
            self.route_typing(&event, game);
        }
        if !is_cursor_captured {
            self.update_cover(game);
        }
    }

    /// Whether egui covers the mouse, or drags with it. It has not during a drag of the game's.
    pub fn has_mouse(&self) -> bool {
        if !self.router.held_buttons.is_empty() {
            return self.router.has_buttons;
        }
        self.router.mouse.is_some_and(|pixel| self.covers(pixel))
    }

    fn covers(&self, pixel: Vec2) -> bool {
        let Some(claims) = &self.router.claims else { return false };
        let point = to_egui(pixel / claims.pixels_per_point);
        let layer = self.context.layer_id_at(point);
        let is_on_panel = self.context.viewport_rect().contains(point) && !claims.free_area.contains(point);
        claims.has_popup
            || is_on_panel
            || layer.is_some_and(|layer| layer.order != egui::Order::Background)
            || claims.widgets.iter().any(|widget| widget.contains(point))
    }

    fn has_keyboard(&self) -> bool {
        self.router.claims.as_ref().is_some_and(|claims| claims.has_keyboard)
    }

    /// Tells the game when the mouse goes behind a panel or comes out, whichever of the two has moved.
    fn update_cover(&mut self, game: &mut impl FnMut(&RawEvent)) {
        let is_covered = self.has_mouse();
        if is_covered == self.router.is_mouse_covered {
            return;
        }
        self.router.is_mouse_covered = is_covered;
        if is_covered {
            game(&RawEvent::PointerCovered);
        } else if let Some(pixel) = self.router.mouse {
            game(&RawEvent::PointerMoved(pixel));
        }
    }

    fn route_press(&mut self, button: Button, game: &mut impl FnMut(&RawEvent)) {
        self.update_cover(game);
        self.router.has_buttons = self.has_mouse();
        if !self.router.held_buttons.contains(&button) {
            self.router.held_buttons.push(button);
        }
        // egui hears of the game's clicks too, since they take the focus from its widgets.
        self.queue.set_button(button, true);
        self.router.has_unseen_press |= self.router.has_buttons || self.has_keyboard();
        if !self.router.has_buttons {
            game(&RawEvent::Button(button, ElementState::Pressed));
        }
    }

    fn route_touch(&mut self, id: u64, phase: TouchPhase, pixel: Vec2, game: &mut impl FnMut(&RawEvent)) {
        let event = RawEvent::Touch { id, phase, pixel };
        if phase == TouchPhase::Started {
            self.start_touch(id, pixel);
        }
        if !self.router.fingers.contains(&id) {
            return game(&event);
        }
        self.queue.push(&event);
        if self.router.pointing_finger == Some(id) {
            self.point_with_finger(phase, pixel);
        }
        if matches!(phase, TouchPhase::Ended | TouchPhase::Cancelled) {
            self.router.fingers.retain(|other| *other != id);
            self.router.pointing_finger.take_if(|other| *other == id);
        }
    }

    fn start_touch(&mut self, id: u64, pixel: Vec2) {
        // A mouse that was left on a panel must not hide the game's finger.
        self.router.mouse = None;
        self.router.is_mouse_covered = false;
        if self.covers(pixel) {
            self.router.fingers.push(id);
            self.router.pointing_finger.get_or_insert(id);
            self.router.has_unseen_press = true;
        } else if self.router.pointing_finger.is_none() {
            // For egui this is a tap, which takes the focus from its widgets and leaves its pointer to another finger.
            self.point_with_finger(TouchPhase::Started, pixel);
            self.point_with_finger(TouchPhase::Ended, pixel);
        }
    }

    fn point_with_finger(&mut self, phase: TouchPhase, pixel: Vec2) {
        self.queue.push(&RawEvent::PointerMoved(pixel));
        match phase {
            TouchPhase::Started => self.queue.set_button(Button::Left, true),
            TouchPhase::Moved => {}
            TouchPhase::Ended => {
                self.queue.set_button(Button::Left, false);
                self.queue.push(&RawEvent::PointerLeft);
            }
            TouchPhase::Cancelled => self.queue.cancel_pointer(&self.context),
        }
    }

    fn route_typing(&mut self, event: &RawEvent, game: &mut impl FnMut(&RawEvent)) {
        if self.router.has_unseen_press {
            if self.router.undecided.len() < MAX_EVENTS {
                self.router.undecided.push(event.clone());
            }
            return;
        }
        // Tab would focus egui's first widget, and so take all keys from a game that has a use for Tab.
        let is_tab = matches!(event, RawEvent::KeyPressed(press) if press.logical_key == Key::Tab);
        if !is_tab || self.has_keyboard() {
            self.queue.push(event);
        }
        match event {
            RawEvent::KeyReleased(key) => {
                self.router.keys.retain(|other| other != key);
                game(event);
            }
            RawEvent::KeyPressed(press) if self.router.keys.contains(&press.key) => {}
            RawEvent::KeyPressed(press) if self.has_keyboard() => self.router.keys.push(press.key),
            // A composition of the game's must end, even if egui has taken the focus.
            RawEvent::ImePreedit { text, .. } if text.is_empty() => game(event),
            _ if self.has_keyboard() => {}
            _ => game(event),
        }
    }

    /// Ends all that egui holds, with no click.
    fn let_go(&mut self) {
        for id in std::mem::take(&mut self.router.fingers) {
            self.queue.push(&RawEvent::Touch { id, phase: TouchPhase::Cancelled, pixel: Vec2::ZERO });
        }
        self.router.pointing_finger = None;
        self.queue.cancel_pointer(&self.context);
        self.queue.release_keys();
    }
}
