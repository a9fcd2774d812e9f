//! Draws one frame of a composition.

use glam::{Affine2, Vec2};
use kurbo::Affine;
use spritekiln_core::Rect;
use spritekiln_core::internal::{Brush, Layer as SceneLayer, Mask as SceneMask, Node, Outline};

use crate::lottie::{
    Animation, Content, Layer, Placement, Precomposition, ROOT_COMPOSITION, apply_masks, draw_elements,
    filled_rectangle, to_affine2,
};
use crate::{FrameResult, StepCounter, layer_node};

/// The layers of one composition at one time.
#[derive(Clone, Copy)]
pub struct Moment {
    pub composition: usize,
    pub time: f64,
}

impl Animation {
    /// Returns the nodes of a composition's layers, from the bottom up.
    pub fn draw_composition(&self, moment: Moment, steps: &mut StepCounter) -> FrameResult<Vec<Node>> {
        self.draw_layers_from(0, moment, steps)
    }

    /// The same for one layer and those under it.
    pub fn draw_layers_from(
        &self,
        top: usize,
        moment: Moment,
        steps: &mut StepCounter,
    ) -> FrameResult<Vec<Node>> {
        let layers = &self.compositions[moment.composition];
        steps.spend(layers.len() as u64)?;
        let mut nodes = Vec::new();
        for (index, layer) in layers.iter().enumerate().skip(top).rev() {
            if !layer.is_visible || !layer.is_active(moment.time) {
                continue;
            }
            let drawn = self.draw_layer(index, None, moment, steps);
            match drawn.and_then(|drawn| layer_node(SceneLayer { blend: layer.blend, ..drawn })) {
                Ok(node) => nodes.push(node),
                // An error names only the outermost layer.
                Err(cause) if moment.composition == ROOT_COMPOSITION => {
                    return Err(format!("{}: {cause}", layer.name));
                }
                Err(cause) => return Err(cause),
            }
        }
        Ok(nodes)
    }

    /// Draws a layer in the coordinates of `space`, which is itself or an ancestor, or else in its composition's.
    fn draw_layer(
        &self,
        index: usize,
        space: Option<usize>,
        moment: Moment,
        steps: &mut StepCounter,
    ) -> FrameResult<SceneLayer> {
        let layer = &self.compositions[moment.composition][index];
        let opacity = layer.transform.opacity.fraction(moment.time) as f32;
        if opacity == 0.0 || !layer.is_active(moment.time) {
            return Ok(SceneLayer::default());
        }
        self.draw_layer_with_opacity(index, opacity, space, moment, steps)
    }

    /// Draws a layer with its masks, its effects and its track matte. `space` must hold the matte too.
    pub fn draw_layer_with_opacity(
        &self,
        index: usize,
        opacity: f32,
        space: Option<usize>,
        moment: Moment,
        steps: &mut StepCounter,
    ) -> FrameResult<SceneLayer> {
        let layer = &self.compositions[moment.composition][index];
        let transform = self.layer_transform(index, space, moment, steps)?;
        let children = self.draw_content(&layer.content, moment.time, steps)?;
        let mut content = SceneLayer::of(children);
        apply_masks(&layer.masks, &mut content, moment.time, steps)?;
        if !layer.effects.is_empty() {
            let to_composition = self.layer_transform(index, None, moment, steps)?;
            let placement = Placement { time: moment.time, to_composition, frame: layer.content.frame() };
            content = layer.effects.apply(content, placement, steps)?;
        }
        let drawn = SceneLayer { transform, opacity, ..content };

        let Some(matte) = layer.matte else { return Ok(drawn) };
        let drawn_matte = steps.nested(|steps| self.draw_layer(matte.layer, space, moment, steps))?;
        let mask = SceneMask { content: layer_node(drawn_matte)?, kind: matte.kind };
        Ok(SceneLayer { mask: Some(mask), ..SceneLayer::of(vec![layer_node(drawn)?]) })
    }

    /// The transform from a layer's coordinates to those of `space`, or else to its composition's.
    pub fn layer_transform(
        &self,
        index: usize,
        space: Option<usize>,
        moment: Moment,
        steps: &mut StepCounter,
    ) -> FrameResult<Affine2> {
        let layers = &self.compositions[moment.composition];
        let mut transform = Affine::IDENTITY;
        for ancestor in lineage(layers, index, space) {
            steps.spend_on_element()?;
            transform = layers[ancestor].transform.at(moment.time) * transform;
        }
        Ok(to_affine2(transform))
    }

    fn draw_content(&self, content: &Content, time: f64, steps: &mut StepCounter) -> FrameResult<Vec<Node>> {
        let node = match content {
            Content::Null => return Ok(Vec::new()),
            Content::Shapes(elements) => return draw_elements(elements, time, steps),
            Content::Text(text) => return text.draw(time, steps),
            Content::Solid { color, size } => filled_rectangle(Brush::Solid(*color), *size)?,
            Content::Image(image) => image.node.clone(),
            Content::Precomposition(precomposition) => {
                self.draw_precomposition(precomposition, time, steps)?
            }
        };
        Ok(vec![node])
    }

    pub fn moment_inside(&self, layer: &Precomposition, time: f64) -> Moment {
        Moment { composition: layer.composition, time: layer.inner_time(time, self.frame_rate) }
    }

    fn draw_precomposition(
        &self,
        layer: &Precomposition,
        time: f64,
        steps: &mut StepCounter,
    ) -> FrameResult<Node> {
        let moment = self.moment_inside(layer, time);
        let children = steps.nested(|steps| self.draw_composition(moment, steps))?;
        layer_node(SceneLayer {
            clip: layer.size.and_then(|size| Outline::rect(Rect::new(Vec2::ZERO, size))),
            ..SceneLayer::of(children)
        })
    }
}

/// The indices of a layer and of its ancestors, up to but without `end`.
pub fn lineage(layers: &[Layer], index: usize, end: Option<usize>) -> impl Iterator<Item = usize> {
    std::iter::successors(Some(index), |&index| layers[index].parent)
        .take_while(move |&index| Some(index) != end)
}
