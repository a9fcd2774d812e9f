//! The keys with which a visitor leaves, reloads or zooms a page. A game hears them, and never keeps them from the browser.

use crate::Modifiers;

/// These work alone and with any modifier.
const PLAIN_KEYS: [&str; 7] = ["F5", "F6", "F11", "F12", "BrowserBack", "BrowserForward", "BrowserRefresh"];
/// With the command key these reload, go to the address bar, zoom, and change the tab.
const COMMAND_KEYS: [&str; 11] = ["r", "R", "l", "L", "+", "=", "-", "_", "0", "PageUp", "PageDown"];
/// A layout that is not Latin has its shortcuts for reloading and for the address bar in these places.
const COMMAND_CODES: [&str; 2] = ["KeyR", "KeyL"];

/// A key's press, in a `KeyboardEvent`'s terms.
pub(super) struct Press {
    pub key: String,
    pub code: String,
    pub modifiers: Modifiers,
    pub is_apple: bool,
    /// Whether the game accepts text.
    pub is_typing: bool,
}

impl Press {
    pub fn is_for_browser(&self) -> bool {
        PLAIN_KEYS.contains(&self.key.as_str())
            || self.moves_focus()
            || self.is_command()
            || self.moves_in_history()
    }

    /// While the game accepts text, Tab goes from one of its fields to the next.
    fn moves_focus(&self) -> bool {
        self.key == "Tab" && (!self.is_typing || self.modifiers.is_shortcut())
    }

    fn is_command(&self) -> bool {
        // Windows reports AltGr as Control with Alt.
        if !self.modifiers.command || self.modifiers.alt {
            return false;
        }
        if self.key.is_ascii() {
            COMMAND_KEYS.contains(&self.key.as_str())
        } else {
            COMMAND_CODES.contains(&self.code.as_str())
        }
    }

    fn moves_in_history(&self) -> bool {
        let is_arrow = matches!(self.key.as_str(), "ArrowLeft" | "ArrowRight");
        if !self.is_apple {
            return self.modifiers.alt && is_arrow;
        }
        // In a text, Command with an arrow goes to an end of the line.
        let is_bracket = matches!(self.key.as_str(), "[" | "]");
        self.modifiers.command && (is_bracket || (is_arrow && !self.is_typing))
    }
}
