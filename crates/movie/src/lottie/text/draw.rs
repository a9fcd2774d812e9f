//! Draws a text layer at one time.

use std::sync::Arc;

use kurbo::{Affine, Vec2};
use spritekiln_core::FillRule;
use spritekiln_core::internal::{Brush, Layer as SceneLayer, Node, Outline, Shape, StrokeStyle};
use tiny_skia_path::{LineCap, LineJoin, Path, Stroke};

use crate::lottie::{
    Baseline, DEVIATION_PER_BLURRINESS, Document, EM, Grouping, Line, Look, PERCENT, PlacedLetter, Text,
    to_affine2, to_color, to_vec2,
};
use crate::{FilterChain, FrameResult, StepCounter, layer_node, shape_node};

/// The steps that drawing a letter counts as, and that each animator adds to it.
const STEPS_PER_LETTER: u64 = 8;

/// What all the letters of a text share at one time.
struct Typesetter<'a> {
    document: &'a Document,
    baseline: Option<Baseline>,
    /// The text's own `alignment`, as fractions.
    anchor_shares: Vec2,
}

impl Text {
    /// Returns a node for each letter that shows.
    pub fn draw(&self, time: f64, steps: &mut StepCounter) -> FrameResult<Vec<Node>> {
        let Some(document) = self.documents.get(self.document_index.scalar(time, 0.0) as usize) else {
            return Ok(Vec::new());
        };
        let unit_count: usize = document.layout.unit_counts.into_iter().max().unwrap_or(0);
        steps.spend((unit_count as u64 + 1) * (self.animators.len() as u64 + 1) * STEPS_PER_LETTER)?;
        let baseline = match &self.path {
            Some(path) => path.at(time, steps)?,
            None => None,
        };
        let typesetter =
            Typesetter { document, baseline, anchor_shares: self.alignment.vector(time, 0.0) / PERCENT };

        let looks = self.looks(document, time);
        let mut looks = &looks[..];
        let mut nodes = Vec::new();
        for (index, line) in document.layout.lines.iter().enumerate() {
            let (of_line, later) = looks.split_at(line.letters.len());
            nodes.extend(typesetter.draw_line(line, index as f64, of_line)?);
            looks = later;
        }
        Ok(nodes)
    }

    /// The look of each letter of each line.
    fn looks(&self, document: &Document, time: f64) -> Vec<Look> {
        let letters = || document.layout.lines.iter().flat_map(|line| &line.letters);
        let mut looks = vec![Look::of(document); letters().count()];
        for animator in &self.animators {
            let strengths = animator.selector.strengths(&document.layout.unit_counts, time);
            let values = animator.values(time);
            for (letter, look) in letters().zip(&mut looks) {
                let unit = letter.units_before[animator.selector.unit as usize];
                let strength = strengths.get(unit).copied().unwrap_or(0.0);
                for (attribute, numbers) in &values {
                    look.adjust(*attribute, numbers, strength);
                }
            }
        }
        looks
    }
}

impl Typesetter<'_> {
    fn draw_line(&self, line: &Line, lines_above: f64, looks: &[Look]) -> FrameResult<Vec<Node>> {
        let document = self.document;
        let (left, room) = match &self.baseline {
            Some(baseline) => (baseline.start, baseline.width),
            None => (document.origin.x, document.box_width),
        };
        let gaps: Vec<f64> =
            looks.windows(2).map(|pair| pair[0].tracking.midpoint(pair[1].tracking)).collect();
        let spare_room = room - line.width - gaps.iter().sum::<f64>();
        let is_forced = self.baseline.as_ref().is_some_and(|baseline| baseline.is_forced) && !gaps.is_empty();
        let forced_gap = if is_forced { spare_room / gaps.len() as f64 } else { 0.0 };

        let mut shift = if is_forced { left } else { left + spare_room * document.alignment };
        let mut nodes = Vec::new();
        for (index, (letter, look)) in line.letters.iter().zip(looks).enumerate() {
            if let Some(outline) = &letter.outline {
                nodes.extend(self.draw_letter(
                    outline,
                    self.place(letter, look, shift, lines_above),
                    look,
                )?);
            }
            shift += gaps.get(index).unwrap_or(&0.0) + forced_gap;
        }
        Ok(nodes)
    }

    /// The transform from a letter's origin to the layer. `shift` is where its line starts.
    fn place(&self, letter: &PlacedLetter, look: &Look, shift: f64, lines_above: f64) -> Affine {
        let document = self.document;
        let middle = letter.span.start.midpoint(letter.span.end);
        let in_text = Vec2::new(shift + middle, lines_above * document.line_height - document.baseline_shift);
        let place = in_text + look.position + look.line_spacing * lines_above;
        let frame = match &self.baseline {
            Some(baseline) => baseline.frame_at(place.x) * Affine::translate((0.0, place.y)),
            None => Affine::translate(place + Vec2::new(0.0, document.origin.y)),
        };

        let group = &letter.group_span;
        let mut anchor = Vec2::new(
            group.start.midpoint(group.end) - middle + self.anchor_shares.x * (group.end - group.start) / 2.0,
            self.anchor_shares.y * document.ascent,
        );
        if document.layout.grouping == Grouping::All {
            let middle_line = (document.layout.lines.len() - 1) as f64 / 2.0;
            anchor.y += (middle_line - lines_above) * document.line_height;
        }
        let to_origin = Vec2::new(letter.span.start - middle, 0.0);
        frame * Affine::translate(anchor) * look.transform() * Affine::translate(to_origin - anchor)
    }

    fn draw_letter(&self, path: &Arc<Path>, transform: Affine, look: &Look) -> FrameResult<Option<Node>> {
        let scale = self.document.size / EM;
        if look.opacity <= 0.0 || scale == 0.0 {
            return Ok(None);
        }
        let paint = |outline: Outline, [red, green, blue]: [f64; 3], opacity: f64| {
            let brush = Brush::Solid(to_color([red, green, blue, 1.0]));
            shape_node(Shape { outline, brush, opacity: opacity.clamp(0.0, 1.0) as f32 })
        };
        let mut shapes = Vec::new();
        if let Some(color) = look.fill {
            shapes.push(paint(Outline::Fill(path.clone(), FillRule::NonZero), color, look.fill_opacity)?);
        }
        if let Some(color) = look.stroke.filter(|_| look.stroke_width > 0.0) {
            let width = (look.stroke_width / scale) as f32;
            let pen =
                Stroke { width, line_cap: LineCap::Butt, line_join: LineJoin::Round, ..Stroke::default() };
            shapes.push(paint(
                Outline::Stroke(path.clone(), StrokeStyle::solid(pen)),
                color,
                look.stroke_opacity,
            )?);
        }
        if !self.document.is_stroke_on_top {
            shapes.reverse();
        }

        let mut layer = SceneLayer::of(shapes);
        let mut chain = FilterChain::new(layer.content_bounds());
        if !chain.region.is_empty() {
            chain.blur(chain.output(), to_vec2(look.blur * DEVIATION_PER_BLURRINESS / scale).abs());
        }
        layer.filter = chain.finish();
        layer.opacity = look.opacity.min(1.0) as f32;
        layer.transform = to_affine2(transform * Affine::scale(scale));
        layer_node(layer).map(Some)
    }
}
