//! Draws one frame of a symbol.
//!
//! All is drawn in the outermost symbol's coordinates, since lines and filters ignore the scale around them.

use std::iter::Peekable;

use glam::{Affine2, Vec2};
use spritekiln_core::internal::filters::BlendMode as Mix;
use spritekiln_core::internal::{Brush, Layer, LayerBlend, Mask, MaskKind, Node, NodeKind, Outline};
use spritekiln_core::{Color, Rect, Sampling};
use swf::BlendMode;

use super::filters;
use super::movie::{Character, Movie};
use super::shape::{paint_bitmap, placed};
use super::timeline::Instance;
use super::tint::Tint;
use crate::animation::{Outcome, Work, checked};
use crate::naming::{Role, role};

/// What the symbols around an instance do to it.
#[derive(Clone, Copy, Default)]
pub(super) struct View {
    pub transform: Affine2,
    pub tint: Tint,
    pub is_mask: bool,
    /// Whether there is a picture of its own for the alpha and erase modes to work on.
    pub is_in_layer: bool,
    /// Whether children named as hit shapes, points and pivots are left out.
    pub hides_markers: bool,
}

impl Movie {
    /// Adds an instance, as it is after `age` frames of play.
    pub fn draw(
        &self,
        instance: &Instance,
        age: u32,
        view: View,
        work: &mut Work,
        nodes: &mut Vec<Node>,
    ) -> Outcome<()> {
        let tint = if view.is_mask { view.tint } else { view.tint.after(instance.tint) };
        let view = View { transform: view.transform * instance.transform, tint, ..view };
        if view.is_mask || (instance.filters.is_empty() && instance.blend == BlendMode::Normal) {
            return self.draw_character(instance, age, view, work, nodes);
        }
        let mut children = Vec::new();
        self.draw_character(
            instance,
            age,
            View { tint: Tint::default(), is_in_layer: true, ..view },
            work,
            &mut children,
        )?;
        work.spend(instance.filters.len() as u64 * 32)?;
        let layer = Layer {
            is_isolated: true,
            blend: blend(instance.blend),
            ..filters::layer(children, &instance.filters, tint)
        };
        let node = checked(Node::layer(layer))?;
        let mask = match instance.blend {
            BlendMode::Erase => Mask { content: node, kind: MaskKind::InverseAlpha },
            // It takes away where it is clear, but only within its bounds.
            BlendMode::Alpha => {
                let Some(bounds) = Outline::rect(node.loose_bounds()) else { return Ok(()) };
                let bounds = placed(bounds, Brush::Solid(Color::WHITE), Affine2::IDENTITY)?;
                let content = masked(vec![bounds], Mask { content: node, kind: MaskKind::InverseAlpha })?;
                Mask { content, kind: MaskKind::InverseAlpha }
            }
            _ => {
                nodes.push(node);
                return Ok(());
            }
        };
        if view.is_in_layer {
            *nodes = vec![masked(std::mem::take(nodes), mask)?];
        }
        Ok(())
    }

    fn draw_character(
        &self,
        instance: &Instance,
        age: u32,
        view: View,
        work: &mut Work,
        nodes: &mut Vec<Node>,
    ) -> Outcome<()> {
        match self.characters.get(&instance.character) {
            Some(Character::Shape(shape)) => shape.draw(self, view, work, nodes)?,
            Some(Character::Morph(morph)) => {
                work.spend(morph.size() as u64 * 4)?;
                morph.at(instance.ratio).draw(self, view, work, nodes)?;
            }
            Some(Character::Text(text)) => {
                for (outline, place, color) in &text.glyphs {
                    work.part()?;
                    let color = if view.is_mask { Color::WHITE } else { view.tint.apply(*color) };
                    nodes.push(placed(outline.clone(), Brush::Solid(color), view.transform * *place)?);
                }
            }
            Some(Character::Bitmap(bitmap)) => {
                if let Some(outline) = Outline::rect(Rect::new(Vec2::ZERO, bitmap.size().as_vec2())) {
                    nodes.extend(paint_bitmap(
                        outline,
                        (bitmap, Sampling::Smooth),
                        Affine2::IDENTITY,
                        false,
                        view,
                    )?);
                }
            }
            Some(Character::Symbol(timeline)) => {
                work.spend(timeline.depth_count() as u64)?;
                work.inside(|work| {
                    self.draw_depths(&mut timeline.at(age).peekable(), u16::MAX, view, work, nodes)
                })?;
            }
            Some(Character::Undrawn) | None => {}
        }
        Ok(())
    }

    fn draw_depths<'a>(
        &self,
        instances: &mut Peekable<impl Iterator<Item = (u16, &'a Instance, u32)>>,
        last_depth: u16,
        view: View,
        work: &mut Work,
        nodes: &mut Vec<Node>,
    ) -> Outcome<()> {
        while let Some((_, instance, age)) = instances.next_if(|(depth, ..)| *depth <= last_depth) {
            work.part()?;
            let is_marker =
                view.hides_markers && instance.name.as_deref().is_some_and(|name| role(name) != Role::Art);
            match instance.masks_to {
                // Within a mask, players ignore other masks.
                Some(_) if view.is_mask => {}
                Some(last) => {
                    let (mut shapes, mut covered) = (Vec::new(), Vec::new());
                    self.draw(
                        instance,
                        age,
                        View { tint: Tint::default(), is_mask: true, ..view },
                        work,
                        &mut shapes,
                    )?;
                    work.inside(|work| self.draw_depths(instances, last, view, work, &mut covered))?;
                    let mask =
                        Mask { content: checked(Node::layer(Layer::of(shapes)))?, kind: MaskKind::Alpha };
                    for run in covered.chunk_by(|one, next| !one.blends() && !next.blends()) {
                        nodes.push(masked(run.to_vec(), mask.clone())?);
                    }
                }
                None if instance.is_hidden || is_marker => {}
                None => self.draw(instance, age, view, work, nodes)?,
            }
        }
        Ok(())
    }
}

/// A lone child that blends still does so with what lies outside the mask's layers.
fn masked(children: Vec<Node>, mask: Mask) -> Outcome<Node> {
    let blend = match children.as_slice() {
        [only] if let NodeKind::Layer(layer) = only.kind() => layer.blend,
        _ => None,
    };
    checked(Node::layer(Layer { mask: Some(mask), blend, ..Layer::of(children) }))
}

fn blend(mode: BlendMode) -> Option<LayerBlend> {
    Some(match mode {
        BlendMode::Normal | BlendMode::Layer | BlendMode::Alpha | BlendMode::Erase => return None,
        BlendMode::Add => LayerBlend::Plus,
        BlendMode::Subtract => LayerBlend::Minus,
        BlendMode::Invert => LayerBlend::Invert,
        BlendMode::Multiply => LayerBlend::Mix(Mix::Multiply),
        BlendMode::Screen => LayerBlend::Mix(Mix::Screen),
        BlendMode::Lighten => LayerBlend::Mix(Mix::Lighten),
        BlendMode::Darken => LayerBlend::Mix(Mix::Darken),
        BlendMode::Difference => LayerBlend::Mix(Mix::Difference),
        BlendMode::Overlay => LayerBlend::Mix(Mix::Overlay),
        BlendMode::HardLight => LayerBlend::Mix(Mix::HardLight),
    })
}
