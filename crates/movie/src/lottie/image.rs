//! The pictures of image layers and solids.

use glam::{Affine2, Vec2};
use spritekiln_core::Rect;
use spritekiln_core::internal::{Brush, Layer as SceneLayer, Node, Outline, Shape};

use crate::{FrameResult, clipped_node, group_node, layer_node, shape_node};

/// A picture whose proportions are within this share of its asset's is stretched to it, and not cropped.
const PROPORTION_TOLERANCE: f32 = 1e-4;

/// A picture that lies from the origin to its size.
#[derive(Clone)]
pub struct Image {
    pub node: Node,
    pub size: Vec2,
}

impl Image {
    /// Scales it, in proportion, to cover a size, and crops it to that around its middle.
    pub fn filling(self, size: Vec2) -> FrameResult<Self> {
        let scales = size / self.size;
        let is_cropped = scales.max_element() / scales.min_element() > 1.0 + PROPORTION_TOLERANCE;
        let scale = if is_cropped { Vec2::splat(scales.max_element()) } else { scales };
        let transform = Affine2::from_scale_angle_translation(scale, 0.0, (size - self.size * scale) / 2.0);
        let mut node = layer_node(SceneLayer { transform, ..SceneLayer::of(vec![self.node]) })?;
        if is_cropped {
            node = clipped_node(vec![node], Rect::new(Vec2::ZERO, size))?;
        }
        Ok(Self { node, size })
    }
}

/// A rectangle from the origin.
pub fn filled_rectangle(brush: Brush, size: Vec2) -> FrameResult<Node> {
    match Outline::rect(Rect::new(Vec2::ZERO, size)) {
        Some(outline) => shape_node(Shape { outline, brush, opacity: 1.0 }),
        None => group_node(Vec::new()),
    }
}
