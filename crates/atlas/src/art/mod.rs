//! What can be baked, and the grids of texels that it is baked on. Nothing here uses the GPU.

pub mod cut;
pub mod grid;
pub mod source;
