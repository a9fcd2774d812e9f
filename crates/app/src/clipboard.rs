//! The clipboard that a game copies to and pastes from.

/// A clipboard that only this game sees.
#[derive(Debug, Default)]
pub(crate) struct Clipboard {
    pub own_text: Option<String>,
}

impl Clipboard {
    pub fn text(&mut self) -> Option<String> {
        self.own_text.clone()
    }

    pub fn set_text(&mut self, text: String) {
        self.own_text = Some(text);
    }
}
