//! A window, input and a frame loop, for games that have no wgpu loop of their own.

#[cfg(target_os = "android")]
pub use spritekiln_app::AndroidApp;
#[cfg(feature = "text")]
pub use spritekiln_app::FieldResponse;
#[cfg(not(target_family = "wasm"))]
pub use spritekiln_app::Replay;
#[cfg(feature = "egui")]
#[doc(no_inline)]
pub use spritekiln_app::egui;
#[cfg(feature = "winit-030")]
#[doc(no_inline)]
pub use spritekiln_app::winit;
pub use spritekiln_app::{
    App, Button, ButtonEvent, Commands, Cursor, DroppedFile, Event, Fetch, Frame, Game, Gamepad,
    GamepadButton, GamepadEvent, Input, Key, KeyPress, Modifiers, Scaling, Side, Touch, report_errors,
};
