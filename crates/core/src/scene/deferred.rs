//! Drawings whose trees are made only while they are baked.

use std::fmt;
use std::sync::Arc;

use super::Node;
use super::fingerprint::Digest;
use crate::Drawing;

#[derive(Clone)]
pub(crate) enum Content {
    Tree(Node),
    Deferred(Digest, Arc<dyn Fn() -> Node + Send + Sync>),
}

impl fmt::Debug for Content {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tree(root) => root.fmt(formatter),
            Self::Deferred(..) => formatter.write_str("Deferred"),
        }
    }
}

/// Keeps a drawing's measures and lets go of its tree, which `remake` must give again.
pub fn deferred(drawing: &Drawing, remake: impl Fn() -> Node + Send + Sync + 'static) -> Drawing {
    Drawing { content: Content::Deferred(Digest::of(drawing), Arc::new(remake)), bounds: drawing.bounds }
}

/// The tree of a drawing.
pub fn root(drawing: &Drawing) -> Node {
    match &drawing.content {
        Content::Tree(root) => root.clone(),
        Content::Deferred(_, remake) => remake(),
    }
}
