//! Everything that needs a GPU, in one binary so that it is linked once.
//!
//! On Linux each test runs on Vulkan, and on GL under WebGL2's limits.

mod art;
mod atlases;
mod baking;
mod batching;
mod compare;
mod effects;
mod gpu;
mod offscreen;
mod reloading;
mod scenes;
mod targets;
