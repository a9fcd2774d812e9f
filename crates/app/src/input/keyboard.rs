//! Turns a platform's key strokes into presses, repeats and typed text, and knows which modifiers are held.

use winit::event::ElementState;
use winit::keyboard::{ModifiersState, NamedKey};

use super::{Key, KeyPress, Label, Modifiers};

/// A key that goes down or comes up, as the platform tells it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct KeyStroke {
    pub place: Option<Key>,
    pub label: Label,
    pub state: ElementState,
    pub is_repeat: bool,
}

impl KeyStroke {
    /// Android gives its Back key no place, and soft keyboards give none to any key. Those go by their label.
    pub fn key(&self) -> Option<Key> {
        self.place.or(self.label.logical_key())
    }
}

/// The state of the keyboard itself, whoever gets its keys.
#[derive(Debug, Default)]
pub(crate) struct Keyboard {
    pub uses_apple_shortcuts: bool,
    held: Vec<Key>,
    /// The platform's word on the modifiers, which knows of sticky and remapped keys. Android gives none.
    reported_modifiers: Option<ModifiersState>,
}

impl Keyboard {
    pub fn modifiers(&self) -> Modifiers {
        let state = self.reported_modifiers.unwrap_or_else(|| self.held_modifiers());
        Modifiers {
            shift: state.shift_key(),
            control: state.control_key(),
            alt: state.alt_key(),
            logo: state.super_key(),
            command: if self.uses_apple_shortcuts { state.super_key() } else { state.control_key() },
        }
    }

    fn held_modifiers(&self) -> ModifiersState {
        self.held.iter().copied().map(modifier_of).collect()
    }

    pub fn report_modifiers(&mut self, state: ModifiersState) {
        self.reported_modifiers = Some(state);
    }

    /// Notes a key that was down already when the window gained the focus. X11 does not mark its first repeat as one.
    pub fn hold(&mut self, key: Key) {
        if !self.held.contains(&key) {
            self.held.push(key);
        }
    }

    pub fn press(&mut self, key: Key, stroke: &KeyStroke) -> KeyPress {
        let is_repeat = stroke.is_repeat || self.held.contains(&key);
        self.hold(key);
        KeyPress {
            key,
            logical_key: stroke.label.logical_key().unwrap_or(key),
            character: stroke.label.character(key),
            modifiers: self.modifiers(),
            is_repeat,
        }
    }

    pub fn release(&mut self, key: Key) {
        self.held.retain(|other| *other != key);
    }

    /// A key that is held, other than a modifier.
    pub fn any_plain_key(&self) -> Option<Key> {
        self.held.iter().copied().find(|key| modifier_of(*key).is_empty())
    }

    pub fn release_all(&mut self) {
        self.held.clear();
        self.reported_modifiers = None;
    }

    /// Whether a key's text is meant to be typed. Platforms give the letter of a shortcut as text too.
    pub fn is_typing(&self, text: &str) -> bool {
        let modifiers = self.modifiers();
        if modifiers.logo {
            return false;
        }
        if self.uses_apple_shortcuts {
            // Option picks characters.
            return !modifiers.control;
        }
        match (modifiers.control, modifiers.alt) {
            (false, false) => true,
            // Windows takes Control with Alt for AltGr, which gives symbols and accents but no plain letters.
            (true, true) => !text.chars().all(|character| character.is_ascii_alphanumeric()),
            _ => false,
        }
    }

    /// Whether a stroke is the platform's shortcut for pasting.
    pub fn is_paste(&self, stroke: &KeyStroke) -> bool {
        if stroke.label == Label::Named(NamedKey::Paste) {
            return true;
        }
        let Some(key) = stroke.key() else { return false };
        let modifiers = self.modifiers();
        if stroke.label.logical_key().unwrap_or(key) == Key::Insert {
            return modifiers.shift && !modifiers.is_shortcut() && !self.uses_apple_shortcuts;
        }
        modifiers.command && !modifiers.alt && stroke.label.character(key) == Some('v')
    }
}

fn modifier_of(key: Key) -> ModifiersState {
    match key {
        Key::ShiftLeft | Key::ShiftRight => ModifiersState::SHIFT,
        Key::ControlLeft | Key::ControlRight => ModifiersState::CONTROL,
        // On Android the right Alt picks characters, as AltGr does.
        Key::AltRight if cfg!(target_os = "android") => ModifiersState::empty(),
        Key::AltLeft | Key::AltRight => ModifiersState::ALT,
        Key::SuperLeft | Key::SuperRight => ModifiersState::SUPER,
        _ => ModifiersState::empty(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn stroke(place: Option<Key>, label: Label) -> KeyStroke {
        KeyStroke { place, label, state: ElementState::Pressed, is_repeat: false }
    }

    fn keyboard_with(state: ModifiersState, uses_apple_shortcuts: bool) -> Keyboard {
        Keyboard { uses_apple_shortcuts, held: Vec::new(), reported_modifiers: Some(state) }
    }

    #[test]
    fn shortcuts_follow_a_latin_layout_and_the_place_in_any_other() {
        for (layout, place, label) in [
            ("AZERTY", Key::KeyW, 'z'),
            ("QWERTZ with Shift", Key::KeyY, 'Z'),
            ("Dvorak", Key::Slash, 'z'),
            ("Russian", Key::KeyZ, 'я'),
            ("Greek", Key::KeyZ, 'ζ'),
        ] {
            let press = Keyboard::default().press(place, &stroke(Some(place), Label::Character(label)));
            assert_eq!(
                (press.key, press.logical_key, press.character),
                (place, Key::KeyZ, Some('z')),
                "{layout}"
            );
        }
    }

    #[test]
    fn the_number_pad_gives_arrows_without_num_lock() {
        let left = stroke(Some(Key::Numpad4), Label::Named(NamedKey::ArrowLeft));
        let press = Keyboard::default().press(Key::Numpad4, &left);
        assert_eq!((press.logical_key, press.character), (Key::ArrowLeft, None));
    }

    #[test]
    fn androids_back_key_is_known_by_its_label() {
        assert_eq!(stroke(None, Label::Named(NamedKey::BrowserBack)).key(), Some(Key::BrowserBack));
    }

    #[test]
    fn a_key_that_was_down_as_the_focus_came_only_repeats() {
        let mut keyboard = Keyboard::default();
        let space = stroke(Some(Key::Space), Label::Named(NamedKey::Space));
        keyboard.hold(Key::Space);
        assert!(keyboard.press(Key::Space, &space).is_repeat);
        keyboard.release(Key::Space);
        assert!(!keyboard.press(Key::Space, &space).is_repeat);
    }

    #[test]
    fn shortcuts_type_nothing_but_alt_gr_and_option_do() {
        let alt_gr = ModifiersState::CONTROL | ModifiersState::ALT;
        for (state, is_apple, text, is_typed) in [
            (ModifiersState::SHIFT, false, "A", true),
            (ModifiersState::CONTROL, false, "s", false),
            (ModifiersState::ALT, false, "f", false),
            (alt_gr, false, "@", true),
            (alt_gr, false, "t", false),
            (ModifiersState::ALT, true, "å", true),
            (ModifiersState::SUPER, true, "s", false),
            (ModifiersState::CONTROL, true, "a", false),
        ] {
            assert_eq!(keyboard_with(state, is_apple).is_typing(text), is_typed, "{state:?} {text}");
        }
    }

    #[test]
    fn pasting_takes_the_platforms_shortcut() {
        let v = stroke(Some(Key::KeyV), Label::Character('м'));
        let insert = stroke(Some(Key::Insert), Label::Named(NamedKey::Insert));
        assert!(keyboard_with(ModifiersState::CONTROL, false).is_paste(&v));
        assert!(keyboard_with(ModifiersState::SHIFT, false).is_paste(&insert));
        assert!(keyboard_with(ModifiersState::SUPER, true).is_paste(&v));
        assert!(!keyboard_with(ModifiersState::CONTROL, true).is_paste(&v));
        assert!(!keyboard_with(ModifiersState::CONTROL | ModifiersState::ALT, false).is_paste(&v));
    }
}
