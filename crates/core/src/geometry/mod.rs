//! What is drawn straight from its geometry in each frame, and is never baked.

pub mod mesh;
pub mod path;
pub mod rope;
pub mod shape;
