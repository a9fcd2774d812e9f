//! Styles, which paint the shapes above them: fills and strokes, in a colour or a gradient.

use std::sync::Arc;

use serde_json::Value;
use spritekiln_core::internal::{Brush, LayerBlend, Outline, Shape as SceneShape, StrokeStyle};
use spritekiln_core::{Color, FillRule};
use tiny_skia_path::{LineCap, LineJoin, Path, Stroke};

use super::gradient::Gradient;
use crate::json::list;
use crate::lottie::property::Property;
use crate::lottie::reader::Reader;
use crate::lottie::values::integer;

/// The miter limit where the file gives none. It is SVG's default too.
pub(super) const DEFAULT_MITER_LIMIT: f64 = 4.0;
const FILL_RULE_EVEN_ODD: i64 = 2;

pub(in crate::lottie) struct Style {
    paint: Paint,
    /// A style with no stroke is a fill.
    stroke: Option<StrokeProperties>,
    fill_rule: FillRule,
    opacity: Property,
    pub blend: Option<LayerBlend>,
}

enum Paint {
    Solid(Property),
    Gradient(Box<Gradient>),
}

struct StrokeProperties {
    width: Property,
    line_cap: LineCap,
    line_join: LineJoin,
    miter_limit: Property,
    /// The lengths of dashes and gaps, in turn.
    dashes: Vec<Property>,
    dash_offset: Property,
}

impl Style {
    pub fn read(json: &Value, reader: &mut Reader<'_>) -> Self {
        let blend = reader.blend(json);
        let kind = json["ty"].as_str();
        let paint = match kind {
            Some("fl" | "st") => Paint::Solid(reader.property(&json["c"])),
            _ => Paint::Gradient(Box::new(Gradient::read(json, reader))),
        };
        let stroke = match kind {
            Some("st" | "gs") => Some(StrokeProperties::read(json, reader)),
            _ => None,
        };
        let fill_rule = match integer(&json["r"]) {
            Some(FILL_RULE_EVEN_ODD) => FillRule::EvenOdd,
            _ => FillRule::NonZero,
        };
        Self { paint, stroke, fill_rule, opacity: reader.property(&json["o"]), blend }
    }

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
    fn read(json: &Value, reader: &mut Reader<'_>) -> Self {
        let line_cap = match integer(&json["lc"]) {
            Some(1) => LineCap::Butt,
            Some(3) => LineCap::Square,
            _ => LineCap::Round,
        };
        let line_join = match integer(&json["lj"]) {
            Some(1) => LineJoin::Miter,
            Some(3) => LineJoin::Bevel,
            _ => LineJoin::Round,
        };
        let width = reader.property(&json["w"]);
        // `ml2` is the animatable form of `ml`.
        let miter_key = if json["ml2"].is_null() { "ml" } else { "ml2" };
        let miter_limit = reader.property(&json[miter_key]);

        // One list holds the dashes, the gaps and the offset, which has the dash type "o".
        let entries = list(&json["d"]);
        let mut dashes = Vec::new();
        for entry in entries.iter().filter(|entry| entry["n"] != "o") {
            dashes.push(reader.property(&entry["v"]));
        }
        let dash_offset = match entries.iter().find(|entry| entry["n"] == "o") {
            Some(entry) => reader.property(&entry["v"]),
            None => Property::default(),
        };
        Self { width, line_cap, line_join, miter_limit, dashes, dash_offset }
    }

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
