//! The plug-in in whole apps: most with no renderer, and the example in a window.

mod baking;
mod changing;
mod game;
mod loading;
mod playing;
#[cfg(target_os = "linux")]
mod window;
