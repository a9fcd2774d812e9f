//! What a game draws in one frame: sprites, and the list that holds them.

pub mod blend_mode;
pub mod list;
pub mod placement;
mod sin_cos;
pub mod sort;
pub mod sprite;
