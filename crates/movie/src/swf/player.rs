//! Draws one frame of a symbol.
//!
//! Everything is drawn in the outermost symbol's coordinates, since lines and filters ignore the scale of the
//! symbols around them.

use std::iter::Peekable;
use std::mem;

use glam::Affine2;
use spritekiln_core::internal::{Brush, Layer, Mask, MaskKind, Node, NodeKind, Outline};
use spritekiln_core::{Color, Rect};

use crate::swf::{
    BlendMode, Character, CharacterId, ColorTransform, Depth, DisplayObject, Instance, Movie, draw_bitmap,
    filtered_layer, transformed_shape,
};
use crate::{FrameResult, Role, StepCounter, group_node, layer_node};

/// The steps that one filter counts as, since it becomes a chain of several primitives.
const STEPS_PER_FILTER: u64 = 32;

/// What an instance inherits from the symbols around it.
#[derive(Clone, Copy, Default)]
pub struct DrawContext {
    pub transform: Affine2,
    pub color_transform: ColorTransform,
    /// Whether the instance is part of a mask, where only the area of its fills counts.
    pub is_mask: bool,
    /// Whether an ancestor is drawn as an isolated layer. The alpha and erase blend modes work only inside
    /// one.
    pub is_in_layer: bool,
    /// Whether children named as hit shapes, points and pivots are left out.
    pub hides_markers: bool,
}

impl Movie {
    /// Appends the nodes of an instance, as it is after `age` frames of play.
    pub fn draw(
        &self,
        instance: &Instance,
        age: u32,
        mut context: DrawContext,
        steps: &mut StepCounter,
        nodes: &mut Vec<Node>,
    ) -> FrameResult<()> {
        context.transform *= instance.transform;
        if context.is_mask {
            return self.draw_character(instance, age, context, steps, nodes);
        }
        context.color_transform = context.color_transform.after(instance.color_transform);
        if !instance.is_isolated() {
            return self.draw_character(instance, age, context, steps, nodes);
        }

        let node = self.draw_isolated(instance, age, context, steps)?;
        let erased_area = match instance.blend_mode {
            BlendMode::Erase => node,
            // The alpha mode erases where the instance is clear, but only within the instance's bounds.
            BlendMode::Alpha => {
                let Some(bounds) = Outline::rect(node.loose_bounds()) else { return Ok(()) };
                let bounds = transformed_shape(bounds, Brush::Solid(Color::WHITE), Affine2::IDENTITY)?;
                masked_node(vec![bounds], Mask { content: node, kind: MaskKind::InverseAlpha })?
            }
            _ => {
                nodes.push(node);
                return Ok(());
            }
        };
        if context.is_in_layer {
            let below = mem::take(nodes);
            nodes.push(masked_node(below, Mask { content: erased_area, kind: MaskKind::InverseAlpha })?);
        }
        Ok(())
    }

    /// Draws an instance as a layer of its own. Its filters apply first, then the colour transform.
    fn draw_isolated(
        &self,
        instance: &Instance,
        age: u32,
        context: DrawContext,
        steps: &mut StepCounter,
    ) -> FrameResult<Node> {
        let inner = DrawContext { color_transform: ColorTransform::IDENTITY, is_in_layer: true, ..context };
        let mut children = Vec::new();
        self.draw_character(instance, age, inner, steps, &mut children)?;
        if let Some(color) = instance.background {
            steps.spend(children.len() as u64)?;
            let content = group_node(mem::take(&mut children))?;
            if let Some(bounds) = Outline::rect(content.tight_bounds(Affine2::IDENTITY)) {
                children.push(transformed_shape(bounds, Brush::Solid(color), Affine2::IDENTITY)?);
            }
            children.push(content);
        }
        steps.spend(instance.filters.len() as u64 * STEPS_PER_FILTER)?;
        let layer = filtered_layer(children, &instance.filters, context.color_transform);
        layer_node(Layer { is_isolated: true, blend: instance.blend_mode.layer_blend(), ..layer })
    }

    fn draw_character(
        &self,
        instance: &Instance,
        age: u32,
        context: DrawContext,
        steps: &mut StepCounter,
        nodes: &mut Vec<Node>,
    ) -> FrameResult<()> {
        match self.characters.get(&instance.character) {
            Some(Character::Shape(shape)) => shape.draw(self, context, steps, nodes)?,
            Some(Character::MorphShape(morph)) => {
                steps.spend(morph.step_count())?;
                morph.at(instance.ratio).draw(self, context, steps, nodes)?;
            }
            Some(Character::StaticText(text)) => text.draw(context, steps, nodes)?,
            Some(Character::Bitmap(bitmap)) => nodes.extend(draw_bitmap(bitmap, context)?),
            Some(Character::MovieClip(timeline)) => {
                steps.spend(timeline.depth_count() as u64)?;
                self.draw_objects(timeline.display_list(age), context, steps, nodes)?;
            }
            Some(Character::LeftOut) | None => {}
        }
        Ok(())
    }

    /// Appends the nodes of a display list.
    pub fn draw_objects<'a>(
        &self,
        objects: impl Iterator<Item = DisplayObject<'a>>,
        context: DrawContext,
        steps: &mut StepCounter,
        nodes: &mut Vec<Node>,
    ) -> FrameResult<()> {
        steps.nested(|steps| self.draw_up_to(&mut objects.peekable(), Depth::MAX, context, steps, nodes))
    }

    /// The bounds of a character's fills, without its lines and filters, in its own coordinates.
    pub fn fill_bounds(
        &self,
        character: CharacterId,
        age: u32,
        steps: &mut StepCounter,
    ) -> FrameResult<Rect> {
        let context = DrawContext { is_mask: true, ..DrawContext::default() };
        let mut nodes = Vec::new();
        self.draw(&Instance::of(character), age, context, steps, &mut nodes)?;
        Ok(group_node(nodes)?.tight_bounds(Affine2::IDENTITY))
    }

    /// The stage's colour, over all of it.
    pub fn backdrop(&self) -> FrameResult<Option<Node>> {
        let fill =
            |outline: Outline| transformed_shape(outline, Brush::Solid(self.background), Affine2::IDENTITY);
        Outline::rect(self.stage).map(fill).transpose()
    }

    /// Takes objects off the display list and draws them, up to and including `last_depth`.
    fn draw_up_to<'a>(
        &self,
        objects: &mut Peekable<impl Iterator<Item = DisplayObject<'a>>>,
        last_depth: Depth,
        context: DrawContext,
        steps: &mut StepCounter,
        nodes: &mut Vec<Node>,
    ) -> FrameResult<()> {
        while let Some(DisplayObject { instance, age, .. }) =
            objects.next_if(|object| object.depth <= last_depth)
        {
            steps.spend_on_element()?;
            match instance.clip_depth {
                // Within a mask, players ignore other masks.
                Some(_) if context.is_mask => {}
                Some(clip_depth) => {
                    let mask_context =
                        DrawContext { color_transform: ColorTransform::IDENTITY, is_mask: true, ..context };
                    let mut mask_nodes = Vec::new();
                    self.draw(instance, age, mask_context, steps, &mut mask_nodes)?;
                    let mut clipped = Vec::new();
                    steps
                        .nested(|steps| self.draw_up_to(objects, clip_depth, context, steps, &mut clipped))?;
                    push_masked(&clipped, group_node(mask_nodes)?, nodes)?;
                }
                None if instance.is_hidden || (context.hides_markers && instance.role != Role::Art) => {}
                None => self.draw(instance, age, context, steps, nodes)?,
            }
        }
        Ok(())
    }
}

/// Appends nodes under a mask. A node that blends is masked alone, so that it still blends with what is
/// below.
fn push_masked(clipped: &[Node], mask_content: Node, nodes: &mut Vec<Node>) -> FrameResult<()> {
    let mask = Mask { content: mask_content, kind: MaskKind::Alpha };
    for run in clipped.chunk_by(|node, next| !node.blends() && !next.blends()) {
        nodes.push(masked_node(run.to_vec(), mask.clone())?);
    }
    Ok(())
}

/// A masked layer isolates its children. So it takes on the blend mode of a lone child, which then still
/// blends with what lies outside the layer.
fn masked_node(children: Vec<Node>, mask: Mask) -> FrameResult<Node> {
    let blend = match children.as_slice() {
        [only] if let NodeKind::Layer(layer) = only.kind() => layer.blend,
        _ => None,
    };
    layer_node(Layer { mask: Some(mask), blend, ..Layer::of(children) })
}
