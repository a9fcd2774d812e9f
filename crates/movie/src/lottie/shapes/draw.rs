//! Draws the contents of a shape layer.
//!
//! A modifier also changes what the styles above it paint. So a first pass works out every contour and lists
//! the draw commands, and a second pass turns the commands into nodes.

use std::collections::BTreeSet;
use std::ops::Range;
use std::sync::Arc;

use kurbo::Affine;
use spritekiln_core::internal::{Layer as SceneLayer, LayerBlend, Node};
use spritekiln_files::limits;
use tiny_skia_path::{Path, PathBuilder};

use crate::lottie::{
    Contour, GraphicElement, MergeMode, Modifier, Repeater, Style, last_repeater, to_affine2,
};
use crate::{FrameResult, StepCounter, layer_node, shape_node};

const EVERY_ELEMENT: Range<usize> = 0..usize::MAX;

/// Some neighbouring elements of a list, to be drawn without the rest. A modifier that joins shapes needs them all.
pub struct Selection<'a> {
    pub elements: &'a [GraphicElement],
    /// The indices of the styles, groups and repeaters to draw.
    pub drawn: Range<usize>,
    /// The modifiers of the lists that hold this one, in the order that they apply.
    pub outer_modifiers: &'a [Arc<Modifier>],
    /// Whether styles leave out what a tint can give them.
    pub is_untinted: bool,
}

/// Commands are listed from the top down, like the elements that they come from.
enum DrawCommand<'a> {
    Style {
        style: &'a Style,
        /// The indices of the shapes that the style paints.
        shapes: Range<usize>,
        /// The transform from the style's coordinates to the layer's.
        to_layer: Affine,
    },
    Group {
        commands: Vec<Self>,
        opacity: f64,
        blend: Option<LayerBlend>,
    },
}

/// The shapes of one layer at one time.
#[derive(Default)]
struct EvaluatedShapes {
    time: f64,
    is_untinted: bool,
    /// The contours of each shape, as the modifiers so far have left them.
    contours: Vec<Vec<Contour>>,
    /// For each shape, the transform from its own coordinates to the layer's.
    transforms: Vec<Affine>,
    /// The shapes that a merge takes as one path with the shape before them.
    joined_shapes: BTreeSet<usize>,
}

/// Returns the nodes of a shape layer, from the bottom up.
pub fn draw_elements(
    elements: &[GraphicElement],
    time: f64,
    steps: &mut StepCounter,
) -> FrameResult<Vec<Node>> {
    let selection = Selection { elements, drawn: EVERY_ELEMENT, outer_modifiers: &[], is_untinted: false };
    draw_selection(&selection, time, steps)
}

/// Returns nodes in the coordinates of the list, from the bottom up.
pub fn draw_selection(
    selection: &Selection<'_>,
    time: f64,
    steps: &mut StepCounter,
) -> FrameResult<Vec<Node>> {
    let mut shapes =
        EvaluatedShapes { time, is_untinted: selection.is_untinted, ..EvaluatedShapes::default() };
    let commands = shapes.evaluate(selection.elements, &selection.drawn, Affine::IDENTITY, steps)?;
    for modifier in selection.outer_modifiers {
        modifier.apply(&mut shapes.contours, time, steps)?;
    }
    shapes.draw(&commands, steps)
}

/// All the outlines of some elements as one path, whether or not they are painted.
pub fn outline_of(
    elements: &[GraphicElement],
    time: f64,
    steps: &mut StepCounter,
) -> FrameResult<Option<Arc<Path>>> {
    let mut shapes = EvaluatedShapes { time, ..EvaluatedShapes::default() };
    shapes.evaluate(elements, &EVERY_ELEMENT, Affine::IDENTITY, steps)?;
    Ok(shapes.joined_path(0..shapes.contours.len(), Affine::IDENTITY))
}

impl EvaluatedShapes {
    fn evaluate<'a>(
        &mut self,
        elements: &'a [GraphicElement],
        drawn: &Range<usize>,
        to_layer: Affine,
        steps: &mut StepCounter,
    ) -> FrameResult<Vec<DrawCommand<'a>>> {
        let time = self.time;
        let first_shape = self.contours.len();
        let mut commands = Vec::new();
        // Shapes above the drawn elements are needed only by the styles among those.
        let is_style = |element: &GraphicElement| matches!(element, GraphicElement::Style(_));
        let has_style = elements.iter().take(drawn.end).skip(drawn.start).any(is_style);
        let first_needed = if has_style { 0 } else { drawn.start };
        for (index, element) in
            elements.iter().enumerate().skip(last_repeater(elements).unwrap_or(0).max(first_needed))
        {
            if index >= drawn.end && !matches!(element, GraphicElement::Modifier(_)) {
                continue;
            }
            if index == drawn.start {
                commands.clear();
            }
            steps.spend_on_element()?;
            match element {
                GraphicElement::Shape(shape) => {
                    self.contours.push(vec![shape.contour(time, steps)?]);
                    self.transforms.push(to_layer);
                }
                GraphicElement::Style(style) => {
                    let shapes = first_shape..self.contours.len();
                    commands.push(DrawCommand::Style { style, shapes, to_layer });
                }
                GraphicElement::Modifier(modifier) => {
                    modifier.apply(&mut self.contours[first_shape..], time, steps)?;
                }
                GraphicElement::Join => {
                    steps.spend((self.contours.len() - first_shape) as u64)?;
                    self.joined_shapes.extend(first_shape + 1..self.contours.len());
                }
                GraphicElement::Merge(mode) => {
                    self.merge(*mode, first_shape, to_layer, steps)?;
                    // The shapes that the styles above would paint are gone.
                    commands.clear();
                }
                GraphicElement::Group(group) => {
                    let group_to_layer = to_layer * group.transform.at(time);
                    let inner = steps.nested(|steps| {
                        self.evaluate(&group.elements, &EVERY_ELEMENT, group_to_layer, steps)
                    })?;
                    let opacity = group.transform.opacity.fraction(time);
                    commands.push(DrawCommand::Group { commands: inner, opacity, blend: group.blend });
                }
                GraphicElement::Repeater(repeater) => {
                    commands = self.evaluate_copies(repeater, &elements[..index], to_layer, steps)?;
                }
            }
        }
        Ok(commands)
    }

    /// Puts one shape in the place of all those from `first_shape` on.
    fn merge(
        &mut self,
        mode: MergeMode,
        first_shape: usize,
        to_layer: Affine,
        steps: &mut StepCounter,
    ) -> FrameResult<()> {
        steps.spend(self.step_count(first_shape..self.contours.len()))?;
        let joined_shapes = self.joined_shapes.split_off(&first_shape);
        let mut paths: Vec<Vec<Contour>> = Vec::new();
        for shape in first_shape..self.contours.len() {
            let transform = self.transform_into(to_layer, shape);
            let contours = self.contours[shape].iter().map(|contour| contour.transformed(transform));
            match paths.last_mut() {
                Some(path) if joined_shapes.contains(&shape) => path.extend(contours),
                _ => paths.push(contours.collect()),
            }
        }
        self.contours.truncate(first_shape);
        self.transforms.truncate(first_shape);
        // Under a scale of 0 the shapes have no coordinates, and nothing shows.
        if !paths.is_empty() && to_layer.inverse().is_finite() {
            self.contours.push(mode.apply(&paths, steps)?);
            self.transforms.push(to_layer);
        }
        Ok(())
    }

    /// The transform from a shape's coordinates to others, which `to_layer` leads from.
    fn transform_into(&self, to_layer: Affine, shape: usize) -> Affine {
        let shape_to_layer = self.transforms[shape];
        if shape_to_layer == to_layer { Affine::IDENTITY } else { to_layer.inverse() * shape_to_layer }
    }

    fn evaluate_copies<'a>(
        &mut self,
        repeater: &Repeater,
        elements: &'a [GraphicElement],
        to_layer: Affine,
        steps: &mut StepCounter,
    ) -> FrameResult<Vec<DrawCommand<'a>>> {
        let time = self.time;
        let count = repeater.count(time);
        if count > f64::from(limits::REPEATER_COPIES) {
            return Err(format!(
                "a repeater of {count} is past the limit of {} copies",
                limits::REPEATER_COPIES
            ));
        }
        let mut copies = Vec::new();
        for index in (0..count as u32).map(f64::from) {
            let copy_to_layer = to_layer * repeater.transform.repeated(time, repeater.repeats(index, time));
            let commands =
                steps.nested(|steps| self.evaluate(elements, &EVERY_ELEMENT, copy_to_layer, steps))?;
            let opacity = repeater.opacity(index, time);
            copies.push(DrawCommand::Group { commands, opacity, blend: None });
        }
        if repeater.later_copies_on_top {
            copies.reverse();
        }
        Ok(copies)
    }

    fn draw(&self, commands: &[DrawCommand<'_>], steps: &mut StepCounter) -> FrameResult<Vec<Node>> {
        let mut nodes = Vec::new();
        for command in commands.iter().rev() {
            let layer = match command {
                DrawCommand::Group { opacity: 0.0, .. } => continue,
                DrawCommand::Group { commands, opacity, blend } => {
                    let children = self.draw(commands, steps)?;
                    SceneLayer { opacity: *opacity as f32, blend: *blend, ..SceneLayer::of(children) }
                }
                DrawCommand::Style { style, shapes, to_layer } => {
                    steps.spend(style.step_count() + self.step_count(shapes.clone()))?;
                    let Some(path) = self.joined_path(shapes.clone(), *to_layer) else { continue };
                    let paint = if self.is_untinted { Style::paint_untinted } else { Style::paint };
                    let children = vec![shape_node(paint(style, path, self.time))?];
                    SceneLayer {
                        transform: to_affine2(*to_layer),
                        blend: style.blend,
                        ..SceneLayer::of(children)
                    }
                }
            };
            nodes.push(layer_node(layer)?);
        }
        Ok(nodes)
    }

    /// The steps that joining these shapes counts as: one for each shape, and one for each segment.
    fn step_count(&self, shapes: Range<usize>) -> u64 {
        let shapes = &self.contours[shapes];
        let segments: usize = shapes.iter().flatten().map(|contour| contour.segments.len()).sum();
        (shapes.len() + segments) as u64
    }

    /// Joins shapes into one path, in the coordinates of the style that paints them. Returns `None` if there
    /// is nothing to draw.
    fn joined_path(&self, shapes: Range<usize>, style_to_layer: Affine) -> Option<Arc<Path>> {
        let mut builder = PathBuilder::new();
        for index in shapes {
            let shape_to_style = self.transform_into(style_to_layer, index);
            for contour in &self.contours[index] {
                contour.append_to(&mut builder, shape_to_style);
            }
        }
        builder.finish().map(Arc::new)
    }
}
