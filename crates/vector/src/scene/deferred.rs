//! Drawings whose trees are made only while they are baked.

use std::any::Any;
use std::fmt;
use std::sync::{Arc, OnceLock};

use glam::{Affine2, Vec2};

use super::fingerprint::Digest;
use super::{Hairlines, Node};
use crate::Rect;

/// The bounds of a tree that cannot be made. They are not empty, so it reaches the baker, which reports it.
const BOUNDS_OF_FAILURE: Rect = Rect { min: Vec2::ZERO, max: Vec2::ONE };

/// Makes the tree of a drawing whenever it is needed.
pub trait TreeSource: Any + Send + Sync {
    /// The tree, or why there is none.
    fn build(&self) -> Result<Node, String>;

    /// Whether it keeps the tree once that is made, so that asking again costs nothing.
    fn keeps_tree(&self) -> bool {
        false
    }
}

impl<F: Fn() -> Result<Node, String> + Send + Sync + 'static> TreeSource for F {
    fn build(&self) -> Result<Node, String> {
        self()
    }
}

/// All that is known of a drawing without its tree.
#[derive(Clone, Copy, Debug)]
pub struct Summary {
    /// The area that it paints. A lazy drawing has not been measured.
    pub bounds: Option<Rect>,
    /// The area that it is cropped to.
    pub crop: Rect,
    /// How far its hairlines can outgrow its bounds, if it has any and has been measured.
    pub hairlines: Option<Hairlines>,
}

/// What a drawing keeps of its tree.
#[derive(Clone)]
pub(crate) enum Content {
    /// The tree itself.
    Tree(Node),
    /// The tree's hash and a way to make it again, since the trees of all an animation's frames are large.
    Deferred { digest: Digest, hairlines: Option<Hairlines>, source: Arc<dyn TreeSource> },
    /// A tree that has never been made.
    Lazy(Arc<LazyTree>),
}

impl Content {
    pub fn source(&self) -> Option<&dyn TreeSource> {
        match self {
            Self::Tree(_) => None,
            Self::Deferred { source, .. } => Some(&**source),
            Self::Lazy(tree) => Some(&*tree.source),
        }
    }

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
    pub source: Box<dyn TreeSource>,
    measured: OnceLock<Result<Measurements, String>>,
}

struct Measurements {
    bounds: Rect,
    hairlines: Option<Hairlines>,
}

impl LazyTree {
    pub fn new(identity: u64, source: impl TreeSource) -> Self {
        Self { identity, source: Box::new(source), measured: OnceLock::new() }
    }

    fn measure(&self) -> &Result<Measurements, String> {
        self.measured.get_or_init(|| {
            let root = self.source.build()?;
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
