//! Frame animation: clips, and the players that step through them.

mod frames;
pub mod player;

pub use self::frames::{Clip, ClipExt, ClipFrame};
