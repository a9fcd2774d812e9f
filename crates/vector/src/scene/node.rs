//! The nodes of a drawing, which are checked against the limits as they are built.

use std::sync::Arc;

use super::{Brush, Hairlines, Layer, Outline};
use crate::Rect;

/// Why a node cannot be built.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum NodeError {
    /// Names the thing that holds a NaN or an infinity.
    #[error("{0} is not a finite number")]
    NotFinite(&'static str),
    /// A dash length is negative or not finite.
    #[error("dash lengths must be finite and not negative")]
    Dashes,
    /// See [`Node::MAX_DEPTH`].
    #[error("groups and effects are nested past the limit of {}", Node::MAX_DEPTH)]
    TooDeep,
    /// See [`Node::MAX_PATH_SEGMENTS`].
    #[error("a path has more than the limit of {} segments and dashes", Node::MAX_PATH_SEGMENTS)]
    PathTooLong,
    /// See [`Node::MAX_SEGMENTS`].
    #[error("the art has more than the limit of {} path segments, counting each copy", Node::MAX_SEGMENTS)]
    TooComplex,
}

/// An area and its colour.
#[derive(Clone, Debug)]
pub struct Shape {
    /// Where to paint.
    pub outline: Outline,
    /// What to paint.
    pub brush: Brush,
    /// From 0 to 1.
    pub opacity: f32,
}

/// What a node is.
#[derive(Debug)]
pub enum NodeKind {
    /// A leaf.
    Shape(Shape),
    /// A branch.
    Layer(Layer),
}

/// A checked, measured and immutable part of a drawing. Cloning shares it.
#[derive(Clone, Debug)]
pub struct Node(Arc<MeasuredNode>);

/// A node with the totals of its subtree, so that building a parent never walks the tree.
#[derive(Debug)]
struct MeasuredNode {
    kind: NodeKind,
    loose_bounds: Rect,
    depth: u32,
    segments: u64,
    blends: bool,
    hairlines: Option<Hairlines>,
}

impl Node {
    /// The deepest nesting. It bounds the recursion of everything that walks a drawing.
    pub const MAX_DEPTH: u32 = 256;
    /// The most segments in one path.
    pub const MAX_PATH_SEGMENTS: u64 = 500_000;
    /// The most segments in one drawing.
    pub const MAX_SEGMENTS: u64 = 20_000_000;

    /// Checks a shape.
    pub fn shape(shape: Shape) -> Result<Self, NodeError> {
        if let Outline::Stroke(_, style) = &shape.outline
            && !style.is_finite()
        {
            return Err(NodeError::NotFinite("a stroke's width or mitre limit"));
        }
        if matches!(&shape.brush, Brush::Gradient(gradient) if !gradient.is_finite()) {
            return Err(NodeError::NotFinite("a position in a gradient"));
        }
        let segments = checked_segments(&shape.outline)?;
        let bounds = shape.outline.loose_bounds();
        Self::new(NodeKind::Shape(shape), bounds, segments)
    }

    /// Checks a layer.
    pub fn layer(layer: Layer) -> Result<Self, NodeError> {
        if !layer.transform.is_finite() || !layer.opacity.is_finite() {
            return Err(NodeError::NotFinite("a group's transform or opacity"));
        }
        let segments = match &layer.clip {
            Some(clip) => checked_segments(clip)?,
            // A layer counts as one segment, so that the limit also bounds a tree of empty layers.
            None => 1,
        };
        let bounds = layer.loose_bounds();
        Self::new(NodeKind::Layer(layer), bounds, segments)
    }

    fn new(kind: NodeKind, loose_bounds: Rect, own_segments: u64) -> Result<Self, NodeError> {
        let mut depth = 1;
        let mut segments = own_segments;
        for dependency in kind.dependencies() {
            depth = depth.max(dependency.0.depth + 1);
            segments += dependency.0.segments;
        }
        let mut blends = false;
        if let NodeKind::Layer(layer) = &kind {
            if let Some(filter) = &layer.filter {
                depth += filter.depth();
            }
            blends = layer.blend.is_some() || layer.children.iter().any(Self::blends);
        }
        if depth > Self::MAX_DEPTH {
            return Err(NodeError::TooDeep);
        }
        if segments > Self::MAX_SEGMENTS {
            return Err(NodeError::TooComplex);
        }
        let loose_bounds = if loose_bounds.is_empty() { Rect::EMPTY } else { loose_bounds };
        if !loose_bounds.size().is_finite() {
            return Err(NodeError::NotFinite("the size of a shape or group"));
        }
        let hairlines = Hairlines::of(&kind);
        Ok(Self(Arc::new(MeasuredNode { kind, loose_bounds, depth, segments, blends, hairlines })))
    }

    pub(crate) fn hairlines(&self) -> Option<Hairlines> {
        self.0.hairlines
    }

    /// Whether it, or a layer in it, has a blend mode.
    pub fn blends(&self) -> bool {
        self.0.blends
    }

    /// The path segments that drawing it takes, counting each copy.
    pub fn segments(&self) -> u64 {
        self.0.segments
    }

    /// It is equal for the clones of a node, for as long as one of them lives.
    pub fn address(&self) -> usize {
        Arc::as_ptr(&self.0).addr()
    }

    /// The shape or the layer.
    pub fn kind(&self) -> &NodeKind {
        &self.0.kind
    }

    /// Bounds that hold all that the node paints, in its parent's coordinates.
    pub fn loose_bounds(&self) -> Rect {
        self.0.loose_bounds
    }
}

impl NodeKind {
    /// Every node that is drawn in order to draw this one.
    pub fn dependencies(&self) -> Vec<&Node> {
        match self {
            Self::Shape(Shape { brush: Brush::Pattern(pattern), .. }) => vec![&pattern.cell],
            Self::Shape(_) => Vec::new(),
            Self::Layer(layer) => {
                let mask = layer.mask.as_ref().map(|mask| &mask.content);
                let images = layer.filter.iter().flat_map(|filter| filter.images());
                layer.children.iter().chain(mask).chain(images).collect()
            }
        }
    }
}

fn checked_segments(outline: &Outline) -> Result<u64, NodeError> {
    let segments = outline.segments();
    if segments > Node::MAX_PATH_SEGMENTS {
        return Err(NodeError::PathTooLong);
    }
    Ok(segments)
}
