//! The edits of a field, for undo and redo.

use std::collections::VecDeque;

use super::navigation::Selection;

/// The most steps that can be undone.
const MAX_STEPS: usize = 1000;

/// One replacement of some bytes by others.
#[derive(Clone, Debug)]
pub(super) struct Change {
    pub start: usize,
    pub removed: String,
    pub inserted: String,
    /// The selection before it.
    pub selection: Selection,
}

/// How a change was made. Those of one kind that follow on from each other are undone together.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum ChangeKind {
    Typing,
    /// Deleting one cluster, on either side of the caret.
    Erasing,
    /// A paste, a cut or any other change that is a step by itself.
    Whole,
}

#[derive(Clone, Debug, Default)]
pub(super) struct History {
    done: VecDeque<Change>,
    undone: Vec<Change>,
    /// The kind of change that can still join the last step.
    open_kind: Option<ChangeKind>,
}

impl History {
    pub fn record(&mut self, change: Change, kind: ChangeKind) {
        self.undone.clear();
        let open_step = self.done.back_mut().filter(|_| self.open_kind == Some(kind));
        let was_joined = open_step.is_some_and(|step| step.join(&change, kind));
        if !was_joined {
            self.done.push_back(change);
        }
        if self.done.len() > MAX_STEPS {
            self.done.pop_front();
        }
        self.open_kind = Some(kind);
    }

    /// Makes the next change a step of its own.
    pub fn seal(&mut self) {
        self.open_kind = None;
    }

    /// The change to take back.
    pub fn undo(&mut self) -> Option<Change> {
        self.seal();
        let change = self.done.pop_back()?;
        self.undone.push(change.clone());
        Some(change)
    }

    /// The change to make again.
    pub fn redo(&mut self) -> Option<Change> {
        self.seal();
        let change = self.undone.pop()?;
        self.done.push_back(change.clone());
        Some(change)
    }
}

impl Change {
    /// Takes in the change that follows it, if the two are one step, and returns whether it did.
    fn join(&mut self, next: &Self, kind: ChangeKind) -> bool {
        match kind {
            ChangeKind::Typing => {
                let follows = next.removed.is_empty() && next.start == self.start + self.inserted.len();
                let starts_word = self.inserted.ends_with(char::is_whitespace)
                    && !next.inserted.starts_with(char::is_whitespace);
                if !follows || starts_word {
                    return false;
                }
                self.inserted.push_str(&next.inserted);
            }
            ChangeKind::Erasing if next.start == self.start => self.removed.push_str(&next.removed),
            ChangeKind::Erasing if next.start + next.removed.len() == self.start => {
                self.start = next.start;
                self.removed.insert_str(0, &next.removed);
            }
            ChangeKind::Erasing | ChangeKind::Whole => return false,
        }
        true
    }
}
