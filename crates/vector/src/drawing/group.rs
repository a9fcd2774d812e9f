//! The builder for drawings that are made in code.

use std::sync::Arc;

use glam::Affine2;

use crate::scene::{Layer, Node, NodeError, Outline, Shape};
use crate::{Paint, Path, Stroke};

/// Shapes and inner groups, painted in the order they are added. Builds a [`Drawing`](crate::Drawing).
#[derive(Clone, Debug, Default)]
#[must_use]
pub struct Group {
    layer: Layer,
    /// Whether the clip is an empty path, which `Layer::clip` cannot hold.
    clips_everything: bool,
    /// The builder's methods cannot fail, so `Drawing::new` reports this later.
    first_error: Option<NodeError>,
}

impl Group {
    /// An empty group.
    pub fn new() -> Self {
        Self::default()
    }

    /// Paints the inside of a path.
    pub fn fill(self, path: Path, paint: impl Into<Paint>) -> Self {
        let rule = path.rule;
        self.paint(path, paint.into(), |path| Ok(Outline::Fill(path, rule)))
    }

    /// Paints a line along a path. A number is a plain stroke of that width.
    pub fn stroke(self, path: Path, stroke: impl Into<Stroke>, paint: impl Into<Paint>) -> Self {
        self.paint(path, paint.into(), |path| {
            let style = stroke.into().finish()?;
            Ok(Outline::Stroke(path, style))
        })
    }

    /// Adds an inner group.
    pub fn group(self, group: Self) -> Self {
        self.push(group.finish())
    }

    /// Transforms the whole group, with its clip.
    pub fn transformed(mut self, transform: Affine2) -> Self {
        self.layer.transform = transform * self.layer.transform;
        self
    }

    /// Fades the group as one picture, so its shapes do not show through each other.
    pub fn opacity(mut self, opacity: f32) -> Self {
        self.layer.opacity = opacity.clamp(0.0, 1.0);
        self
    }

    /// Shows only what is inside the path.
    pub fn clip(mut self, path: Path) -> Self {
        let rule = path.rule;
        match path.finish() {
            Ok(path) => {
                self.clips_everything = path.is_none();
                self.layer.clip = path.map(|path| Outline::Fill(Arc::new(path), rule));
                self
            }
            Err(error) => self.fail(error),
        }
    }

    /// Adds the shape that `to_outline` makes of a path. An empty path adds nothing.
    fn paint(
        self,
        path: Path,
        paint: Paint,
        to_outline: impl FnOnce(Arc<tiny_skia_path::Path>) -> Result<Outline, NodeError>,
    ) -> Self {
        let path = match path.finish() {
            Ok(Some(path)) => Arc::new(path),
            Ok(None) => return self,
            Err(error) => return self.fail(error),
        };
        match to_outline(path) {
            Ok(outline) => self.push(Node::shape(Shape { outline, brush: paint.0, opacity: 1.0 })),
            Err(error) => self.fail(error),
        }
    }

    fn push(mut self, node: Result<Node, NodeError>) -> Self {
        match node {
            Ok(node) => {
                self.layer.children.push(node);
                self
            }
            Err(error) => self.fail(error),
        }
    }

    fn fail(mut self, error: NodeError) -> Self {
        if self.first_error.is_none() {
            self.first_error = Some(error);
        }
        self
    }

    pub(crate) fn finish(mut self) -> Result<Node, NodeError> {
        if let Some(error) = self.first_error {
            return Err(error);
        }
        if self.clips_everything {
            self.layer.children.clear();
        }
        Node::layer(self.layer)
    }
}
