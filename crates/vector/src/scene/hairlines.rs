//! Strokes that are never thinner than a pixel, and so have no width until a scale is chosen.
//!
//! Until then they are measured as if a unit were a pixel.

use std::sync::Arc;

use glam::{Affine2, Vec2};
use tiny_skia_path::{Path, Transform};

use super::{
    Brush, Filter, GradientBrush, Layer, Mask, Node, NodeError, NodeKind, Outline, Pattern, Shape,
    StrokeStyle,
};
use crate::internal::axis_scales;

/// A pen whose sides differ by less than this share is round.
const ROUNDNESS_TOLERANCE: f32 = 1e-3;

/// How far the hairlines in a node can outgrow its bounds.
#[derive(Clone, Copy, Debug)]
pub struct Hairlines {
    /// The least width that any of them was measured with.
    pub width: f32,
    /// The farthest that any of them strays from its path, in widths.
    pub reach: f32,
}

impl Hairlines {
    pub(super) fn of(kind: &NodeKind) -> Option<Self> {
        match kind {
            NodeKind::Shape(Shape { outline: Outline::Stroke(_, style), .. }) => {
                let width = style.stroke.width;
                style.true_width.map(|_| Self { width, reach: style.reach() / width })
            }
            NodeKind::Shape(_) => None,
            NodeKind::Layer(layer) => {
                let inner = Self::in_layer(layer)?;
                Some(Self { width: inner.width * axis_scales(layer.transform).min_element(), ..inner })
            }
        }
    }

    /// In the layer's own coordinates.
    fn in_layer(layer: &Layer) -> Option<Self> {
        let mask = layer.mask.as_ref().map(|mask| &mask.content);
        layer.children.iter().chain(mask).filter_map(Node::hairlines).reduce(Self::joined)
    }

    fn joined(self, other: Self) -> Self {
        Self { width: self.width.min(other.width), reach: self.reach.max(other.reach) }
    }

    /// What bounds must grow by, in their own units, to hold the hairlines under a transform to pixels.
    pub(crate) fn margin(self, to_pixels: Affine2) -> Vec2 {
        let margin = (pixel_size(to_pixels) - self.width).max(Vec2::ZERO) * self.reach;
        if margin.is_finite() { margin } else { Vec2::ZERO }
    }
}

fn pixel_size(to_pixels: Affine2) -> Vec2 {
    axis_scales(to_pixels).recip()
}

impl Node {
    /// The same node, with each hairline made the plain stroke that it is under a transform to pixels.
    pub(crate) fn with_hairlines_resolved(&self, to_pixels: Affine2) -> Self {
        if self.hairlines().is_none() {
            return self.clone();
        }
        let resolved = match self.kind() {
            NodeKind::Shape(shape) => resolve_shape(shape, to_pixels),
            NodeKind::Layer(layer) => resolve_layer(layer, to_pixels * layer.transform),
        };
        // It fails only under a transform that flattens the node, or at the limit on depth.
        resolved.unwrap_or_else(|_| self.clone())
    }
}

fn resolve_layer(layer: &Layer, to_pixels: Affine2) -> Result<Node, NodeError> {
    let resolve = |node: &Node| node.with_hairlines_resolved(to_pixels);
    let margin = Hairlines::in_layer(layer).map_or(Vec2::ZERO, |hairlines| hairlines.margin(to_pixels));
    Node::layer(Layer {
        children: layer.children.iter().map(resolve).collect(),
        mask: layer.mask.as_ref().map(|mask| Mask { content: resolve(&mask.content), kind: mask.kind }),
        filter: layer.filter.as_ref().map(|filter| Arc::new(with_wider_regions(filter, margin))),
        clip: layer.clip.clone(),
        ..*layer
    })
}

/// A filter's regions were fitted to the bounds of its content, and would cut a line that has outgrown them.
fn with_wider_regions(filter: &Filter, margin: Vec2) -> Filter {
    let mut steps = filter.steps.clone();
    for step in &mut steps {
        step.region = step.region.expanded(margin);
    }
    Filter { region: filter.region.expanded(margin), steps }
}

fn resolve_shape(shape: &Shape, to_pixels: Affine2) -> Result<Node, NodeError> {
    let Outline::Stroke(path, style @ StrokeStyle { true_width: Some(true_width), .. }) = &shape.outline
    else {
        return Node::shape(shape.clone());
    };
    let pen_size = pixel_size(to_pixels).max(Vec2::splat(*true_width));
    let style = style.with_width(pen_size.x);
    let stretch = pen_size.y / pen_size.x;
    if (stretch - 1.0).abs() > ROUNDNESS_TOLERANCE
        && let Some((path, brush)) = squashed(path, &shape.brush, stretch)
    {
        // Only a round pen can stroke, so a layer stretches the pen and the squashed shape together.
        let outline = Outline::Stroke(Arc::new(path), style);
        let stroke = Node::shape(Shape { outline, brush, opacity: shape.opacity })?;
        let transform = Affine2::from_scale(Vec2::new(1.0, stretch));
        return Node::layer(Layer { transform, ..Layer::of(vec![stroke]) });
    }
    Node::shape(Shape { outline: Outline::Stroke(path.clone(), style), ..shape.clone() })
}

/// A path and its brush with their heights divided by `stretch`. A bitmap brush has no transform to do that with.
fn squashed(path: &Path, brush: &Brush, stretch: f32) -> Option<(Path, Brush)> {
    let squash = Affine2::from_scale(Vec2::new(1.0, stretch.recip()));
    let brush = match brush {
        Brush::Solid(_) => brush.clone(),
        Brush::Gradient(gradient) => {
            let transform = squash * gradient.transform;
            Brush::Gradient(Arc::new(GradientBrush { transform, ..GradientBrush::clone(gradient) }))
        }
        Brush::Pattern(pattern) => {
            let transform = squash * pattern.transform;
            Brush::Pattern(Arc::new(Pattern { cell: pattern.cell.clone(), size: pattern.size, transform }))
        }
        Brush::Bitmap(..) => return None,
    };
    let path = path.clone().transform(Transform::from_scale(1.0, stretch.recip()))?;
    Some((path, brush))
}
