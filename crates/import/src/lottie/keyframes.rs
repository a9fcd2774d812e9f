//! Reads the keyframes of a property.

use kurbo::{Point, Vec2};
use serde_json::Value;
use spritekiln_files::limits;
use spritekiln_movie::lottie::{Easing, Keyframe, MAX_EASED_DIMENSIONS, SpatialTangents, Track, vector};

use super::values::{is_set, numbers};
use crate::json::list;

/// Copying between keyframes stops here, to bound memory. The file is past its limit, and will be refused.
const MAX_COPIED_NUMBERS: usize = limits::JSON_VALUES * 2;

pub(super) fn read_keyframe(json: &Value) -> Keyframe {
    let handles = easing_handles(&json["o"]).zip(easing_handles(&json["i"]));
    let easings = handles.map(|(out_handle, in_handle)| Easing { out_handle, in_handle });
    Keyframe {
        time: json["t"].as_f64().unwrap_or(0.0),
        value: numbers(&json["s"]),
        end_value: numbers(&json["e"]),
        is_hold: is_set(&json["h"]),
        easings: easings.take(MAX_EASED_DIMENSIONS).collect(),
        spatial_tangents: read_spatial_tangents(json),
    }
}

fn easing_handles(json: &Value) -> impl Iterator<Item = Point> {
    let times = numbers(&json["x"]);
    let values = numbers(&json["y"]);
    times.into_iter().zip(values).map(|(x, y)| Point::new(x.clamp(0.0, 1.0), y))
}

/// Returns `None` if the position moves in a straight line.
fn read_spatial_tangents(keyframe: &Value) -> Option<SpatialTangents> {
    let out_tangent = vector(&numbers(&keyframe["to"]), 0.0);
    let in_tangent = vector(&numbers(&keyframe["ti"]), 0.0);
    if out_tangent == Vec2::ZERO && in_tangent == Vec2::ZERO {
        return None;
    }
    Some(SpatialTangents { out_tangent, in_tangent })
}

/// Reads a property that is animated, static or a bare value. It adds to `copied_numbers` those that one
/// keyframe takes from another.
pub(super) fn read_track(json: &Value, copied_numbers: &mut usize) -> Track {
    let value = if json.is_object() { &json["k"] } else { json };
    let is_animated = list(value).first().is_some_and(|keyframe| keyframe["t"].is_number());
    let mut keyframes = if is_animated {
        list(value).iter().map(read_keyframe).collect()
    } else {
        vec![Keyframe::constant(numbers(value))]
    };
    complete_keyframes(&mut keyframes, copied_numbers);
    Track::new(keyframes)
}

/// Makes sure that times never fall and that every keyframe has a value. In old files each keyframe
/// holds its own end value, and the last has only a time.
fn complete_keyframes(keyframes: &mut Vec<Keyframe>, copied_numbers: &mut usize) {
    for index in 1..keyframes.len() {
        keyframes[index].time = keyframes[index].time.max(keyframes[index - 1].time);
        if keyframes[index].value.is_empty() {
            keyframes[index].value = keyframes[index - 1].final_value().to_vec();
            *copied_numbers += keyframes[index].value.len();
        }
        if *copied_numbers > MAX_COPIED_NUMBERS {
            keyframes.truncate(index);
            break;
        }
    }
}
