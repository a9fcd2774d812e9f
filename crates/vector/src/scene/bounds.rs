//! How much of the plane a node paints.

use glam::Affine2;
use tiny_skia_path::Transform;

use super::outline::to_rect;
use super::{Layer, Mask, Node, NodeKind, Outline};
use crate::Rect;

impl Node {
    /// The bounds of what the node paints after `transform`, following curves and strokes closely.
    pub fn tight_bounds(&self, transform: Affine2) -> Rect {
        if self.loose_bounds().is_empty() {
            return Rect::EMPTY;
        }
        match self.kind() {
            NodeKind::Shape(shape) => shape.outline.tight_bounds(transform),
            NodeKind::Layer(layer) => layer.tight_bounds(transform * layer.transform),
        }
    }
}

impl Layer {
    /// Holds what the children paint, in the layer's own coordinates.
    pub fn content_bounds(&self) -> Rect {
        self.children.iter().map(Node::loose_bounds).fold(Rect::EMPTY, Rect::union)
    }

    /// Holds what the filter makes of the children, in the layer's own coordinates.
    pub fn filtered_bounds(&self) -> Rect {
        let content = self.content_bounds();
        self.filter.as_ref().map_or(content, |filter| filter.bounds(content))
    }

    /// Holds what is left of the layer after its clip and mask, in its own coordinates.
    pub fn visible_bounds(&self) -> Rect {
        let clip = self.clip.as_ref().map(Outline::loose_bounds);
        let mask = self.mask.as_ref().and_then(Mask::confining).map(Node::loose_bounds);
        clip.into_iter().chain(mask).fold(self.filtered_bounds(), Rect::intersection)
    }

    pub(super) fn loose_bounds(&self) -> Rect {
        if self.opacity == 0.0 || self.transform.matrix2.determinant() == 0.0 {
            return Rect::EMPTY;
        }
        self.visible_bounds().transformed(self.transform)
    }

    fn tight_content_bounds(&self, transform: Affine2) -> Rect {
        self.children.iter().fold(Rect::EMPTY, |bounds, child| {
            let cannot_grow = bounds.encloses(child.loose_bounds().transformed(transform));
            if cannot_grow { bounds } else { bounds.union(child.tight_bounds(transform)) }
        })
    }

    fn tight_bounds(&self, transform: Affine2) -> Rect {
        let content = match &self.filter {
            Some(filter) => {
                filter.bounds(self.tight_content_bounds(Affine2::IDENTITY)).transformed(transform)
            }
            None => self.tight_content_bounds(transform),
        };
        let clip = self.clip.as_ref().map(|clip| clip.tight_bounds(transform));
        let mask = self.mask.as_ref().and_then(Mask::confining).map(|mask| mask.tight_bounds(transform));
        clip.into_iter().chain(mask).fold(content, Rect::intersection)
    }
}

impl Outline {
    /// The bounds of the area after `transform`.
    pub fn tight_bounds(&self, transform: Affine2) -> Rect {
        let [a, b, c, d, e, f] = transform.to_cols_array();
        self.to_fill(self.loose_bounds().size().max_element() * 2e-5)
            .and_then(|(path, _)| path.into_owned().transform(Transform::from_row(a, b, c, d, e, f)))
            .and_then(|path| path.compute_tight_bounds())
            .map_or(Rect::EMPTY, to_rect)
    }
}
