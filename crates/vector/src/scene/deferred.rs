//! Drawings whose trees are made only while they are baked.

use std::fmt;
use std::sync::Arc;

use super::Node;
use super::fingerprint::Digest;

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
