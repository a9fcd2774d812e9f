//! Drawings whose trees are made only while they are baked.

use std::fmt;
use std::sync::Arc;

use super::Node;
use super::fingerprint::Digest;

/// What a drawing keeps of its tree.
#[derive(Clone)]
pub(crate) enum Content {
    /// The tree itself.
    Tree(Node),
    /// The tree's hash and a way to make it again, since the trees of all an animation's frames are large.
    Deferred { digest: Digest, rebuild: Arc<dyn Fn() -> Node + Send + Sync> },
}

impl fmt::Debug for Content {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tree(root) => root.fmt(formatter),
            Self::Deferred { .. } => formatter.write_str("Deferred"),
        }
    }
}
