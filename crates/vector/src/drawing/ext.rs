//! What Spritekiln's other crates do to a drawing and games cannot.

use std::any::Any;
use std::sync::Arc;

use glam::{Affine2, Vec2};

use crate::scene::{self, Content, Digest, LazyTree, Node, Summary, TreeSource};
use crate::{ColorMap, Drawing, Rect};

const EVERYWHERE: Rect = Rect { min: Vec2::NEG_INFINITY, max: Vec2::INFINITY };

/// Reaches the scene tree behind a [`Drawing`].
pub trait DrawingExt {
    /// Measures a tree and makes it a drawing.
    fn from_root(root: Node) -> Self;

    /// The tree. A [deferred](Self::deferred) drawing makes it again for each call.
    fn root(&self) -> Node;

    /// Keeps the bounds and the fingerprint, and lets go of the tree, which `source` must give again.
    #[must_use]
    fn deferred(&self, source: impl TreeSource) -> Self;

    /// A drawing whose tree is not made until it is measured or baked. Two with the same `identity` must look the same.
    fn lazy(identity: u64, source: impl TreeSource) -> Self;

    /// A drawing that was stored as its [summary](Self::summary). `identity` is as for a [lazy](Self::lazy) one.
    fn stored(summary: Summary, identity: u64, source: impl TreeSource) -> Self;

    /// What a store keeps of it, besides its tree.
    fn summary(&self) -> Summary;

    /// What makes its tree, unless that is at hand.
    fn source(&self) -> Option<&dyn Any>;

    /// The tree, or why it cannot be made.
    fn checked_root(&self) -> Result<Node, String>;

    /// Why the tree of a [lazy](Self::lazy) drawing cannot be made.
    fn failure(&self) -> Option<&str>;

    /// Whether it has strokes that are never thinner than a pixel.
    fn has_hairlines(&self) -> bool;

    /// The area that it paints when it is baked through this transform, in its own coordinates. That is more than
    /// its bounds if it has hairlines and a pixel is wider than they were measured.
    fn bounds_under(&self, to_pixels: Affine2) -> Rect;

    /// The same drawing with its tree at hand, and its hairlines as wide as they are under this transform.
    fn resolved_for(&self, to_pixels: Affine2) -> Result<Drawing, String>;

    /// Rectangles that together hold all that it paints after `transform`. What is shorter than `small_side` is not
    /// looked into, and nor is a tree that would have to be made for this alone.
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
        Self { bounds: root.tight_bounds(Affine2::IDENTITY), crop: EVERYWHERE, content: Content::Tree(root) }
    }

    fn root(&self) -> Node {
        self.checked_root().unwrap_or_else(|_| Self::default().root())
    }

    fn checked_root(&self) -> Result<Node, String> {
        match &self.content {
            Content::Tree(root) => Ok(root.clone()),
            Content::Deferred { source, .. } => source.build(),
            Content::Lazy(tree) => tree.source.build(),
        }
    }

    fn stored(summary: Summary, identity: u64, source: impl TreeSource) -> Self {
        let Summary { bounds, crop, hairlines } = summary;
        let Some(bounds) = bounds else { return Self::lazy(identity, source).cropped(crop) };
        let digest = Digest::standing_for(identity, bounds);
        Self { content: Content::Deferred { digest, hairlines, source: Arc::new(source) }, bounds, crop }
    }

    fn summary(&self) -> Summary {
        match self.content {
            Content::Lazy(_) => Summary { bounds: None, crop: self.crop, hairlines: None },
            _ => Summary { bounds: Some(self.bounds), crop: self.crop, hairlines: self.content.hairlines() },
        }
    }

    fn source(&self) -> Option<&dyn Any> {
        Some(self.content.source()?)
    }

    fn deferred(&self, source: impl TreeSource) -> Self {
        let hairlines = self.content.hairlines();
        let content = Content::Deferred { digest: Digest::of(self), hairlines, source: Arc::new(source) };
        Self { content, bounds: self.bounds(), crop: self.crop }
    }

    fn lazy(identity: u64, source: impl TreeSource) -> Self {
        let content = Content::Lazy(Arc::new(LazyTree::new(identity, source)));
        Self { content, bounds: EVERYWHERE, crop: EVERYWHERE }
    }

    fn failure(&self) -> Option<&str> {
        match &self.content {
            Content::Lazy(tree) => tree.failure(),
            _ => None,
        }
    }

    fn has_hairlines(&self) -> bool {
        self.content.hairlines().is_some()
    }

    fn bounds_under(&self, to_pixels: Affine2) -> Rect {
        let bounds = self.bounds();
        match self.content.hairlines() {
            Some(hairlines) if !bounds.is_empty() => {
                bounds.expanded(hairlines.margin(to_pixels)).intersection(self.crop)
            }
            _ => bounds,
        }
    }

    fn resolved_for(&self, to_pixels: Affine2) -> Result<Drawing, String> {
        let root = self.checked_root()?.with_hairlines_resolved(to_pixels);
        Ok(Self { content: Content::Tree(root), bounds: self.bounds_under(to_pixels), crop: self.crop })
    }

    fn painted_parts(&self, transform: Affine2, small_side: f32) -> Vec<Rect> {
        let bounds = self.bounds().transformed(transform);
        let root = self.content.source().is_none_or(TreeSource::keeps_tree).then(|| self.checked_root());
        let Some(Ok(root)) = root else { return vec![bounds] };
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
