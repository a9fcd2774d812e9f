//! Decides where in the pages each rectangle goes. Nothing here uses the GPU.

pub mod allocator;
pub mod format;
pub mod growth;
