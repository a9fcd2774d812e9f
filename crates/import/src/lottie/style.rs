//! Fills and strokes, in colours and gradients.

use std::sync::Arc;

use glam::Affine2;
use kurbo::Vec2;
use serde_json::Value;
use spritekiln_core::internal::{
    Brush, GradientBrush, GradientGeometry, LayerBlend, Outline, Shape, StrokeStyle,
};
use spritekiln_core::{Color, FillRule, Spread};
use tiny_skia_path::{LineCap, LineJoin, Path, Stroke, StrokeDash};

use super::items::blend;
use super::property::{Property, Reader, choice};
use crate::json::list;

/// Far more than any editor writes. It bounds the work of merging colours with opacities.
const MOST_STOPS: usize = 64;

pub(super) struct Style {
    paint: Paint,
    line: Option<Line>,
    rule: FillRule,
    opacity: Property,
    pub blend: Option<LayerBlend>,
}

enum Paint {
    Solid(Property),
    Gradient(Box<Gradient>),
}

struct Gradient {
    /// Offsets with colours, then perhaps offsets with opacities.
    stops: Property,
    colors: usize,
    start: Property,
    end: Property,
    /// For a radial one, the length and the angle of its highlight.
    highlight: Option<[Property; 2]>,
}

struct Line {
    width: Property,
    line_cap: LineCap,
    line_join: LineJoin,
    miter_limit: Property,
    dashes: Vec<Property>,
    dash_offset: Property,
}

impl Style {
    pub fn read(item: &Value, reader: &mut Reader<'_>) -> Self {
        let (blend, kind) = (blend(item, reader), item["ty"].as_str());
        if item["g"]["p"].as_f64().is_some_and(|colors| colors > MOST_STOPS as f64) {
            reader.warn(format!("a gradient's stops past the limit of {MOST_STOPS} are left out"));
        }
        let mut property = |source: &Value| reader.property(source);
        let paint = match kind {
            Some("fl" | "st") => Paint::Solid(property(&item["c"])),
            _ => Paint::Gradient(Box::new(Gradient {
                stops: property(&item["g"]["k"]),
                colors: item["g"]["p"].as_f64().map_or(MOST_STOPS, |colors| colors.min(1e6) as usize),
                start: property(&item["s"]),
                end: property(&item["e"]),
                highlight: (choice(&item["t"]) == Some(2))
                    .then(|| ["h", "a"].map(|key| property(&item[key]))),
            })),
        };
        let (offsets, dashes): (Vec<&Value>, Vec<&Value>) =
            list(&item["d"]).iter().partition(|dash| dash["n"] == "o");
        let line = matches!(kind, Some("st" | "gs")).then(|| Line {
            width: property(&item["w"]),
            line_cap: match choice(&item["lc"]) {
                Some(1) => LineCap::Butt,
                Some(3) => LineCap::Square,
                _ => LineCap::Round,
            },
            line_join: match choice(&item["lj"]) {
                Some(1) => LineJoin::Miter,
                Some(3) => LineJoin::Bevel,
                _ => LineJoin::Round,
            },
            miter_limit: property(&item[if item["ml2"].is_null() { "ml" } else { "ml2" }]),
            dashes: dashes.iter().map(|dash| property(&dash["v"])).collect(),
            dash_offset: offsets.first().map(|offset| property(&offset["v"])).unwrap_or_default(),
        });
        let rule = if choice(&item["r"]) == Some(2) { FillRule::EvenOdd } else { FillRule::NonZero };
        Self { paint, line, rule, opacity: property(&item["o"]), blend }
    }

    /// The steps that it takes to work out.
    pub fn size(&self) -> u64 {
        let stops = if let Paint::Gradient(gradient) = &self.paint { gradient.stops.size() } else { 0 };
        stops + self.line.as_ref().map_or(0, |line| line.dashes.len() as u64)
    }

    pub fn shape(&self, path: Arc<Path>, time: f64) -> Shape {
        let outline = match &self.line {
            Some(line) => Outline::Stroke(path, line.pen(time)),
            None => Outline::Fill(path, self.rule),
        };
        let brush = match &self.paint {
            Paint::Solid(numbers) => {
                // Old files count to 255.
                let numbers = numbers.at(time, 3);
                let full = if numbers.iter().any(|number| *number > 2.0) { 255.0 } else { 1.0 };
                Brush::Solid(color(|channel| numbers.get(channel).map_or(0.0, |number| number / full), 1.0))
            }
            Paint::Gradient(gradient) => Brush::Gradient(gradient.ramp(time).into()),
        };
        Shape { outline, brush, opacity: self.opacity.share(time) as f32 }
    }
}

fn color(channel: impl Fn(usize) -> f64, alpha: f64) -> Color {
    Color::from([channel(0), channel(1), channel(2), alpha].map(|value| (value * 255.0).round() as u8))
}

impl Line {
    fn pen(&self, time: f64) -> StrokeStyle {
        let mut lengths =
            Vec::from_iter(self.dashes.iter().map(|length| length.number(time, 0.0).max(0.0) as f32));
        if lengths.len() % 2 == 1 {
            lengths.extend_from_within(..);
        }
        let stroke = Stroke {
            width: self.width.number(time, 0.0).max(0.0) as f32,
            miter_limit: self.miter_limit.number(time, 4.0).max(1.0) as f32,
            line_cap: self.line_cap,
            line_join: self.line_join,
            dash: StrokeDash::new(lengths.clone(), self.dash_offset.number(time, 0.0) as f32),
        };
        StrokeStyle::new(stroke, &lengths)
    }
}

/// A channel of a list of stops, just before or just after an offset. They differ at a hard edge.
fn sample<const N: usize>(stops: &[[f64; N]], channel: usize, offset: f64, is_after: bool) -> Option<f64> {
    let next = stops
        .iter()
        .position(|stop| stop[0] > offset || (stop[0] == offset && !is_after))
        .unwrap_or(stops.len());
    let (from, to) = (stops.get(next.saturating_sub(1))?, stops.get(next).or(stops.last())?);
    let share = if to[0] > from[0] { (offset - from[0]) / (to[0] - from[0]) } else { 0.0 };
    Some(from[channel] + (to[channel] - from[channel]) * share)
}

impl Gradient {
    fn ramp(&self, time: f64) -> GradientBrush {
        let numbers = self.stops.at(time, usize::MAX);
        let (colors, opacities) = numbers.split_at(numbers.len().min(self.colors * 4));
        let colors = colors[..colors.len().min(MOST_STOPS * 4)].as_chunks::<4>().0;
        let opacities = opacities[..opacities.len().min(MOST_STOPS * 2)].as_chunks::<2>().0;
        let mut offsets =
            Vec::from_iter(colors.iter().map(|stop| stop[0]).chain(opacities.iter().map(|stop| stop[0])));
        offsets.sort_by(f64::total_cmp);
        offsets.dedup();
        let stop = |offset: f64, is_after: bool| {
            let channel = |channel: usize| sample(colors, channel + 1, offset, is_after).unwrap_or(0.0);
            (
                offset.clamp(0.0, 1.0) as f32,
                color(channel, sample(opacities, 1, offset, is_after).unwrap_or(1.0)),
            )
        };
        let mut stops =
            Vec::from_iter(offsets.into_iter().flat_map(|offset| [stop(offset, false), stop(offset, true)]));
        stops.dedup();

        let narrow = |point: Vec2| glam::vec2(point.x as f32, point.y as f32);
        let (start, end) = (self.start.vector(time, 0.0), self.end.vector(time, 0.0));
        let shape = match &self.highlight {
            None => GradientGeometry::Linear { start: narrow(start), end: narrow(end) },
            Some([length, angle]) => {
                let (radius, angle) =
                    ((end - start).length(), (end - start).atan2() + angle.number(time, 0.0).to_radians());
                let focus = start
                    + Vec2::from_angle(angle)
                        * radius
                        * (length.number(time, 0.0) / 100.0).clamp(-0.99, 0.99);
                GradientGeometry::Radial {
                    focus: narrow(focus),
                    focus_radius: 0.0,
                    center: narrow(start),
                    radius: radius as f32,
                }
            }
        };
        GradientBrush { shape, transform: Affine2::IDENTITY, spread: Spread::Pad, stops }
    }
}
