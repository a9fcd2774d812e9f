//! Which key does what in a text field, on each platform.

use super::navigation::Motion;

/// Whose shortcuts a [`TextField`](crate::TextField) has.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_text::*;
/// fn suit_browser(field: &mut TextField, user_agent: &str) {
///     field.set_keymap(if user_agent.contains("Mac") { Keymap::Apple } else { Keymap::Standard });
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Keymap {
    /// Those of Windows, Linux and Android, which use Control.
    Standard,
    /// Those of macOS and iOS, which use Command and Option, and have Emacs's keys on Control.
    Apple,
}

/// The keymap of the platform that the program was built for.
impl Default for Keymap {
    fn default() -> Self {
        if cfg!(target_vendor = "apple") { Self::Apple } else { Self::Standard }
    }
}

/// A key that can mean something to a [`TextField`](crate::TextField).
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_text::*;
/// fn erase(field: &mut TextField) {
///     field.press_key(Keystroke::new(EditKey::Backspace));
/// }
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum EditKey {
    /// The left arrow.
    Left,
    /// The right arrow.
    Right,
    /// The up arrow.
    Up,
    /// The down arrow.
    Down,
    /// Home.
    Home,
    /// End.
    End,
    /// Page Up.
    PageUp,
    /// Page Down.
    PageDown,
    /// Backspace.
    Backspace,
    /// Delete.
    Delete,
    /// Insert.
    Insert,
    /// Enter or Return.
    Enter,
    /// Escape.
    Escape,
    /// The key that types this character, for shortcuts. The typing itself comes through
    /// [`insert`](crate::TextField::insert).
    Character(char),
}

/// A key and the modifiers that are held with it.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_text::*;
/// let select_all = Keystroke::new(EditKey::Character('a')).control(true);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[must_use]
pub struct Keystroke {
    key: EditKey,
    shift: bool,
    control: bool,
    alt: bool,
    command: bool,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Command {
    /// Moves the caret, or with Shift the end of the selection.
    Move(Motion),
    /// Deletes the selection, or else up to where a motion leads.
    Delete(Motion),
    SelectAll,
    Copy,
    Cut,
    Paste,
    Undo,
    Redo,
    NewLine,
    Submit,
    Leave,
}

/// The one modifier, besides Shift, that a keystroke has.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Modifier {
    None,
    Control,
    Alt,
    Command,
}

impl Keystroke {
    /// The key with no modifiers.
    pub fn new(key: EditKey) -> Self {
        let key = match key {
            EditKey::Character(character) => EditKey::Character(character.to_ascii_lowercase()),
            other => other,
        };
        Self { key, shift: false, control: false, alt: false, command: false }
    }

    /// Says whether Shift is held.
    pub fn shift(self, is_held: bool) -> Self {
        Self { shift: is_held, ..self }
    }

    /// Says whether Control is held.
    pub fn control(self, is_held: bool) -> Self {
        Self { control: is_held, ..self }
    }

    /// Says whether Alt is held, which Apple calls Option.
    pub fn alt(self, is_held: bool) -> Self {
        Self { alt: is_held, ..self }
    }

    /// Says whether Apple's Command key is held, which is elsewhere the Windows or Super key.
    pub fn command(self, is_held: bool) -> Self {
        Self { command: is_held, ..self }
    }

    pub(super) fn extends_selection(self) -> bool {
        self.shift
    }

    pub(super) fn to_command(self, keymap: Keymap) -> Option<Command> {
        let modifier = match (self.control, self.alt, self.command) {
            (false, false, false) => Modifier::None,
            (true, false, false) => Modifier::Control,
            (false, true, false) => Modifier::Alt,
            (false, false, true) => Modifier::Command,
            // Windows reports AltGr, which types characters, as Control with Alt.
            _ => return None,
        };
        match keymap {
            Keymap::Standard => {
                self.standard_command(modifier).or_else(|| self.common_command(modifier, Modifier::Control))
            }
            Keymap::Apple => {
                self.apple_command(modifier).or_else(|| self.common_command(modifier, Modifier::Command))
            }
        }
    }

    /// `shortcut` is the modifier that the platform's shortcuts have.
    fn common_command(self, modifier: Modifier, shortcut: Modifier) -> Option<Command> {
        if modifier == shortcut {
            return Some(match self.key {
                EditKey::Character('a') => Command::SelectAll,
                EditKey::Character('c') => Command::Copy,
                EditKey::Character('x') => Command::Cut,
                EditKey::Character('v') => Command::Paste,
                EditKey::Character('z') if self.shift => Command::Redo,
                EditKey::Character('z') => Command::Undo,
                EditKey::Enter => Command::Submit,
                _ => return None,
            });
        }
        Some(match (modifier, self.key) {
            (Modifier::None, EditKey::Left) => Command::Move(Motion::Left),
            (Modifier::None, EditKey::Right) => Command::Move(Motion::Right),
            (Modifier::None, EditKey::Up) => Command::Move(Motion::Lines(-1)),
            (Modifier::None, EditKey::Down) => Command::Move(Motion::Lines(1)),
            (Modifier::None, EditKey::PageUp) => Command::Move(Motion::Pages(-1)),
            (Modifier::None, EditKey::PageDown) => Command::Move(Motion::Pages(1)),
            (Modifier::None, EditKey::Backspace) => Command::Delete(Motion::Back),
            (Modifier::None, EditKey::Delete) => Command::Delete(Motion::Forward),
            (Modifier::None, EditKey::Enter) => Command::NewLine,
            (Modifier::None, EditKey::Escape) => Command::Leave,
            _ => return None,
        })
    }

    fn standard_command(self, modifier: Modifier) -> Option<Command> {
        Some(match (modifier, self.key) {
            (Modifier::None, EditKey::Home) => Command::Move(Motion::LineStart),
            (Modifier::None, EditKey::End) => Command::Move(Motion::LineEnd),
            (Modifier::None, EditKey::Delete) if self.shift => Command::Cut,
            (Modifier::None, EditKey::Insert) if self.shift => Command::Paste,
            (Modifier::Control, EditKey::Insert) => Command::Copy,
            (Modifier::Control, EditKey::Left) => Command::Move(Motion::WordLeft),
            (Modifier::Control, EditKey::Right) => Command::Move(Motion::WordRight),
            (Modifier::Control, EditKey::Home) => Command::Move(Motion::TextStart),
            (Modifier::Control, EditKey::End) => Command::Move(Motion::TextEnd),
            (Modifier::Control, EditKey::Backspace) => Command::Delete(Motion::WordBack),
            (Modifier::Control, EditKey::Delete) => Command::Delete(Motion::WordForward),
            (Modifier::Control, EditKey::Character('y')) => Command::Redo,
            _ => return None,
        })
    }

    fn apple_command(self, modifier: Modifier) -> Option<Command> {
        Some(match (modifier, self.key) {
            (Modifier::None, EditKey::Home) | (Modifier::Command, EditKey::Up) => {
                Command::Move(Motion::TextStart)
            }
            (Modifier::None, EditKey::End) | (Modifier::Command, EditKey::Down) => {
                Command::Move(Motion::TextEnd)
            }
            (Modifier::Command, EditKey::Left) => Command::Move(Motion::LineLeft),
            (Modifier::Command, EditKey::Right) => Command::Move(Motion::LineRight),
            (Modifier::Command, EditKey::Backspace) => Command::Delete(Motion::LineStart),
            (Modifier::Alt, EditKey::Left) => Command::Move(Motion::WordLeft),
            (Modifier::Alt, EditKey::Right) => Command::Move(Motion::WordRight),
            (Modifier::Alt, EditKey::Backspace) => Command::Delete(Motion::WordBack),
            (Modifier::Alt, EditKey::Delete) => Command::Delete(Motion::WordForward),
            (Modifier::Control, EditKey::Character('a')) => Command::Move(Motion::LineStart),
            (Modifier::Control, EditKey::Character('e')) => Command::Move(Motion::LineEnd),
            (Modifier::Control, EditKey::Character('b')) => Command::Move(Motion::Back),
            (Modifier::Control, EditKey::Character('f')) => Command::Move(Motion::Forward),
            (Modifier::Control, EditKey::Character('p')) => Command::Move(Motion::Lines(-1)),
            (Modifier::Control, EditKey::Character('n')) => Command::Move(Motion::Lines(1)),
            (Modifier::Control, EditKey::Character('h')) => Command::Delete(Motion::Back),
            (Modifier::Control, EditKey::Character('d')) => Command::Delete(Motion::Forward),
            (Modifier::Control, EditKey::Character('k')) => Command::Delete(Motion::LineEnd),
            _ => return None,
        })
    }
}
