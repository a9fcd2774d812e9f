//! Reads Figma's angular gradients, which are a `<foreignObject>` with a `conic-gradient()` background.
//!
//! usvg has no such paint. It is given a linear gradient with an id of ours, whose `x1` and `x2` are angles in
//! turns, and the converter makes a sweep of that.

use color::{ColorSpaceTag, DynamicColor};
use glam::Vec2;
use usvg::roxmltree::Node;

use super::budget::Budget;
use super::colors::{self, Interpolation};
use super::computed::Inherited;
use super::properties::{self, Axis, Context};
use super::sheet::parse_inline;
use super::transform::position;
use super::value::{self, Value, split_at_commas};

pub(in crate::svg) const SWEEP_ID_PREFIX: &str = "spritekiln-sweep-";

/// CSS mixes premultiplied colours, in any space. Where SVG would mix them otherwise, a span is cut in this many.
const PIECES: usize = 36;
const STOP_LIMIT: usize = 256;

pub(super) struct ConicGradient {
    center: Vec2,
    /// The direction of the angle 0, in degrees clockwise from straight up.
    from: f32,
    is_repeating: bool,
    pub opacity: f32,
    stops: Vec<Stop>,
}

#[derive(Clone, Copy)]
struct Stop {
    turns: f32,
    color: DynamicColor,
}

impl ConicGradient {
    /// Gives `None` unless the object holds one empty element, which a conic gradient and nothing else fills.
    pub fn read(object: Node<'_, '_>, inherited: &Inherited, budget: &Budget) -> Option<Self> {
        let block = object.first_element_child()?;
        let is_blank =
            |node: Node<'_, '_>| !node.is_element() && node.text().is_none_or(|text| text.trim().is_empty());
        if !object.descendants().skip(1).all(|node| node == block || is_blank(node)) {
            return None;
        }
        let context = &inherited.context;
        let length = |name: &str, axis: Axis| {
            context.length(value::parse_text(object.attribute(name)?)?.first()?, axis)
        };
        let corner = Vec2::new(
            length("x", Axis::Horizontal).unwrap_or(0.0),
            length("y", Axis::Vertical).unwrap_or(0.0),
        );
        let size = Vec2::new(length("width", Axis::Horizontal)?, length("height", Axis::Vertical)?);

        let mut gradient = None;
        let mut opacity = 1.0;
        for declaration in parse_inline(block.attribute("style")?).0 {
            let values = inherited.variables.substitute(&declaration.values, budget).ok()?;
            match (&*declaration.name, values.as_slice()) {
                ("background" | "background-image", [image]) => gradient = Self::parse(image, size, context),
                ("opacity", [value]) => opacity = context.calculator.number(value, 1.0)?,
                ("width", [value]) if context.calculator.length(value, size.x) == Some(size.x) => {}
                ("height", [value]) if context.calculator.length(value, size.y) == Some(size.y) => {}
                (name, values) if properties::is_harmless(name, values) => {}
                _ => return None,
            }
        }
        let gradient = gradient?;
        budget.spend(gradient.stops.len() * PIECES);
        Some(Self { center: corner + gradient.center, opacity, ..gradient })
    }

    fn parse(image: &Value, size: Vec2, context: &Context) -> Option<Self> {
        let Value::Function(name, arguments) = image else { return None };
        let is_repeating = match &**name {
            "conic-gradient" => false,
            "repeating-conic-gradient" => true,
            _ => return None,
        };
        let mut parts = split_at_commas(arguments);
        let has_header = ["from", "at", "in"]
            .iter()
            .any(|word| arguments.first().is_some_and(|first| first.is_keyword(word)));
        let mut header = if has_header { parts.remove(0) } else { &[] };

        let mut gradient =
            Self { center: size / 2.0, from: 0.0, is_repeating, opacity: 1.0, stops: Vec::new() };
        let mut interpolation = None;
        while let [keyword, rest @ ..] = header {
            if keyword.is_keyword("from") {
                gradient.from = context.calculator.degrees(rest.first()?)?;
                header = &rest[1..];
            } else if keyword.is_keyword("at") {
                let end = rest.iter().position(|value| value.is_keyword("in")).unwrap_or(rest.len());
                gradient.center = position(&rest[..end], size, context.calculator)?;
                header = &rest[end..];
            } else {
                let (method, rest) = Interpolation::parse_prefix(header)?;
                interpolation = Some(method);
                header = rest;
            }
        }
        let stops = parse_stops(&parts, context)?;
        let is_legacy = !value::any(arguments, &is_modern_color);
        let default_space = if is_legacy { ColorSpaceTag::Srgb } else { ColorSpaceTag::Oklab };
        gradient.stops = subdivide(&stops, interpolation.unwrap_or(Interpolation::in_space(default_space)));
        Some(gradient)
    }

    /// The `<linearGradient>` that stands for this gradient.
    pub fn to_element(&self, id: &str) -> String {
        const SHORTEST_SPAN: f32 = 1e-4;
        let start = self.stops.first().map_or(0.0, |stop| stop.turns);
        let span = self.stops.last().map_or(1.0, |stop| stop.turns - start).max(SHORTEST_SPAN);
        let end = start + span;
        let spread = if self.is_repeating { "repeat" } else { "pad" };
        // A sweep starts along the x axis, a quarter turn after a conic gradient does.
        let transform =
            format!("translate({} {}) rotate({})", self.center.x, self.center.y, self.from - 90.0);
        let mut text = format!(
            r#"<linearGradient id="{id}" gradientUnits="userSpaceOnUse" x1="{start}" x2="{end}" spreadMethod="{spread}" gradientTransform="{transform}">"#
        );
        for stop in &self.stops {
            let offset = (stop.turns - start) / span;
            text += &format!(r#"<stop offset="{offset}" stop-color="{}"/>"#, colors::to_hex(stop.color));
        }
        text + "</linearGradient>"
    }
}

/// Whether a value is a colour that makes its gradient mix in Oklab.
fn is_modern_color(value: &Value) -> bool {
    const NAMES: [&str; 6] = ["color", "color-mix", "lab", "lch", "oklab", "oklch"];
    matches!(value, Value::Function(name, _) if NAMES.contains(&&**name))
}

fn parse_stops(parts: &[&[Value]], context: &Context) -> Option<Vec<Stop>> {
    let mut written: Vec<(DynamicColor, Option<f32>)> = Vec::new();
    for part in parts {
        let (color, angles) = part.split_first()?;
        let color = colors::compute(color, context.color)?;
        if angles.is_empty() {
            written.push((color, None));
        }
        for angle in angles {
            written.push((color, Some(context.calculator.degrees(angle)? / 360.0)));
        }
    }
    if written.len() > STOP_LIMIT {
        return None;
    }
    written.first_mut()?.1.get_or_insert(0.0);
    written.last_mut()?.1.get_or_insert(1.0);

    // No stop lies before an earlier one, and those with no angle are spread evenly between their neighbours.
    let mut stops: Vec<Stop> = Vec::new();
    for (index, &(color, _)) in written.iter().enumerate() {
        let mut later = written[index..].iter().enumerate();
        let (distance, next) = later.find_map(|(distance, (_, turns))| Some((distance, (*turns)?)))?;
        let previous = stops.last().map_or(next, |stop| stop.turns);
        let turns = previous + (next - previous).max(0.0) / (distance + 1) as f32;
        stops.push(Stop { turns, color });
    }
    Some(stops)
}

fn subdivide(stops: &[Stop], interpolation: Interpolation) -> Vec<Stop> {
    let mut result: Vec<Stop> = stops.first().copied().into_iter().collect();
    for (from, to) in stops.iter().zip(stops.iter().skip(1)) {
        let has_one_alpha = from.color.components[3] == to.color.components[3];
        let mixes_as_in_svg = interpolation.space == ColorSpaceTag::Srgb && has_one_alpha;
        if !mixes_as_in_svg && from.turns < to.turns {
            for piece in 0..=PIECES {
                // A clear colour has no hue once it is premultiplied, so the ends are taken from just inside.
                let share = piece as f32 / PIECES as f32;
                let color = interpolation.between(from.color, to.color, share.clamp(1e-3, 1.0 - 1e-3));
                result.push(Stop { turns: from.turns + (to.turns - from.turns) * share, color });
            }
        }
        result.push(*to);
    }
    result
}
