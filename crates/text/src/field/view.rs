//! Lays out a field's string, with any pre-edit text in it.

use std::ops::Range;

use spritekiln_core::Text;
use spritekiln_core::internal::TextExt;

use super::navigation::{Navigator, Selection};
use super::{Settings, TextField};
use crate::RichText;
use crate::layout::lay_out;

/// What an input method is composing.
#[derive(Clone, Debug)]
pub(super) struct Preedit {
    pub text: String,
    /// The bytes of the field's string that it shows in place of.
    pub replaced: Range<usize>,
    /// The selection to go back to when it ends.
    pub selection: Selection,
    pub shows_caret: bool,
}

impl Preedit {
    /// Its bytes in the string that is laid out.
    pub fn range(&self) -> Range<usize> {
        self.replaced.start..self.replaced.start + self.text.len()
    }
}

/// Lays out a string as a field with these settings shows it.
pub(super) fn navigator_for(string: &str, settings: &Settings) -> Navigator {
    let size = settings.area.size();
    let width = if settings.is_multiline { size.x } else { f32::INFINITY };
    let laid_out = lay_out(&RichText::new().plain(string), &settings.style.clone().wrap(width));
    Navigator::new(Text::from_layout(laid_out.layout), laid_out.shaped, size.y)
}

impl TextField {
    /// Lays out the string with any pre-edit text, and selects in that.
    pub(super) fn relayout(&mut self, selection: Selection) {
        let mut shown = self.string.clone();
        if let Some(preedit) = &self.preedit {
            shown.replace_range(preedit.replaced.clone(), &preedit.text);
        }
        self.view = navigator_for(&shown, &self.settings);
        self.view.select(selection);
        self.reveal_caret();
    }

    pub(super) fn apply_settings(&mut self) {
        let hint = &self.settings.placeholder;
        self.placeholder = (!hint.is_empty()).then(|| navigator_for(hint, &self.settings).text);
        self.relayout(self.view.selection());
    }

    pub(super) fn note_caret_moved(&mut self) {
        self.history.seal();
        self.reveal_caret();
    }
}
