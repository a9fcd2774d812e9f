//! Frame animation: clips, and the players that step through them.

mod frames;
pub mod numbered;
pub mod playback;
pub mod player;
pub mod playhead;
pub mod sprite_art;

pub use self::frames::{Clip, ClipExt, ClipFrame};
