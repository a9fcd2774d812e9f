//! Builds the scene nodes of a frame, with errors that [`ArtBuilder`](super::ArtBuilder) can report.

use spritekiln_core::Rect;
use spritekiln_core::internal::{Layer, Node, Outline, Shape};

use crate::FrameResult;

pub fn shape_node(shape: Shape) -> FrameResult<Node> {
    Node::shape(shape).map_err(|error| error.to_string())
}

pub fn layer_node(layer: Layer) -> FrameResult<Node> {
    Node::layer(layer).map_err(|error| error.to_string())
}

/// A layer that only holds its children.
pub fn group_node(children: Vec<Node>) -> FrameResult<Node> {
    layer_node(Layer::of(children))
}

/// A layer that clips its children to a rectangle.
pub fn clipped_node(children: Vec<Node>, clip: Rect) -> FrameResult<Node> {
    layer_node(Layer { clip: Outline::rect(clip), ..Layer::of(children) })
}
