//! Tells the shaders where the texels of each quad are.

pub mod parameters;
pub mod table;
