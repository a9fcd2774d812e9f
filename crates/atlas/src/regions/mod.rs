//! Says where each sprite's texels are, to the batch and to the shaders.

pub mod metrics;
pub mod parameters;
pub mod table;
