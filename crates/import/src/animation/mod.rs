//! What the SWF and Lottie readers share: turning timelines into sprites and clips or into puppets, within the limits.

mod builder;
mod cycles;
mod filter_chain;
mod nodes;
mod steps;
mod timeline;

pub(crate) use self::builder::{ArtBuilder, FrameSource};
pub(crate) use self::cycles::find_cycles;
pub(crate) use self::filter_chain::{ColorMatrixRows, FilterChain, MATRIX_COLUMNS};
pub(crate) use self::nodes::{clipped_node, group_node, layer_node, shape_node};
pub(crate) use self::steps::{StepCounter, past_the_steps_of_a_file};
pub(crate) use self::timeline::{Label, ONE_FRAME, Playback, TimelineInfo};

/// The result of evaluating part of a frame. The error is only a cause: [`ArtBuilder`] adds the names of the
/// file and the frame.
pub(crate) type FrameResult<T> = Result<T, String>;
