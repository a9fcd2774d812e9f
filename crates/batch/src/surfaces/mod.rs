//! What a list draws off screen before the host's pass: the pictures of groups, the steps of their chains, and the
//! masks that a shader cannot work out by itself.
//!
//! The builder lists each such surface in a `plan`, and `chain` adds those of post-processing. The surfaces of one
//! stage do not read each other, so `packing` puts them side by side on one of the pooled `sheets`, and they share
//! its `passes`.

pub mod chain;
mod packing;
pub mod passes;
pub mod plan;
pub mod sheets;
