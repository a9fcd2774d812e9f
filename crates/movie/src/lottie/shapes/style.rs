//! Styles, which paint the shapes above them: fills and strokes, in a colour or a gradient.

use std::sync::Arc;

use spritekiln_core::internal::{Brush, LayerBlend, Outline, Shape as SceneShape, StrokeStyle};
use spritekiln_core::{Color, FillRule};
use tiny_skia_path::{LineCap, LineJoin, Path, Stroke};

use crate::lottie::{Gradient, Property};

/// The miter limit where the file gives none. It is SVG's default too.
pub const DEFAULT_MITER_LIMIT: f64 = 4.0;

pub struct Style {
    pub paint: Paint,
    /// A style with no stroke is a fill.
    pub stroke: Option<StrokeProperties>,
    pub fill_rule: FillRule,
    pub opacity: Property,
    pub blend: Option<LayerBlend>,
}

pub enum Paint {
    Solid(Property),
    Gradient(Box<Gradient>),
}

pub struct StrokeProperties {
    pub width: Property,
    pub line_cap: LineCap,
    pub line_join: LineJoin,
    pub miter_limit: Property,
    /// The lengths of dashes and gaps, in turn.
    pub dashes: Vec<Property>,
    pub dash_offset: Property,
}

impl Style {
    pub fn stroke_properties(&self) -> Vec<&Property> {
        let Some(stroke) = &self.stroke else { return Vec::new() };
        [&stroke.width, &stroke.miter_limit, &stroke.dash_offset].into_iter().chain(&stroke.dashes).collect()
    }

    pub fn gradient_properties(&self) -> Vec<&Property> {
        match &self.paint {
            Paint::Solid(_) => Vec::new(),
            Paint::Gradient(gradient) => gradient.properties(),
        }
    }

    /// The properties that a tint can stand for: the opacity, and a solid colour.
    pub fn tint_properties(&self) -> Vec<&Property> {
        match &self.paint {
            Paint::Solid(color) => vec![&self.opacity, color],
            Paint::Gradient(_) => vec![&self.opacity],
        }
    }

    /// The factors of red, green, blue and alpha that give [`paint_untinted`](Self::paint_untinted) its colour.
    pub fn tint(&self, time: f64) -> [f32; 4] {
        let [red, green, blue] = match &self.paint {
            Paint::Solid(color) => color.channels(time),
            Paint::Gradient(_) => [1.0; 3],
        };
        [red, green, blue, self.opacity.fraction(time)].map(|factor| factor.clamp(0.0, 1.0) as f32)
    }

    /// Paints it opaque, and white if it has a solid colour.
    pub fn paint_untinted(&self, path: Arc<Path>, time: f64) -> SceneShape {
        let mut shape = SceneShape { opacity: 1.0, ..self.paint(path, time) };
        if let Brush::Solid(color) = &mut shape.brush {
            *color = Color::WHITE;
        }
        shape
    }

    /// The steps that evaluating the style counts as.
    pub fn step_count(&self) -> u64 {
        let paint_steps = match &self.paint {
            Paint::Solid(_) => 0,
            Paint::Gradient(gradient) => gradient.step_count(),
        };
        let dash_steps = self.stroke.as_ref().map_or(0, |stroke| stroke.dashes.len() as u64);
        paint_steps + dash_steps
    }

    pub fn paint(&self, path: Arc<Path>, time: f64) -> SceneShape {
        let outline = match &self.stroke {
            Some(stroke) => Outline::Stroke(path, stroke.at(time)),
            None => Outline::Fill(path, self.fill_rule),
        };
        let brush = match &self.paint {
            Paint::Solid(color) => Brush::Solid(color.color(time)),
            Paint::Gradient(gradient) => Brush::Gradient(Arc::new(gradient.at(time))),
        };
        SceneShape { outline, brush, opacity: self.opacity.fraction(time) as f32 }
    }
}

impl StrokeProperties {
    fn at(&self, time: f64) -> StrokeStyle {
        let mut lengths: Vec<f32> =
            self.dashes.iter().map(|dash| dash.scalar(time, 0.0).max(0.0) as f32).collect();
        // An odd list is repeated to make whole pairs of a dash and a gap, as in SVG.
        if lengths.len() % 2 == 1 {
            lengths.extend_from_within(..);
        }
        let stroke = Stroke {
            width: self.width.scalar(time, 0.0).max(0.0) as f32,
            miter_limit: self.miter_limit.scalar(time, DEFAULT_MITER_LIMIT).max(1.0) as f32,
            line_cap: self.line_cap,
            line_join: self.line_join,
            dash: None,
        };
        StrokeStyle::dashed(stroke, &lengths, self.dash_offset.scalar(time, 0.0) as f32)
    }
}
