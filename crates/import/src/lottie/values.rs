//! Reads the plain values of Lottie's JSON: booleans, constants, sizes and lists of numbers.

use std::ops::Range;

use serde_json::Value;
use spritekiln_core::internal::LayerBlend;
use spritekiln_core::internal::filters::BlendMode;
use spritekiln_movie::lottie::{MAX_NUMBER, NUMBERS_PER_VERTEX, clamp_number};

use crate::json::list;

/// A width or a height outside this range counts as missing.
const VALID_SIDES: Range<f64> = 1e-3..MAX_NUMBER;

/// Reads a boolean, which exporters write both as `true` and as 1.
pub(super) fn is_set(value: &Value) -> bool {
    value == true || value.as_f64().is_some_and(|number| number != 0.0)
}

/// Reads an index or one of the specification's constants, which exporters may write as floats.
pub(super) fn integer(value: &Value) -> Option<i64> {
    value.as_f64().map(|number| number as i64)
}

pub(super) fn size(width: &Value, height: &Value) -> Option<glam::Vec2> {
    let width = width.as_f64().filter(|side| VALID_SIDES.contains(side))?;
    let height = height.as_f64().filter(|side| VALID_SIDES.contains(side))?;
    Some(glam::vec2(width as f32, height as f32))
}

/// The value of the slot that a property or an asset names, if the animation defines that slot.
pub(super) fn slot_value<'a>(json: &Value, slots: &'a Value) -> Option<&'a Value> {
    let id = json["sid"].as_str()?;
    let value = &slots[id]["p"];
    value.is_object().then_some(value)
}

/// The blend for a `bm` constant. Normal (0), hard mix (17) and unknown modes have none.
pub(super) fn blend_mode(constant: i64) -> Option<LayerBlend> {
    let mode = match constant {
        1 => BlendMode::Multiply,
        2 => BlendMode::Screen,
        3 => BlendMode::Overlay,
        4 => BlendMode::Darken,
        5 => BlendMode::Lighten,
        6 => BlendMode::ColorDodge,
        7 => BlendMode::ColorBurn,
        8 => BlendMode::HardLight,
        9 => BlendMode::SoftLight,
        10 => BlendMode::Difference,
        11 => BlendMode::Exclusion,
        12 => BlendMode::Hue,
        13 => BlendMode::Saturation,
        14 => BlendMode::Color,
        15 => BlendMode::Luminosity,
        16 => return Some(LayerBlend::Plus),
        _ => return None,
    };
    Some(LayerBlend::Mix(mode))
}

/// Flattens a scalar, a vector, a colour, a gradient or a Bézier path to a list of numbers.
pub(super) fn numbers(value: &Value) -> Vec<f64> {
    // A keyframe wraps its path in an array of one.
    let path = list(value).first().unwrap_or(value);
    if path["v"].is_array() {
        return path_numbers(path);
    }
    match clamped_number(value) {
        Some(scalar) => vec![scalar],
        None => list(value).iter().filter_map(clamped_number).collect(),
    }
}

/// The list starts with 1 for a closed path and 0 for an open one. Then come the point, the in tangent and
/// the out tangent of each vertex.
fn path_numbers(path: &Value) -> Vec<f64> {
    let vertex_count = list(&path["v"]).len();
    let mut numbers = Vec::with_capacity(1 + vertex_count * NUMBERS_PER_VERTEX);
    numbers.push(if is_set(&path["c"]) { 1.0 } else { 0.0 });
    for vertex in 0..vertex_count {
        for key in ["v", "i", "o"] {
            let point = &path[key][vertex];
            numbers.push(clamped_number(&point[0]).unwrap_or(0.0));
            numbers.push(clamped_number(&point[1]).unwrap_or(0.0));
        }
    }
    numbers
}

fn clamped_number(value: &Value) -> Option<f64> {
    value.as_f64().map(clamp_number)
}
