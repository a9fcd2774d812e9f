//! Reads the keys that winit does not get, or must not: those of the text agent, the browser's own, and the shortcut
//! for pasting.

use std::rc::Rc;

use web_sys::{KeyboardEvent, MouseEvent};
use winit::event::ElementState;
use winit::keyboard::{ModifiersState, NamedKey};

use super::browser_keys::Press;
use super::listeners::{Listener, Message};
use super::page::Page;
use crate::Key;
use crate::input::{KeyStroke, Keyboard, Label};

/// The legacy code of a key that an input method has used. Safari marks the key that ends a composition only so.
const COMPOSITION_KEY_CODE: u32 = 229;

pub(super) fn listen(page: &Rc<Page>) -> Vec<Listener> {
    let mut listeners = Vec::new();
    for (name, state) in [("keydown", ElementState::Pressed), ("keyup", ElementState::Released)] {
        let shared = page.clone();
        listeners.push(Listener::new(&page.document, name, move |event| on_key(&shared, &event, state)));
    }
    // A pinch on a touchpad is a wheel event with Control, and no key tells of that.
    for name in ["pointerdown", "pointermove", "wheel"] {
        let shared = page.clone();
        listeners.push(Listener::new(&page.canvas, name, move |event: MouseEvent| {
            shared.report_modifiers(modifiers(|name| event.get_modifier_state(name)));
        }));
    }
    listeners
}

fn on_key(page: &Page, event: &KeyboardEvent, state: ElementState) {
    if !page.is_ours(event.target()) {
        return;
    }
    let modifiers = modifiers(|name| event.get_modifier_state(name));
    page.report_modifiers(modifiers);
    let is_composing = event.is_composing() || event.key_code() == COMPOSITION_KEY_CODE;
    if is_composing && state.is_pressed() {
        return;
    }
    let stroke = KeyStroke {
        place: place_of(&event.code()),
        label: label_of(&event.key()),
        state,
        is_repeat: event.repeat(),
    };
    let mut keyboard = Keyboard::default();
    keyboard.uses_apple_shortcuts = super::is_apple();
    keyboard.report_modifiers(modifiers);
    let press = Press {
        key: event.key(),
        code: event.code(),
        modifiers: keyboard.modifiers(),
        is_apple: keyboard.uses_apple_shortcuts,
        is_typing: page.is_input(event.target().as_ref()),
    };
    if state.is_pressed() && (keyboard.is_paste(&stroke) || press.is_for_browser()) {
        // winit would prevent the key's default action, such as the paste event.
        event.stop_propagation();
    } else if !press.is_typing {
        return;
    } else if stroke.place == Some(Key::Tab) || (keyboard.modifiers().command && !modifiers.alt_key()) {
        // As on the canvas, these are the game's.
        event.prevent_default();
    }
    page.inbox.push(Message::Key(stroke));
}

fn modifiers(is_held: impl Fn(&str) -> bool) -> ModifiersState {
    let mut state = ModifiersState::empty();
    state.set(ModifiersState::SHIFT, is_held("Shift"));
    state.set(ModifiersState::CONTROL, is_held("Control"));
    state.set(ModifiersState::ALT, is_held("Alt"));
    state.set(ModifiersState::SUPER, is_held("Meta"));
    state
}

fn place_of(code: &str) -> Option<Key> {
    match code {
        "MetaLeft" => Some(Key::SuperLeft),
        "MetaRight" => Some(Key::SuperRight),
        _ => Key::from_name(code),
    }
}

fn label_of(key: &str) -> Label {
    Label::Named(match key {
        "ArrowDown" => NamedKey::ArrowDown,
        "ArrowLeft" => NamedKey::ArrowLeft,
        "ArrowRight" => NamedKey::ArrowRight,
        "ArrowUp" => NamedKey::ArrowUp,
        "Backspace" => NamedKey::Backspace,
        "Delete" => NamedKey::Delete,
        "End" => NamedKey::End,
        "Enter" => NamedKey::Enter,
        "Escape" => NamedKey::Escape,
        "Home" => NamedKey::Home,
        "Insert" => NamedKey::Insert,
        "PageDown" => NamedKey::PageDown,
        "PageUp" => NamedKey::PageUp,
        "Paste" => NamedKey::Paste,
        "Tab" => NamedKey::Tab,
        _ => return Label::of_text(key),
    })
}
