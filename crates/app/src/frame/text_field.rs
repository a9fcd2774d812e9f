//! Gives a text field a frame's input, and asks the platform for what the field needs.

use glam::Vec2;
use spritekiln_text::{EditKey, KeyOutcome, Keymap, Keystroke, TextField};

use super::{Cursor, Frame};
use crate::{Button, ButtonEvent, Event, Key, KeyPress};

const LINES_PER_NOTCH: f32 = 3.0;

/// What a frame's input did to a [`TextField`].
///
/// ```
/// # use spritekiln::{app::*, prelude::*};
/// fn walk(frame: &mut Frame, chat: &mut TextField) -> Vec2 {
///     if frame.edit_text(chat).took_keys { Vec2::ZERO } else { frame.input().direction() }
/// }
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct FieldResponse {
    /// Whether its string differs from what it was before the frame.
    pub is_changed: bool,
    /// Its string, for each time that the player submitted it with Enter.
    pub submitted: Vec<String>,
    /// Whether it had the focus at any moment of the frame. The keys were then meant for it, and the game should
    /// leave them alone.
    pub took_keys: bool,
}

impl Frame {
    /// Gives a field this frame's keys, typed text, input method, clipboard and pointer. Its area is seen through the
    /// present camera. Call it once in each frame, outside any fixed step, and then draw the field.
    ///
    /// ```no_run
    /// # use spritekiln::prelude::*;
    /// # fn update(frame: &mut Frame, chat: &mut TextField, log: &mut Vec<String>) {
    /// let response = frame.edit_text(chat);
    /// log.extend(response.submitted);
    /// if !response.took_keys && frame.input().key_pressed(Key::Enter) {
    ///     chat.set_focus(true);
    /// }
    /// frame.draw(&*chat);
    /// # }
    /// ```
    pub fn edit_text(&mut self, field: &mut TextField) -> FieldResponse {
        field.set_time(self.clock.seconds);
        field.set_keymap(if self.input().uses_apple_shortcuts() { Keymap::Apple } else { Keymap::Standard });
        let mut response = FieldResponse { took_keys: field.has_focus(), ..FieldResponse::default() };
        let events = self.input().events().to_vec();
        let string_before = (!events.is_empty()).then(|| field.string().to_owned());
        for event in events {
            self.give_pointer_event(field, &event);
            if field.has_focus() {
                response.took_keys = true;
                response.submitted.extend(self.give_typing_event(field, &event));
            }
        }
        response.is_changed = string_before.is_some_and(|before| before != field.string());

        let pointer = self.pointer_in_world();
        let is_hovered = pointer.is_some_and(|point| field.area().contains(point));
        if is_hovered || field.is_dragging() {
            self.set_cursor(Cursor::Text);
        }
        if is_hovered {
            field.scroll_lines(-self.input().wheel().y * LINES_PER_NOTCH);
        }
        if field.has_focus() {
            self.accept_text(field.ime_area());
        }
        if let Some(seconds) = field.seconds_to_blink() {
            self.request_redraw_after(seconds);
        }
        response
    }

    fn give_pointer_event(&mut self, field: &mut TextField, event: &Event) {
        match *event {
            Event::ButtonPressed(ButtonEvent {
                button: Button::Left,
                position: Some(point),
                modifiers,
                ..
            }) => {
                if field.is_composing() {
                    field.finish_composition();
                    self.cancel_composition();
                }
                field.press_at(self.design_to_world(point), modifiers.shift);
            }
            Event::PointerMoved(point) => field.drag_to(self.design_to_world(point)),
            Event::ButtonReleased(ButtonEvent { button: Button::Left, .. })
            | Event::ButtonCancelled(Button::Left) => field.release(),
            _ => {}
        }
    }

    /// Returns the string that the event submits, if it does.
    fn give_typing_event(&mut self, field: &mut TextField, event: &Event) -> Option<String> {
        match event {
            Event::Text(text) | Event::ImeCommit(text) => field.insert(text),
            Event::ImePreedit { text, cursor } => field.compose(text, cursor.clone()),
            Event::Paste(text) => field.paste(text),
            // A held Enter must not submit again and again, nor act on the field that it has just opened.
            Event::KeyPressed(press) if press.is_repeat && is_enter(press) => {}
            Event::KeyPressed(press) => match field.press_key(keystroke(press)?) {
                KeyOutcome::Copy(text) => self.copy_text(text),
                KeyOutcome::Submit(string) => return Some(string),
                // The clipboard's text follows as an event of its own.
                _ => {}
            },
            _ => {}
        }
        None
    }

    fn pointer_in_world(&mut self) -> Option<Vec2> {
        let point = self.input().pointer()?;
        Some(self.design_to_world(point))
    }

    /// From a point of the design area to the point that the present camera shows there.
    fn design_to_world(&mut self, point: Vec2) -> Vec2 {
        self.views.current_mut().camera.pixel_to_world(self.screen.world_to_pixel(point))
    }
}

fn is_enter(press: &KeyPress) -> bool {
    matches!(press.logical_key, Key::Enter | Key::NumpadEnter)
}

fn keystroke(press: &KeyPress) -> Option<Keystroke> {
    let key = match press.logical_key {
        Key::ArrowLeft => EditKey::Left,
        Key::ArrowRight => EditKey::Right,
        Key::ArrowUp => EditKey::Up,
        Key::ArrowDown => EditKey::Down,
        Key::Home => EditKey::Home,
        Key::End => EditKey::End,
        Key::PageUp => EditKey::PageUp,
        Key::PageDown => EditKey::PageDown,
        Key::Backspace => EditKey::Backspace,
        Key::Delete => EditKey::Delete,
        Key::Insert => EditKey::Insert,
        _ if is_enter(press) => EditKey::Enter,
        Key::Escape | Key::BrowserBack => EditKey::Escape,
        _ => EditKey::Character(press.character?),
    };
    let modifiers = press.modifiers;
    let keystroke = Keystroke::new(key).shift(modifiers.shift).control(modifiers.control);
    Some(keystroke.alt(modifiers.alt).command(modifiers.logo))
}
