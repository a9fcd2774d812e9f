//! What Spritekiln's other crates do to a drawing and games cannot.

use std::sync::Arc;

use glam::{Affine2, Vec2};

use crate::scene::{self, Content, Digest, LazyTree, Node};
use crate::{ColorMap, Drawing, Rect};

/// Reaches the scene tree behind a [`Drawing`].
pub trait DrawingExt {
    /// Measures a tree and makes it a drawing.
    fn from_root(root: Node) -> Self;

    /// The tree. A [deferred](Self::deferred) drawing makes it again for each call.
    fn root(&self) -> Node;

    /// Keeps the bounds and the fingerprint, and lets go of the tree, which `rebuild` must give again.
    #[must_use]
    fn deferred(&self, rebuild: impl Fn() -> Node + Send + Sync + 'static) -> Self;

    /// A drawing whose tree is not made until it is measured or baked. Two with the same `identity` must look the same.
    fn lazy(identity: u64, build: impl Fn() -> Result<Node, String> + Send + Sync + 'static) -> Self;

    /// Why the tree of a [lazy](Self::lazy) drawing cannot be made.
    fn failure(&self) -> Option<&str>;

    /// The same drawing with its tree at hand, if it was deferred.
    #[must_use]
    fn with_tree(&self) -> Self;

    /// Rectangles that together hold all that it paints after `transform`. What is shorter than `small_side` is not
    /// looked into, and nor is a deferred drawing.
    fn painted_parts(&self, transform: Affine2, small_side: f32) -> Vec<Rect>;

    /// The same drawing in other colours.
    #[must_use]
    fn recolored(&self, colors: &ColorMap) -> Self;

    /// A hash that is equal for drawings that look the same around their pivots.
    ///
    /// It can be stored in files: no platform, byte order or Rust version changes how it is computed.
    fn fingerprint(&self, pivot: Vec2) -> u64;
}

#[doc(hidden)]
impl DrawingExt for Drawing {
    fn from_root(root: Node) -> Self {
        Self { bounds: root.tight_bounds(Affine2::IDENTITY), content: Content::Tree(root) }
    }

    fn root(&self) -> Node {
        match &self.content {
            Content::Tree(root) => root.clone(),
            Content::Deferred { rebuild, .. } => rebuild(),
            Content::Lazy(tree) => (tree.build)().unwrap_or_else(|_| Self::default().root()),
        }
    }

    fn deferred(&self, rebuild: impl Fn() -> Node + Send + Sync + 'static) -> Self {
        let content = Content::Deferred { digest: Digest::of(self), rebuild: Arc::new(rebuild) };
        Self { content, bounds: self.bounds() }
    }

    fn lazy(identity: u64, build: impl Fn() -> Result<Node, String> + Send + Sync + 'static) -> Self {
        let everywhere = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };
        Self { content: Content::Lazy(Arc::new(LazyTree::new(identity, build))), bounds: everywhere }
    }

    fn failure(&self) -> Option<&str> {
        match &self.content {
            Content::Lazy(tree) => tree.failure(),
            _ => None,
        }
    }

    fn with_tree(&self) -> Self {
        Self { content: Content::Tree(self.root()), bounds: self.bounds() }
    }

    fn painted_parts(&self, transform: Affine2, small_side: f32) -> Vec<Rect> {
        let bounds = self.bounds().transformed(transform);
        let Content::Tree(root) = &self.content else { return vec![bounds] };
        let mut parts = Vec::new();
        root.add_painted_parts(transform, small_side, &mut parts);
        parts.into_iter().map(|part| part.intersection(bounds)).filter(|part| !part.is_empty()).collect()
    }

    fn recolored(&self, colors: &ColorMap) -> Self {
        scene::recolored(self, colors)
    }

    fn fingerprint(&self, pivot: Vec2) -> u64 {
        scene::fingerprint(self, pivot)
    }
}
