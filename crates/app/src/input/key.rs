//! The keys of a keyboard. They are a type of our own, so that a new version of winit breaks no game.

use winit::keyboard::KeyCode;

macro_rules! keys {
    ($($name:ident)*) => {
        /// A place on the keyboard, named as browsers do: after the key that a US keyboard has there.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Key {
            $(#[doc = concat!("The place of `", stringify!($name), "`.")] $name,)*
        }

        impl Key {
            /// The name that browsers have for it, which egui reads too.
            #[cfg(feature = "egui")]
            pub(crate) fn name(self) -> &'static str {
                match self {
                    $(Self::$name => stringify!($name),)*
                }
            }

            /// The key that a browser has this name for.
            #[cfg(target_family = "wasm")]
            pub(crate) fn from_name(name: &str) -> Option<Self> {
                match name {
                    $(stringify!($name) => Some(Self::$name),)*
                    _ => None,
                }
            }
        }

        /// The key for one of winit's codes, unless it is a key that we have no name for.
        pub(crate) fn key_for_code(code: KeyCode) -> Option<Key> {
            match code {
                $(KeyCode::$name => Some(Key::$name),)*
                _ => None,
            }
        }
    };
}

keys! {
    KeyA KeyB KeyC KeyD KeyE KeyF KeyG KeyH KeyI KeyJ KeyK KeyL KeyM
    KeyN KeyO KeyP KeyQ KeyR KeyS KeyT KeyU KeyV KeyW KeyX KeyY KeyZ
    Digit0 Digit1 Digit2 Digit3 Digit4 Digit5 Digit6 Digit7 Digit8 Digit9
    F1 F2 F3 F4 F5 F6 F7 F8 F9 F10 F11 F12
    ArrowDown ArrowLeft ArrowRight ArrowUp Home End PageDown PageUp Insert Delete
    Backspace Enter Escape Space Tab CapsLock NumLock ScrollLock Pause PrintScreen ContextMenu
    AltLeft AltRight ControlLeft ControlRight ShiftLeft ShiftRight SuperLeft SuperRight
    Backquote Backslash BracketLeft BracketRight Comma Equal Minus Period Quote Semicolon Slash
    IntlBackslash IntlRo IntlYen BrowserBack
    Numpad0 Numpad1 Numpad2 Numpad3 Numpad4 Numpad5 Numpad6 Numpad7 Numpad8 Numpad9
    NumpadAdd NumpadDecimal NumpadDivide NumpadEnter NumpadMultiply NumpadSubtract
}
