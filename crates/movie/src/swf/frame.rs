//! Says which picture of a movie is meant: its stage at a time, a symbol, or a part of one.

use std::ops::RangeInclusive;

use glam::{Affine2, Mat2};
use spritekiln_core::internal::{Layer, Node, invert};

use crate::swf::{CharacterId, ColorTransform, Depth, DrawContext, Instance, MAIN_TIMELINE, Movie};
use crate::{FrameResult, StepCounter, clipped_node, layer_node};

#[derive(Clone)]
pub struct Frame {
    pub subject: Subject,
    /// The frames that the subject has played.
    pub age: u32,
    /// Lines and filters are drawn for this transform, which is then undone.
    pub to_puppet: Mat2,
    pub color_transform: ColorTransform,
    /// Whether children named as hit shapes, points and pivots are left out.
    pub hides_markers: bool,
}

#[derive(Clone)]
pub enum Subject {
    /// The main timeline as a player shows it: cut to the stage, on the stage's colour.
    Stage,
    Instance(Instance),
    /// Neighbouring depths of a movie clip, perhaps over the stage's colour.
    Depths {
        clip: CharacterId,
        depths: RangeInclusive<Depth>,
        has_backdrop: bool,
    },
}

impl Frame {
    /// A subject as it is, with nothing around it.
    pub fn of(subject: Subject, age: u32, hides_markers: bool) -> Self {
        Self {
            subject,
            age,
            to_puppet: Mat2::IDENTITY,
            color_transform: ColorTransform::IDENTITY,
            hides_markers,
        }
    }

    /// The character that holds all that it draws.
    pub fn character(&self) -> CharacterId {
        match &self.subject {
            Subject::Stage => MAIN_TIMELINE,
            Subject::Instance(instance) => instance.character,
            Subject::Depths { clip, .. } => *clip,
        }
    }

    pub fn draw(&self, movie: &Movie, steps: &mut StepCounter) -> FrameResult<Node> {
        let context = DrawContext {
            transform: Affine2::from_mat2(self.to_puppet),
            color_transform: self.color_transform,
            hides_markers: self.hides_markers,
            ..DrawContext::default()
        };
        let mut nodes = Vec::new();
        match &self.subject {
            Subject::Stage => {
                nodes.extend(movie.backdrop()?);
                movie.draw(&Instance::of(MAIN_TIMELINE), self.age, context, steps, &mut nodes)?;
                return clipped_node(nodes, movie.stage);
            }
            Subject::Instance(instance) => movie.draw(instance, self.age, context, steps, &mut nodes)?,
            Subject::Depths { clip, depths, has_backdrop } => {
                if *has_backdrop {
                    nodes.extend(movie.backdrop()?);
                }
                movie.draw_objects(
                    movie.objects_at(*clip, depths.clone(), self.age),
                    context,
                    steps,
                    &mut nodes,
                )?;
            }
        }
        layer_node(Layer {
            transform: invert(context.transform).unwrap_or(Affine2::IDENTITY),
            ..Layer::of(nodes)
        })
    }
}
