//! The masks of a layer. They are drawn together as one luminance mask, where white lets the layer show.

use std::sync::Arc;

use glam::Vec2;
use spritekiln_core::internal::filters::BlendMode;
use spritekiln_core::internal::{
    BLUR_REACH, Brush, Layer as SceneLayer, LayerBlend, Mask as SceneMask, MaskKind, Node, Outline, Shape,
    StrokeStyle,
};
use spritekiln_core::{Color, FillRule, Rect};
use tiny_skia_path::{LineJoin, Path, Stroke};

use crate::lottie::{Contour, Property, to_vec2};
use crate::{FilterChain, FrameResult, StepCounter, group_node, layer_node, shape_node};

/// The steps that a mask counts as, besides one for each vertex.
const STEPS_PER_MASK: u64 = 16;
/// A mask's background reaches past the layer's content by this fraction of its size, plus the fixed margin,
/// so that the background's own antialiased edge never touches the content.
const RELATIVE_MARGIN: f32 = 0.1;
const FIXED_MARGIN: f32 = 8.0;
/// The standard deviation of a feather that is one unit wide, as players have it.
const DEVIATION_PER_FEATHER: f64 = 0.38;

pub struct Mask {
    pub mode: MaskMode,
    pub is_inverted: bool,
    /// Old files say beside the path, and not in it, that it is closed.
    pub is_closed: bool,
    pub path: Property,
    pub opacity: Property,
    pub expansion: Property,
    pub feather: Property,
}

/// How a mask combines with the masks before it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MaskMode {
    Add,
    Subtract,
    Intersect,
    Lighten,
    Darken,
    Difference,
}

impl MaskMode {
    fn blend_mode(self) -> BlendMode {
        match self {
            Self::Add => BlendMode::Screen,
            Self::Subtract | Self::Intersect => BlendMode::Multiply,
            Self::Lighten => BlendMode::Lighten,
            Self::Darken => BlendMode::Darken,
            Self::Difference => BlendMode::Difference,
        }
    }

    /// The grey level under a first mask of this mode. A mode that only takes away starts from white.
    fn initial_level(self) -> f64 {
        match self {
            Self::Subtract | Self::Intersect | Self::Darken => 1.0,
            Self::Add | Self::Lighten | Self::Difference => 0.0,
        }
    }
}

impl Mask {
    pub fn properties(&self) -> [&Property; 4] {
        [&self.path, &self.opacity, &self.expansion, &self.feather]
    }

    /// The standard deviations of the blur that feathers it.
    fn deviation(&self, time: f64) -> Vec2 {
        to_vec2(self.feather.vector(time, 0.0) * DEVIATION_PER_FEATHER).max(Vec2::ZERO)
    }

    /// Whether the mask only keeps what is inside its path, as a clip does at less cost.
    fn is_plain_clip(&self, time: f64) -> bool {
        self.mode != MaskMode::Subtract
            && !self.is_inverted
            && self.opacity.fraction(time) == 1.0
            && self.expansion.scalar(time, 0.0) == 0.0
            && self.deviation(time) == Vec2::ZERO
    }

    fn path_at(&self, time: f64, steps: &mut StepCounter) -> FrameResult<Option<Arc<Path>>> {
        steps.spend(STEPS_PER_MASK + self.path.max_vertices())?;
        Ok(Contour::from_numbers(&self.path.numbers(time), self.is_closed).to_path())
    }

    /// The grey level where the mask's coverage is 0 or 1.
    fn level(&self, coverage: f64, time: f64) -> f64 {
        let coverage = if self.is_inverted { 1.0 - coverage } else { coverage };
        let level = coverage * self.opacity.fraction(time);
        if self.mode == MaskMode::Subtract { 1.0 - level } else { level }
    }

    /// Draws the mask in greys over the whole background, as a layer that blends with the masks before it.
    fn draw(&self, background: Rect, time: f64, steps: &mut StepCounter) -> FrameResult<Node> {
        let inside = self.level(1.0, time);
        let outside = self.level(0.0, time);
        // The blur fades the edge of what it is given, so that edge must lie outside the background.
        let deviation = self.deviation(time);
        let area = background.expanded(deviation * BLUR_REACH);
        let mut chain = FilterChain::new(area);
        chain.blur(chain.output(), deviation);

        let mut shapes = vec![grey_rectangle(area, outside)?];
        let path = self.path_at(time, steps)?;
        if let Some(path) = path {
            shapes.push(grey_shape(Outline::Fill(path.clone(), FillRule::NonZero), inside)?);

            // A stroke along the path expands the mask or shrinks it, according to the stroke's level.
            let expansion = self.expansion.scalar(time, 0.0);
            let width = expansion.abs() as f32 * 2.0;
            let stroke = Stroke { width, line_join: LineJoin::Round, ..Stroke::default() };
            let level = if expansion > 0.0 { inside } else { outside };
            shapes.push(grey_shape(Outline::Stroke(path, StrokeStyle::solid(stroke)), level)?);
        }
        let blend = Some(LayerBlend::Mix(self.mode.blend_mode()));
        layer_node(SceneLayer { blend, filter: chain.finish(), ..SceneLayer::of(shapes) })
    }
}

fn grey_shape(outline: Outline, level: f64) -> FrameResult<Node> {
    let brush = Brush::Solid(Color::BLACK.mix(Color::WHITE, level as f32));
    shape_node(Shape { outline, brush, opacity: 1.0 })
}

fn grey_rectangle(area: Rect, level: f64) -> FrameResult<Node> {
    Outline::rect(area).map_or_else(|| group_node(Vec::new()), |outline| grey_shape(outline, level))
}

/// Gives a scene layer the clip or the mask that a Lottie layer's masks amount to.
pub fn apply_masks(
    masks: &[Mask],
    layer: &mut SceneLayer,
    time: f64,
    steps: &mut StepCounter,
) -> FrameResult<()> {
    let Some(first) = masks.first() else { return Ok(()) };
    let bounds = layer.content_bounds();
    let margin = bounds.size() * RELATIVE_MARGIN + FIXED_MARGIN;
    let background = bounds.expanded(margin);
    if bounds.is_empty() {
        return Ok(());
    }

    if masks.len() == 1 && first.is_plain_clip(time) {
        let path = first.path_at(time, steps)?;
        if let Some(path) = path {
            layer.clip = Some(Outline::Fill(path, FillRule::NonZero));
            return Ok(());
        }
    }

    let mut nodes = vec![grey_rectangle(background, first.mode.initial_level())?];
    for mask in masks {
        nodes.push(mask.draw(background, time, steps)?);
    }
    layer.mask = Some(SceneMask { content: group_node(nodes)?, kind: MaskKind::Luminance });
    Ok(())
}
