//! Draws one frame of a composition.

use glam::{Affine2, Vec2};
use kurbo::Affine;
use spritekiln_core::internal::{Brush, Layer as SceneLayer, Mask as SceneMask, Node, Outline, Shape};
use spritekiln_core::{Rect, Sampling};

use super::animation::{Animation, ROOT_COMPOSITION};
use super::layer::{Content, Layer, Precomposition};
use super::mask::apply_masks;
use super::shapes::draw_elements;
use super::transform::to_affine2;
use crate::animation::{FrameResult, StepCounter, layer_node, shape_node};

/// Editors write frame 12 as 12.0000005, and a layer that starts there must show in frame 12.
const TIME_TOLERANCE: f64 = 1e-3;

impl Animation {
    /// Returns the nodes of a composition's layers, from the bottom up.
    pub fn draw_composition(
        &self,
        composition: usize,
        time: f64,
        steps: &mut StepCounter,
    ) -> FrameResult<Vec<Node>> {
        let layers = &self.compositions[composition];
        steps.spend(layers.len() as u64)?;
        let mut nodes = Vec::new();
        for layer in layers.iter().rev() {
            if !layer.is_visible || !is_active(layer, time) {
                continue;
            }
            match self.draw_blended_layer(layer, layers, time, steps) {
                Ok(node) => nodes.push(node),
                // An error names only the outermost layer.
                Err(cause) if composition == ROOT_COMPOSITION => {
                    return Err(format!("{}: {cause}", layer.name));
                }
                Err(cause) => return Err(cause),
            }
        }
        Ok(nodes)
    }

    fn draw_blended_layer(
        &self,
        layer: &Layer,
        siblings: &[Layer],
        time: f64,
        steps: &mut StepCounter,
    ) -> FrameResult<Node> {
        let drawn = self.draw_layer(layer, siblings, time, steps)?;
        layer_node(SceneLayer { blend: layer.blend, ..drawn })
    }

    /// Draws a layer with its masks and its track matte, in its composition's coordinates.
    fn draw_layer(
        &self,
        layer: &Layer,
        siblings: &[Layer],
        time: f64,
        steps: &mut StepCounter,
    ) -> FrameResult<SceneLayer> {
        let opacity = layer.transform.opacity.fraction(time) as f32;
        if opacity == 0.0 || !is_active(layer, time) {
            return Ok(SceneLayer::default());
        }
        let transform = to_affine2(transform_with_parents(layer, siblings, time, steps)?);
        let children = self.draw_content(&layer.content, time, steps)?;
        let mut drawn = SceneLayer { transform, opacity, ..SceneLayer::of(children) };
        apply_masks(&layer.masks, &mut drawn, time, steps)?;

        let Some(matte) = layer.matte else { return Ok(drawn) };
        let drawn_matte =
            steps.nested(|steps| self.draw_layer(&siblings[matte.layer], siblings, time, steps))?;
        let mask = SceneMask { content: layer_node(drawn_matte)?, kind: matte.kind };
        Ok(SceneLayer { mask: Some(mask), ..SceneLayer::of(vec![layer_node(drawn)?]) })
    }

    fn draw_content(&self, content: &Content, time: f64, steps: &mut StepCounter) -> FrameResult<Vec<Node>> {
        let node = match content {
            Content::Null => return Ok(Vec::new()),
            Content::Shapes(elements) => return draw_elements(elements, time, steps),
            Content::Solid { color, size } => draw_rectangle(Brush::Solid(*color), *size, Vec2::ONE)?,
            Content::Image { bitmap, scale } => {
                let brush = Brush::Bitmap(bitmap.clone(), Sampling::Smooth);
                draw_rectangle(brush, bitmap.size().as_vec2(), *scale)?
            }
            Content::Precomposition(precomposition) => {
                self.draw_precomposition(precomposition, time, steps)?
            }
        };
        Ok(vec![node])
    }

    fn draw_precomposition(
        &self,
        layer: &Precomposition,
        time: f64,
        steps: &mut StepCounter,
    ) -> FrameResult<Node> {
        let inner_time = match &layer.time_remap {
            Some(seconds) => seconds.scalar(time, 0.0) * self.frame_rate,
            None => (time - layer.start_time) / layer.time_stretch,
        };
        let children = steps.nested(|steps| self.draw_composition(layer.composition, inner_time, steps))?;
        layer_node(SceneLayer { clip: layer.size.and_then(rectangle), ..SceneLayer::of(children) })
    }
}

/// Whether the time lies between the layer's in point and its out point.
fn is_active(layer: &Layer, time: f64) -> bool {
    layer.frames.contains(&(time + TIME_TOLERANCE))
}

/// The transform from a layer's coordinates to its composition's.
fn transform_with_parents(
    layer: &Layer,
    siblings: &[Layer],
    time: f64,
    steps: &mut StepCounter,
) -> FrameResult<Affine> {
    let mut transform = Affine::IDENTITY;
    let mut next = Some(layer);
    while let Some(ancestor) = next {
        steps.spend_on_element()?;
        transform = ancestor.transform.at(time) * transform;
        next = ancestor.parent.and_then(|parent| siblings.get(parent));
    }
    Ok(transform)
}

fn rectangle(size: Vec2) -> Option<Outline> {
    Outline::rect(Rect::new(Vec2::ZERO, size))
}

fn draw_rectangle(brush: Brush, size: Vec2, scale: Vec2) -> FrameResult<Node> {
    let mut children = Vec::new();
    if let Some(outline) = rectangle(size) {
        children.push(shape_node(Shape { outline, brush, opacity: 1.0 })?);
    }
    layer_node(SceneLayer { transform: Affine2::from_scale(scale), ..SceneLayer::of(children) })
}
