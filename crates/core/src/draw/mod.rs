//! What a game draws in one frame: sprites, and the list that holds them.

pub mod applied_effect;
pub mod blend_mode;
pub mod detail;
pub mod effect_source;
pub mod figure;
pub mod list;
pub mod list_ext;
pub mod map_chunk;
pub mod placement;
mod placement_buffer;
pub mod sin_cos;
pub mod sort;
pub mod sprite;
pub mod style;
pub mod tasks;
pub mod tint;
mod y_sort;
