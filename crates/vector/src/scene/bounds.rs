//! How much of the plane a node paints.

use glam::Affine2;
use tiny_skia_path::Transform;

use super::outline::to_rect;
use super::{Layer, Mask, Node, NodeKind, Outline};
use crate::Rect;

/// A stroke is measured to this share of its size.
const RELATIVE_TOLERANCE: f32 = 2e-5;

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
    /// Loose bounds of what the children paint, in the layer's own coordinates.
    pub fn content_bounds(&self) -> Rect {
        self.children.iter().map(Node::loose_bounds).fold(Rect::EMPTY, Rect::union)
    }

    /// Loose bounds of what the filter makes of the children, in the layer's own coordinates.
    pub fn filtered_bounds(&self) -> Rect {
        let content = self.content_bounds();
        match &self.filter {
            Some(filter) => filter.bounds(content),
            None => content,
        }
    }

    /// Loose bounds of what is left of the layer after its clip and mask, in its own coordinates.
    pub fn visible_bounds(&self) -> Rect {
        let mut bounds = self.filtered_bounds();
        if let Some(clip) = &self.clip {
            bounds = bounds.intersection(clip.loose_bounds());
        }
        if let Some(mask) = self.mask.as_ref().and_then(Mask::confining_content) {
            bounds = bounds.intersection(mask.loose_bounds());
        }
        bounds
    }

    pub(super) fn loose_bounds(&self) -> Rect {
        if self.opacity == 0.0 || self.transform.matrix2.determinant() == 0.0 {
            return Rect::EMPTY;
        }
        self.visible_bounds().transformed(self.transform)
    }

    fn tight_content_bounds(&self, transform: Affine2) -> Rect {
        let mut bounds = Rect::EMPTY;
        for child in &self.children {
            // Tight bounds are slow to find, so a child that cannot add to them is skipped.
            if !bounds.encloses(child.loose_bounds().transformed(transform)) {
                bounds = bounds.union(child.tight_bounds(transform));
            }
        }
        bounds
    }

    fn tight_bounds(&self, transform: Affine2) -> Rect {
        let mut bounds = match &self.filter {
            Some(filter) => {
                filter.bounds(self.tight_content_bounds(Affine2::IDENTITY)).transformed(transform)
            }
            None => self.tight_content_bounds(transform),
        };
        if let Some(clip) = &self.clip {
            bounds = bounds.intersection(clip.tight_bounds(transform));
        }
        if let Some(mask) = self.mask.as_ref().and_then(Mask::confining_content) {
            bounds = bounds.intersection(mask.tight_bounds(transform));
        }
        bounds
    }
}

impl Outline {
    /// The bounds of the area after `transform`.
    pub fn tight_bounds(&self, transform: Affine2) -> Rect {
        let tolerance = self.loose_bounds().size().max_element() * RELATIVE_TOLERANCE;
        let Some((path, _)) = self.to_fill(tolerance) else { return Rect::EMPTY };
        let Some(path) = path.into_owned().transform(to_skia_transform(transform)) else {
            return Rect::EMPTY;
        };
        path.compute_tight_bounds().map_or(Rect::EMPTY, to_rect)
    }
}

fn to_skia_transform(transform: Affine2) -> Transform {
    let [scale_x, skew_y, skew_x, scale_y, x, y] = transform.to_cols_array();
    Transform::from_row(scale_x, skew_y, skew_x, scale_y, x, y)
}
