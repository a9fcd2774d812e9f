//! Carries out the commands that keys give a field.

use super::history::ChangeKind;
use super::keymap::Command;
use super::navigation::Motion;
use super::{Keystroke, TextField};

/// What came of a [key's press](TextField::press_key), and what is left for the caller to do.
///
/// ```
/// # use spritekiln_core::*;
/// # use spritekiln_text::*;
/// fn press(field: &mut TextField, keystroke: Keystroke, clipboard: &mut String) {
///     match field.press_key(keystroke) {
///         KeyOutcome::Copy(text) => *clipboard = text,
///         KeyOutcome::Paste => field.paste(clipboard),
///         _ => {}
///     }
/// }
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum KeyOutcome {
    /// The key means nothing to the field.
    Ignored,
    /// The field has dealt with it.
    Handled,
    /// Put this text on the clipboard.
    Copy(String),
    /// Give the clipboard's text to [`TextField::paste`].
    Paste,
    /// The player has finished with this string.
    Submit(String),
}

impl TextField {
    /// Does what a key does on the field's [platform](Self::set_keymap). Call it for the repeats of a key too.
    /// Escape takes the focus away.
    pub fn press_key(&mut self, keystroke: Keystroke) -> KeyOutcome {
        let Some(command) = keystroke.to_command(self.settings.keymap) else { return KeyOutcome::Ignored };
        // Some platforms report the keys that an input method has used.
        if self.is_composing() {
            return KeyOutcome::Handled;
        }
        match command {
            Command::Move(motion) => {
                self.view.move_focus(motion, keystroke.extends_selection());
                self.note_caret_moved();
            }
            Command::Delete(motion) => self.delete(motion),
            Command::SelectAll => self.select(0..self.string.len()),
            Command::Copy | Command::Cut if self.selection().is_empty() => {}
            Command::Copy => return KeyOutcome::Copy(self.selected().to_owned()),
            Command::Cut => {
                let cut = self.selected().to_owned();
                self.replace(self.selection(), "", ChangeKind::Whole);
                return KeyOutcome::Copy(cut);
            }
            Command::Paste => return KeyOutcome::Paste,
            Command::Undo => _ = self.undo(),
            Command::Redo => _ = self.redo(),
            Command::NewLine if self.settings.is_multiline => self.insert("\n"),
            Command::NewLine | Command::Submit => return self.submit(),
            Command::Leave => self.set_focus(false),
        }
        KeyOutcome::Handled
    }

    fn delete(&mut self, motion: Motion) {
        let before = self.view.selection();
        if !before.range().is_empty() {
            self.replace(before.range(), "", ChangeKind::Whole);
            return;
        }
        self.view.move_focus(motion, true);
        // At the end of a line, deleting to its end takes the line break.
        if matches!(motion, Motion::LineEnd) && self.selection().is_empty() {
            self.view.move_focus(Motion::Forward, true);
        }
        let range = self.selection();
        self.view.select(before);
        let is_one_cluster = matches!(motion, Motion::Back | Motion::Forward);
        self.replace(range, "", if is_one_cluster { ChangeKind::Erasing } else { ChangeKind::Whole });
    }

    fn submit(&mut self) -> KeyOutcome {
        let submitted = self.string.clone();
        if self.settings.clears_on_submit {
            self.set_string("");
        }
        KeyOutcome::Submit(submitted)
    }
}
