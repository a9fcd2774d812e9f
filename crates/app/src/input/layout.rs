//! What a keyboard's layout makes of a place: a logical key, and a character for shortcuts.

use winit::keyboard::NamedKey;

use super::Key;

/// Unicode's Latin letters end here, with those of Latin Extended-B.
const LAST_LATIN_LETTER: char = '\u{24f}';

/// The keys that give a character on a US keyboard.
#[rustfmt::skip]
const US_CHARACTERS: [(Key, char); 48] = [
    (Key::KeyA, 'a'), (Key::KeyB, 'b'), (Key::KeyC, 'c'), (Key::KeyD, 'd'), (Key::KeyE, 'e'), (Key::KeyF, 'f'),
    (Key::KeyG, 'g'), (Key::KeyH, 'h'), (Key::KeyI, 'i'), (Key::KeyJ, 'j'), (Key::KeyK, 'k'), (Key::KeyL, 'l'),
    (Key::KeyM, 'm'), (Key::KeyN, 'n'), (Key::KeyO, 'o'), (Key::KeyP, 'p'), (Key::KeyQ, 'q'), (Key::KeyR, 'r'),
    (Key::KeyS, 's'), (Key::KeyT, 't'), (Key::KeyU, 'u'), (Key::KeyV, 'v'), (Key::KeyW, 'w'), (Key::KeyX, 'x'),
    (Key::KeyY, 'y'), (Key::KeyZ, 'z'), (Key::Digit0, '0'), (Key::Digit1, '1'), (Key::Digit2, '2'),
    (Key::Digit3, '3'), (Key::Digit4, '4'), (Key::Digit5, '5'), (Key::Digit6, '6'), (Key::Digit7, '7'),
    (Key::Digit8, '8'), (Key::Digit9, '9'), (Key::Backquote, '`'), (Key::Backslash, '\\'), (Key::BracketLeft, '['),
    (Key::BracketRight, ']'), (Key::Comma, ','), (Key::Equal, '='), (Key::Minus, '-'), (Key::Period, '.'),
    (Key::Quote, '\''), (Key::Semicolon, ';'), (Key::Slash, '/'), (Key::Space, ' '),
];

/// What the layout has on a key.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Label {
    Character(char),
    Named(NamedKey),
    /// A dead key, or a platform that does not tell.
    Unknown,
}

impl Label {
    /// The label for a key that gives this text.
    pub fn of_text(text: &str) -> Self {
        let mut characters = text.chars();
        match (characters.next(), characters.next()) {
            (Some(character), None) if !character.is_control() => Self::Character(character),
            _ => Self::Unknown,
        }
    }

    /// The key that has this label on a US keyboard.
    pub fn logical_key(self) -> Option<Key> {
        match self {
            Self::Character(character) => us_key(character.to_ascii_lowercase()),
            Self::Named(name) => key_for_name(name),
            Self::Unknown => None,
        }
    }

    /// The character for shortcuts, for a key at this place.
    pub fn character(self, place: Key) -> Option<char> {
        match self {
            Self::Character(character) if character <= LAST_LATIN_LETTER => character.to_lowercase().next(),
            Self::Named(NamedKey::Space) => Some(' '),
            Self::Named(_) => None,
            Self::Character(_) | Self::Unknown => us_character(place),
        }
    }
}

fn us_character(place: Key) -> Option<char> {
    US_CHARACTERS.iter().find(|(key, _)| *key == place).map(|(_, character)| *character)
}

fn us_key(wanted: char) -> Option<Key> {
    US_CHARACTERS.iter().find(|(_, character)| *character == wanted).map(|(key, _)| *key)
}

/// Covers the keys that layouts move, that the number pad doubles, and that Android gives no place for.
fn key_for_name(name: NamedKey) -> Option<Key> {
    Some(match name {
        NamedKey::ArrowDown => Key::ArrowDown,
        NamedKey::ArrowLeft => Key::ArrowLeft,
        NamedKey::ArrowRight => Key::ArrowRight,
        NamedKey::ArrowUp => Key::ArrowUp,
        NamedKey::Backspace => Key::Backspace,
        NamedKey::BrowserBack | NamedKey::GoBack => Key::BrowserBack,
        NamedKey::CapsLock => Key::CapsLock,
        NamedKey::ContextMenu => Key::ContextMenu,
        NamedKey::Delete => Key::Delete,
        NamedKey::End => Key::End,
        NamedKey::Enter => Key::Enter,
        NamedKey::Escape => Key::Escape,
        NamedKey::Home => Key::Home,
        NamedKey::Insert => Key::Insert,
        NamedKey::PageDown => Key::PageDown,
        NamedKey::PageUp => Key::PageUp,
        NamedKey::Space => Key::Space,
        NamedKey::Tab => Key::Tab,
        _ => return None,
    })
}
