//! Reads the modifiers and the merges of a shape layer.

use kurbo::Join;
use serde_json::Value;
use spritekiln_movie::lottie::{Distortion, MergeMode, Modifier, OffsetPath, TrimPath, ZigZag};

use crate::lottie::reader::Reader;
use crate::lottie::values::integer;

const TRIM_SEQUENTIAL: i64 = 2;

pub(super) fn read_modifier(json: &Value, reader: &mut Reader<'_>) -> Modifier {
    match json["ty"].as_str() {
        Some("tm") => Modifier::TrimPath(read_trim_path(json, reader)),
        Some("rd") => Modifier::RoundedCorners { radius: reader.property(&json["r"]) },
        Some("op") => Modifier::OffsetPath(read_offset_path(json, reader)),
        _ => Modifier::Distortion(read_distortion(json, reader)),
    }
}

fn read_trim_path(json: &Value, reader: &mut Reader<'_>) -> TrimPath {
    TrimPath {
        start: reader.property(&json["s"]),
        end: reader.property(&json["e"]),
        offset: reader.property(&json["o"]),
        is_sequential: integer(&json["m"]) == Some(TRIM_SEQUENTIAL),
    }
}

fn read_offset_path(json: &Value, reader: &mut Reader<'_>) -> OffsetPath {
    let amount = reader.property(&json["a"]);
    let miter_limit = reader.property(&json["ml"]);
    if amount.any_number(|amount| amount < 0.0) {
        reader.warn("an inward offset of a path may leave loops at its corners");
    }
    let line_join = match integer(&json["lj"]) {
        Some(2) => Join::Round,
        Some(3) => Join::Bevel,
        _ => Join::Miter,
    };
    OffsetPath { amount, line_join, miter_limit }
}

pub(super) fn read_distortion(json: &Value, reader: &mut Reader<'_>) -> Distortion {
    let mut read = |key: &str| reader.property(&json[key]);
    match json["ty"].as_str() {
        Some("pb") => Distortion::PuckerBloat { amount: read("a") },
        Some("tw") => Distortion::Twist { angle: read("a"), center: read("c") },
        _ => Distortion::ZigZag(ZigZag { amplitude: read("s"), ridges: read("r"), point_type: read("pt") }),
    }
}

/// Returns `None` for the mode that only joins paths.
pub(super) fn read_merge_mode(json: &Value) -> Option<MergeMode> {
    match integer(&json["mm"])? {
        2 => Some(MergeMode::Add),
        3 => Some(MergeMode::Subtract),
        4 => Some(MergeMode::Intersect),
        5 => Some(MergeMode::Exclude),
        _ => None,
    }
}
