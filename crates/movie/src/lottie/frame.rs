//! Says which picture of an animation is meant: all of it at a time, or a part of it.

use std::ops::Range;

use glam::{Affine2, Vec2};
use spritekiln_core::Rect;
use spritekiln_core::internal::{Layer as SceneLayer, Node, Outline, invert};

use crate::lottie::{Animation, ListAddress, Moment, ROOT_COMPOSITION, Selection, ShapeList, draw_selection};
use crate::{FrameResult, StepCounter, group_node, layer_node};

const NO_SUCH_PART: &str = "it names a part that its animation lacks";

#[derive(Clone)]
pub struct Frame {
    pub subject: Subject,
    /// In the frames of the subject's own composition.
    pub time: f64,
}

#[derive(Clone)]
pub enum Subject {
    /// The whole animation, cut to its bounds.
    Whole { scale: f32 },
    /// The layers of a composition, from one of them down.
    Layers { composition: usize, top: usize, clip: Option<Rect> },
    /// One layer with its masks, its effects and its matte, but without its opacity.
    Layer {
        composition: usize,
        index: usize,
        /// The nearest layer that moves both it and its matte, if there is one.
        space: Option<usize>,
        /// Whether it is drawn in its own coordinates, and not in those of `space`.
        is_in_own_space: bool,
    },
    /// Neighbouring elements of a list of shapes.
    Shapes { list: ListAddress, drawn: Range<usize>, is_untinted: bool },
}

impl Frame {
    pub fn draw(&self, animation: &Animation, steps: &mut StepCounter) -> FrameResult<Node> {
        let time = self.time;
        let layers_of = |composition: usize| animation.compositions.get(composition).ok_or(NO_SUCH_PART);
        match self.subject {
            Subject::Whole { scale } => {
                layers_of(ROOT_COMPOSITION)?;
                let nodes =
                    animation.draw_composition(Moment { composition: ROOT_COMPOSITION, time }, steps)?;
                let transform = Affine2::from_scale(Vec2::splat(scale));
                layer_node(SceneLayer {
                    transform,
                    clip: Outline::rect(animation.bounds),
                    ..SceneLayer::of(nodes)
                })
            }
            Subject::Layers { composition, top, clip } => {
                layers_of(composition)?;
                let nodes = animation.draw_layers_from(top, Moment { composition, time }, steps)?;
                layer_node(SceneLayer { clip: clip.and_then(Outline::rect), ..SceneLayer::of(nodes) })
            }
            Subject::Layer { composition, index, space, is_in_own_space } => {
                layers_of(composition)?.get(index).ok_or(NO_SUCH_PART)?;
                let moment = Moment { composition, time };
                let node = layer_node(animation.draw_layer_with_opacity(index, 1.0, space, moment, steps)?)?;
                if !is_in_own_space {
                    return Ok(node);
                }
                match invert(animation.layer_transform(index, space, moment, steps)?) {
                    Some(transform) => layer_node(SceneLayer { transform, ..SceneLayer::of(vec![node]) }),
                    None => group_node(Vec::new()),
                }
            }
            Subject::Shapes { ref list, ref drawn, is_untinted } => {
                let list = ShapeList::at(list, animation, steps)?.ok_or(NO_SUCH_PART)?;
                let selection = Selection {
                    elements: list.elements(),
                    drawn: drawn.clone(),
                    outer_modifiers: &list.outer_modifiers,
                    is_untinted,
                };
                group_node(draw_selection(&selection, time, steps)?)
            }
        }
    }
}
