//! The clipboard that a game copies to and pastes from.

/// The system's clipboard where there is one to reach, and else one that only this game sees.
#[derive(Debug, Default)]
pub(crate) struct Clipboard {
    /// What the game last copied. A web page takes it from here after the frame.
    pub own_text: Option<String>,
    system: Option<system::Clipboard>,
}

impl Clipboard {
    pub fn of_system() -> Self {
        Self { own_text: None, system: system::Clipboard::open() }
    }

    /// The text to paste. A browser gives none here: its paste event does.
    pub fn text(&mut self) -> Option<String> {
        match &mut self.system {
            Some(system) => system.text(),
            None if cfg!(target_family = "wasm") => None,
            None => self.own_text.clone(),
        }
    }

    pub fn set_text(&mut self, text: String) {
        match &mut self.system {
            Some(system) => system.set_text(text),
            None => self.own_text = Some(text),
        }
    }
}

#[cfg(all(
    feature = "clipboard",
    not(any(target_family = "wasm", target_os = "android", target_os = "ios"))
))]
mod system {
    /// On X11 this serves what was copied to other programs, so it lasts as long as the game.
    pub struct Clipboard(arboard::Clipboard);

    impl Clipboard {
        pub fn open() -> Option<Self> {
            arboard::Clipboard::new().ok().map(Self)
        }

        /// There is none if the clipboard is empty, or holds something else.
        pub fn text(&mut self) -> Option<String> {
            self.0.get_text().ok()
        }

        pub fn set_text(&mut self, text: String) {
            // It fails only while another program keeps the clipboard locked, which a game can do nothing about.
            _ = self.0.set_text(text);
        }
    }

    impl std::fmt::Debug for Clipboard {
        fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
            formatter.debug_struct("Clipboard").finish_non_exhaustive()
        }
    }
}

#[cfg(not(all(
    feature = "clipboard",
    not(any(target_family = "wasm", target_os = "android", target_os = "ios"))
)))]
mod system {
    /// There is no such clipboard.
    #[derive(Debug)]
    pub enum Clipboard {}

    impl Clipboard {
        pub fn open() -> Option<Self> {
            None
        }

        pub fn text(&mut self) -> Option<String> {
            match *self {}
        }

        pub fn set_text(&mut self, _: String) {
            match *self {}
        }
    }
}
