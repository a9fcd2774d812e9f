//! Lists that stay on the GPU from frame to frame.

pub mod blocks;
pub mod layer;
pub mod sprite;
