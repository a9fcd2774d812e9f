//! Drawings whose trees are made only while they are baked.

use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::{Affine2, Vec2};

use super::fingerprint::Digest;
use super::{Hairlines, Node};
use crate::Rect;

/// The bounds of a tree that cannot be made. They are not empty, so it reaches the baker, which reports it.
const BOUNDS_OF_FAILURE: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };

/// What a drawing keeps of its tree.
#[derive(Clone)]
pub(crate) enum Content {
    /// The tree itself.
    Tree(Node),
    /// The tree's hash and a way to make it again, since the trees of all an animation's frames are large.
    Deferred { digest: Digest, hairlines: Option<Hairlines>, rebuild: Arc<dyn Fn() -> Node + Send + Sync> },
    /// A tree that has never been made.
    Lazy(Arc<LazyTree>),
}

impl Content {
    pub fn hairlines(&self) -> Option<Hairlines> {
        match self {
            Self::Tree(root) => root.hairlines(),
            Self::Deferred { hairlines, .. } => *hairlines,
            Self::Lazy(tree) => tree.measure().as_ref().ok()?.hairlines,
        }
    }
}

/// A way to make a tree, which is measured only when its bounds are first asked for.
pub(crate) struct LazyTree {
    /// It stands in for the tree's hash.
    pub identity: u64,
    pub build: Box<dyn Fn() -> Result<Node, String> + Send + Sync>,
    measured: OnceLock<Result<Measurements, String>>,
}

struct Measurements {
    bounds: Rect,
    hairlines: Option<Hairlines>,
}

impl LazyTree {
    pub fn new(identity: u64, build: impl Fn() -> Result<Node, String> + Send + Sync + 'static) -> Self {
        Self { identity, build: Box::new(build), measured: OnceLock::new() }
    }

    fn measure(&self) -> &Result<Measurements, String> {
        self.measured.get_or_init(|| {
            let root = (self.build)()?;
            Ok(Measurements { bounds: root.tight_bounds(Affine2::IDENTITY), hairlines: root.hairlines() })
        })
    }

    /// What the tree paints inside `window`.
    pub fn bounds_within(&self, window: Rect) -> Rect {
        self.measure().as_ref().map_or(BOUNDS_OF_FAILURE, |measured| measured.bounds.intersection(window))
    }

    pub fn failure(&self) -> Option<&str> {
        self.measure().as_ref().err().map(String::as_str)
    }
}

impl fmt::Debug for Content {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Tree(root) => root.fmt(formatter),
            Self::Deferred { .. } => formatter.write_str("Deferred"),
            Self::Lazy(_) => formatter.write_str("Lazy"),
        }
    }
}
