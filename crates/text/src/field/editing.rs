//! What changes a field's string: typing, pasting, deleting, composing and undoing.

use std::ops::Range;

use super::TextField;
use super::admission::admitted;
use super::history::{Change, ChangeKind, History};
use super::navigation::Selection;
use super::view::Preedit;
use crate::plain_text::on_one_line;

impl TextField {
    /// Replaces all that it holds, puts the caret at the end, and forgets what could be undone. The string is cleaned and
    /// cut as a pasted one is.
    pub fn set_string(&mut self, string: &str) {
        self.preedit = None;
        self.string.clear();
        self.relayout(Selection::caret(0));
        self.paste(string);
        self.history = History::default();
        if !self.has_focus {
            self.scroll_to(self.view.text.caret(0));
        }
    }

    /// Types text in place of the selection, or commits an input method's text. Each word is one step to undo.
    ///
    /// Control characters are dropped, and so are the clusters that pass the field's [limit](Self::max_length).
    pub fn insert(&mut self, text: &str) {
        self.replace_selection(text, ChangeKind::Typing);
    }

    /// The same as [`insert`](Self::insert), as one step to undo.
    pub fn paste(&mut self, text: &str) {
        self.replace_selection(text, ChangeKind::Whole);
    }

    /// Selects some bytes, widened to whole clusters, with the caret at their end.
    pub fn select(&mut self, range: Range<usize>) {
        self.end_composition();
        self.view.select(Selection { anchor: range.start.min(range.end), focus: range.end });
        self.note_caret_moved();
    }

    /// Takes back the last step, and returns whether there was one.
    pub fn undo(&mut self) -> bool {
        self.end_composition();
        let Some(Change { start, removed, inserted, selection }) = self.history.undo() else { return false };
        self.string.replace_range(start..start + inserted.len(), &removed);
        self.relayout(selection);
        true
    }

    /// Makes the last step that was undone again, and returns whether there was one.
    pub fn redo(&mut self) -> bool {
        self.end_composition();
        let Some(Change { start, removed, inserted, .. }) = self.history.redo() else { return false };
        self.string.replace_range(start..start + removed.len(), &inserted);
        self.relayout(Selection::caret(start + inserted.len()));
        true
    }

    /// Shows an input method's pre-edit text in place of the selection, underlined. An empty one ends that, and the
    /// finished text then comes through [`insert`](Self::insert). `cursor` is the bytes of the pre-edit text that the
    /// input method has selected, and `None` hides the caret.
    pub fn compose(&mut self, text: &str, cursor: Option<Range<usize>>) {
        let clean = on_one_line(text);
        if clean.is_empty() {
            self.end_composition();
            return;
        }
        let before = self.preedit.as_ref().map_or(self.view.selection(), |preedit| preedit.selection);
        let replaced = before.range();
        let cursor_or_end = cursor.clone().unwrap_or(clean.len()..clean.len());
        let [anchor, focus] =
            [cursor_or_end.start, cursor_or_end.end].map(|at| replaced.start + at.min(clean.len()));
        self.preedit =
            Some(Preedit { text: clean, replaced, selection: before, shows_caret: cursor.is_some() });
        self.relayout(Selection { anchor, focus });
    }

    /// Whether an input method has pre-edit text in it. The keys and the pointer then do nothing to it.
    pub fn is_composing(&self) -> bool {
        self.preedit.is_some()
    }

    /// Keeps any pre-edit text as if it had been typed. Do that before a click, and tell the input method to drop it.
    pub fn finish_composition(&mut self) {
        if let Some(text) = self.preedit.as_ref().map(|preedit| preedit.text.clone()) {
            self.insert(&text);
        }
    }

    pub(super) fn end_composition(&mut self) {
        if let Some(preedit) = self.preedit.take() {
            self.relayout(preedit.selection);
        }
    }

    fn replace_selection(&mut self, text: &str, kind: ChangeKind) {
        self.end_composition();
        let insertion = admitted(text, &self.string, self.selection(), &self.settings);
        if !insertion.is_empty() {
            self.replace(self.selection(), &insertion, kind);
        }
    }

    pub(super) fn replace(&mut self, range: Range<usize>, inserted: &str, kind: ChangeKind) {
        if range.is_empty() && inserted.is_empty() {
            return;
        }
        let start = range.start;
        let removed = self.string[range.clone()].to_owned();
        let selection = self.view.selection();
        self.history.record(Change { start, removed, inserted: inserted.to_owned(), selection }, kind);
        self.string.replace_range(range, inserted);
        self.relayout(Selection::caret(start + inserted.len()));
    }
}
