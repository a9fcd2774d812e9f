//! Lottie and Flash timelines as plain data, and the drawing of any frame from them. It holds no parser, so that a game
//! can play what a pack stores.
//!
//! Games see none of this crate, and any of it may change in any release.
#![allow(
    missing_docs,
    reason = "its fields are public only for the readers and the pack, and most names say it all"
)]

pub mod lottie;
pub mod swf;

mod filter_chain;
mod linear_light;
mod nodes;
mod recipe;
mod role;
mod steps;

pub use filter_chain::{ColorMatrixRows, FilterChain, MATRIX_COLUMNS};
pub use linear_light::mixed_in_linear_light;
pub use nodes::{clipped_node, group_node, layer_node, shape_node};
pub use recipe::{DeferredFrame, Recipe, StepBudget, labelled, scaled};
pub use role::Role;
pub use steps::{StepCounter, past_the_steps_of_a_file};

/// The result of evaluating part of a frame. The error is only a cause, to which the caller adds the names of the file
/// and the frame.
pub type FrameResult<T> = Result<T, String>;
