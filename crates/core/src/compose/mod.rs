//! What applies to a part of a list as a whole: masks, groups and post-processing.

pub mod grading;
pub mod group;
pub mod mask;
pub mod nesting;
pub mod post_process;
