//! The items in the `app` module of both facades.

#[cfg(target_os = "android")]
pub use spritekiln_app::AndroidApp;
#[cfg(feature = "text")]
pub use spritekiln_app::FieldResponse;
#[cfg(not(target_family = "wasm"))]
pub use spritekiln_app::Replay;
pub use spritekiln_app::{
    App, Button, ButtonEvent, Commands, Cursor, DroppedFile, Event, Fetch, Frame, Game, Gamepad,
    GamepadButton, GamepadEvent, Input, Key, KeyPress, Modifiers, Pinch, Scaling, Side, Touch, report_errors,
};
