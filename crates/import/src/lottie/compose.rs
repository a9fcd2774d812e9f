//! Draws one frame of a composition.

use glam::{Affine2, Vec2};
use spritekiln_core::Rect;
use spritekiln_core::internal::{self, Mask, Node, Outline, Shape};

use super::model::{Animation, Content, Layer};
use super::transform::narrowed;
use super::{masks, shapes};
use crate::animation::{Outcome, Work, checked};

/// Editors write frame 12 as 12.0000005, and a layer that starts there must show in frame 12.
const SLACK: f64 = 1e-3;

fn node(layer: internal::Layer) -> Outcome<Node> {
    checked(Node::layer(layer))
}

impl Animation {
    /// From the bottom up.
    pub fn compose(&self, composition: usize, time: f64, work: &mut Work) -> Outcome<Vec<Node>> {
        let (layers, mut nodes) = (&self.compositions[composition], Vec::new());
        work.spend(layers.len() as u64)?;
        for layer in
            layers.iter().rev().filter(|layer| layer.is_shown && layer.frames.contains(&(time + SLACK)))
        {
            let picture = self
                .picture(layer, layers, time, work)
                .and_then(|picture| node(internal::Layer { blend: layer.blend, ..picture }));
            nodes.push(picture.map_err(|cause| {
                if composition == 0 { format!("{}: {cause}", layer.name) } else { cause }
            })?);
        }
        Ok(nodes)
    }

    /// A layer with its masks and its matte, in its composition's coordinates.
    fn picture(
        &self,
        layer: &Layer,
        layers: &[Layer],
        time: f64,
        work: &mut Work,
    ) -> Outcome<internal::Layer> {
        let opacity = layer.transform.opacity.share(time) as f32;
        if opacity == 0.0 || !layer.frames.contains(&(time + SLACK)) {
            return Ok(internal::Layer::default());
        }
        let mut transform = kurbo::Affine::IDENTITY;
        for ancestor in std::iter::successors(Some(layer), |layer| layers.get(layer.parent?)) {
            work.part()?;
            transform = ancestor.transform.at(time) * transform;
        }
        let mut picture = internal::Layer {
            transform: narrowed(transform),
            opacity,
            ..internal::Layer::of(self.content(&layer.content, time, work)?)
        };
        masks::apply(&layer.masks, &mut picture, time, work)?;
        let Some((matte, kind)) = layer.matte else { return Ok(picture) };
        let content = node(work.inside(|work| self.picture(&layers[matte], layers, time, work))?)?;
        Ok(internal::Layer {
            mask: Some(Mask { content, kind }),
            ..internal::Layer::of(vec![node(picture)?])
        })
    }

    fn content(&self, content: &Content, time: f64, work: &mut Work) -> Outcome<Vec<Node>> {
        let area = |size: &Vec2| Outline::rect(Rect::new(Vec2::ZERO, *size));
        let layer = match content {
            Content::None => return Ok(Vec::new()),
            Content::Shapes(items) => return shapes::draw(items, time, work),
            Content::Plate { brush, size, scale } => {
                let shape = area(size).map(|outline| {
                    checked(Node::shape(Shape { outline, brush: brush.clone(), opacity: 1.0 }))
                });
                internal::Layer {
                    transform: Affine2::from_scale(*scale),
                    ..internal::Layer::of(Vec::from_iter(shape.transpose()?))
                }
            }
            Content::Nested { composition, size, start, stretch, remap } => {
                let inner = remap
                    .as_ref()
                    .map_or((time - start) / stretch, |seconds| seconds.number(time, 0.0) * self.rate);
                let children = work.inside(|work| self.compose(*composition, inner, work))?;
                internal::Layer { clip: size.as_ref().and_then(area), ..internal::Layer::of(children) }
            }
        };
        Ok(vec![node(layer)?])
    }
}
