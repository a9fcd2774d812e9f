//! What runs around Spritekiln's renderer: a window with input and a frame loop, replays with no window,
//! a statistics overlay and hot reload.
//!
//! Games depend on the `spritekiln` crate, which re-exports the stable part of this one.
//!
//! ```
//! # #[cfg(feature = "window")] {
//! # use spritekiln_app::App;
//! # use spritekiln_core::Library;
//! let mut game = App::new("Test", [8.0, 8.0]).replay(Library::new(), [8, 8], |_| {})?;
//! assert_eq!(game.play(30)?.picture()?.dimensions(), (8, 8));
//! # }
//! # Ok::<(), spritekiln_core::Error>(())
//! ```

#[cfg(feature = "window")]
mod alarm;
#[cfg(feature = "window")]
mod app;
#[cfg(feature = "window")]
mod clipboard;
#[cfg(feature = "window")]
mod commands;
#[cfg(feature = "window")]
mod fetch;
#[cfg(feature = "window")]
mod frame;
#[cfg(feature = "window")]
mod game;
#[cfg(feature = "egui")]
mod gui;
#[cfg(feature = "window")]
mod input;
#[cfg(feature = "overlay")]
mod overlay;
#[cfg(feature = "hot-reload")]
mod reloader;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
mod replay;
#[cfg(feature = "window")]
mod window;

#[cfg(feature = "window")]
pub use app::{App, Scaling};
#[cfg(feature = "window")]
pub use commands::Commands;
#[cfg(feature = "egui")]
pub use egui;
#[cfg(feature = "window")]
pub use fetch::Fetch;
#[cfg(all(feature = "window", feature = "text"))]
pub use frame::FieldResponse;
#[cfg(feature = "window")]
pub use frame::{Cursor, Frame};
#[cfg(feature = "window")]
pub use game::Game;
#[cfg(feature = "window")]
pub use input::{
    Button, ButtonEvent, DroppedFile, Event, Gamepad, GamepadButton, GamepadEvent, Input, Key, KeyPress,
    Modifiers, Pinch, Side, Touch,
};
#[cfg(feature = "overlay")]
pub use overlay::Overlay;
#[cfg(feature = "hot-reload")]
pub use reloader::Reloader;
#[cfg(all(feature = "window", not(target_family = "wasm")))]
pub use replay::Replay;
#[cfg(feature = "window")]
pub use window::report_errors;
#[cfg(feature = "winit-030")]
pub use winit;
#[cfg(all(feature = "window", target_os = "android"))]
pub use winit::platform::android::activity::AndroidApp;
