//! Input as it comes from a window, a web page or a replay's script.

use std::ops::Range;
use std::path::PathBuf;

use glam::Vec2;
use winit::event::{ElementState, TouchPhase};

use super::{Button, DroppedFile, GamepadReport, Key, KeyPress, Modifiers};

/// An event before it is checked against the state of an [`Input`](super::Input). Positions are in physical pixels.
#[derive(Clone, Debug, PartialEq)]
pub(crate) enum RawEvent {
    KeyPressed(KeyPress),
    KeyReleased(Key),
    Modifiers(Modifiers),
    Button(Button, ElementState),
    PointerMoved(Vec2),
    PointerLeft,
    /// The mouse has gone behind one of egui's panels. Its next move brings it out.
    #[cfg(feature = "egui")]
    PointerCovered,
    MouseMotion(Vec2),
    /// In notches.
    Wheel(Vec2),
    Touch {
        id: u64,
        phase: TouchPhase,
        pixel: Vec2,
    },
    Text(String),
    ImePreedit {
        text: String,
        cursor: Option<Range<usize>>,
    },
    ImeCommit(String),
    Paste(String),
    FileHovered(Option<PathBuf>),
    FileHoverCancelled,
    FileDropped(DroppedFile),
    #[cfg_attr(
        all(target_family = "wasm", not(feature = "gamepad")),
        allow(dead_code, reason = "the web has no replays")
    )]
    Gamepad(u32, GamepadReport),
    Focused(bool),
    CloseRequested,
    /// The app is put in the background, where it hears of no release.
    Suspended,
}

impl RawEvent {
    /// Typed text, without its control characters.
    pub fn text(text: &str) -> Self {
        Self::Text(without_controls(text))
    }

    /// An input method's finished text, without its control characters.
    pub fn ime_commit(text: &str) -> Self {
        Self::ImeCommit(without_controls(text))
    }

    /// Pre-edit text. Input methods have been known to give cursors that are backwards or inside a character.
    pub fn ime_preedit(text: &str, cursor: Option<Range<usize>>) -> Self {
        let cursor = cursor.map(|cursor| {
            let start = text.floor_char_boundary(cursor.start.min(cursor.end));
            let end = text.floor_char_boundary(cursor.start.max(cursor.end));
            start..end
        });
        Self::ImePreedit { text: text.to_owned(), cursor }
    }

    /// Pasted text, with Windows' line ends made like all others.
    pub fn paste(text: &str) -> Self {
        Self::Paste(text.replace("\r\n", "\n"))
    }

    /// Whether it says nothing, or holds a number that would spoil every sum that it is added to.
    pub fn is_void(&self) -> bool {
        match self {
            Self::Text(text) | Self::ImeCommit(text) | Self::Paste(text) => text.is_empty(),
            Self::PointerMoved(pixel) | Self::Touch { pixel, .. } => !pixel.is_finite(),
            Self::Wheel(step) | Self::MouseMotion(step) => !step.is_finite(),
            _ => false,
        }
    }
}

fn without_controls(text: &str) -> String {
    text.chars().filter(|character| !character.is_control()).collect()
}
