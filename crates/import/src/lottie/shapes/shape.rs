//! Reads paths, rectangles, ellipses and polystars.

use serde_json::Value;
use spritekiln_movie::lottie::{PolyStar, Ring, Shape, ShapeKind};

use crate::lottie::reader::Reader;
use crate::lottie::values::{integer, is_set};

const DIRECTION_REVERSED: i64 = 3;
const STAR_TYPE_POLYGON: i64 = 2;

pub(super) fn read_shape(json: &Value, reader: &mut Reader<'_>) -> Shape {
    let kind = match json["ty"].as_str() {
        Some("rc") => ShapeKind::Rectangle {
            size: reader.property(&json["s"]),
            corner_radius: reader.property(&json["r"]),
        },
        Some("el") => ShapeKind::Ellipse { size: reader.property(&json["s"]) },
        Some("sr") => ShapeKind::PolyStar(read_polystar(json, reader)),
        _ => ShapeKind::Path { bezier: reader.property(&json["ks"]), is_closed: is_set(&json["closed"]) },
    };
    let is_reversed = integer(&json["d"]) == Some(DIRECTION_REVERSED);
    Shape { kind, center: reader.property(&json["p"]), is_reversed }
}

fn read_polystar(json: &Value, reader: &mut Reader<'_>) -> PolyStar {
    let outer = read_ring(&json["or"], &json["os"], reader);
    let is_polygon = integer(&json["sy"]) == Some(STAR_TYPE_POLYGON);
    let inner = if is_polygon { None } else { Some(read_ring(&json["ir"], &json["is"], reader)) };
    PolyStar { outer, inner, points: reader.property(&json["pt"]), rotation: reader.property(&json["r"]) }
}

fn read_ring(radius: &Value, roundness: &Value, reader: &mut Reader<'_>) -> Ring {
    Ring { radius: reader.property(radius), roundness: reader.property(roundness) }
}
