//! Reads fills and strokes, with their gradients.

use serde_json::Value;
use spritekiln_core::FillRule;
use spritekiln_movie::lottie::{
    Gradient, GradientStops, Highlight, MAX_STOPS, Paint, Property, StrokeProperties, Style,
};
use tiny_skia_path::{LineCap, LineJoin};

use crate::json::list;
use crate::lottie::reader::Reader;
use crate::lottie::values::{integer, slot_value};

const FILL_RULE_EVEN_ODD: i64 = 2;

const GRADIENT_TYPE_RADIAL: i64 = 2;
/// The stated count of colour stops is capped, so that arithmetic on it cannot overflow.
const MAX_STATED_STOPS: f64 = 1e6;

pub(super) fn read_style(json: &Value, reader: &mut Reader<'_>) -> Style {
    let blend = reader.blend(json);
    let kind = json["ty"].as_str();
    let paint = match kind {
        Some("fl" | "st") => Paint::Solid(reader.property(&json["c"])),
        _ => Paint::Gradient(Box::new(read_gradient(json, reader))),
    };
    let stroke = match kind {
        Some("st" | "gs") => Some(read_stroke(json, reader)),
        _ => None,
    };
    let fill_rule = match integer(&json["r"]) {
        Some(FILL_RULE_EVEN_ODD) => FillRule::EvenOdd,
        _ => FillRule::NonZero,
    };
    Style { paint, stroke, fill_rule, opacity: reader.property(&json["o"]), blend }
}

fn read_stroke(json: &Value, reader: &mut Reader<'_>) -> StrokeProperties {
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
    StrokeProperties { width, line_cap, line_join, miter_limit, dashes, dash_offset }
}

pub(super) fn read_gradient(style: &Value, reader: &mut Reader<'_>) -> Gradient {
    let stops = read_gradient_stops(&style["g"], reader);
    let start = reader.property(&style["s"]);
    let end = reader.property(&style["e"]);
    let highlight = match integer(&style["t"]) {
        Some(GRADIENT_TYPE_RADIAL) => {
            Some(Highlight { length: reader.property(&style["h"]), angle: reader.property(&style["a"]) })
        }
        _ => None,
    };
    Gradient { stops, start, end, highlight }
}

pub(in crate::lottie) fn read_gradient_stops(json: &Value, reader: &mut Reader<'_>) -> GradientStops {
    // Editors put the slot either on the stops or on their numbers, and a slot may have a count of its own.
    let slot = slot_value(json, reader.slots).or(slot_value(&json["k"], reader.slots));
    let stated_count = slot.and_then(|slot| slot["p"].as_f64()).or(json["p"].as_f64());
    if stated_count.is_some_and(|count| count > MAX_STOPS as f64) {
        reader.warn(format!("a gradient's stops past the limit of {MAX_STOPS} are left out"));
    }
    let numbers_in_slot = slot.map(|slot| if slot["k"].is_object() { &slot["k"] } else { slot });
    GradientStops {
        numbers: reader.property_or_slot(&json["k"], numbers_in_slot),
        color_stop_count: stated_count.map_or(MAX_STOPS, |count| count.min(MAX_STATED_STOPS) as usize),
    }
}
