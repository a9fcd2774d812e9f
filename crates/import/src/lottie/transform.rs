//! Reads the transforms of layers, groups and repeaters.

use serde_json::Value;
use spritekiln_movie::lottie::{SplitPosition, Tilt, Transform};

use super::reader::Reader;
use super::values::is_set;

fn read_split_position(position: &Value, reader: &mut Reader<'_>) -> Option<SplitPosition> {
    if !is_set(&position["s"]) {
        return None;
    }
    Some(SplitPosition { x: reader.property(&position["x"]), y: reader.property(&position["y"]) })
}

/// Returns `None` if the layer never turns out of its plane.
fn read_tilt(transform: &Value, reader: &mut Reader<'_>) -> Option<Tilt> {
    let [x_rotation, y_rotation, orientation] =
        ["rx", "ry", "or"].map(|key| reader.property(&transform[key]));
    let tilt = Tilt { x_rotation, y_rotation, orientation };
    if !tilt.properties().iter().any(|angles| angles.any_number(|angle| angle != 0.0)) {
        return None;
    }
    reader.warn("turns in 3D are drawn with no perspective");
    Some(tilt)
}

pub(super) fn read_transform(json: &Value, reader: &mut Reader<'_>) -> Transform {
    let rotation_key = if json["r"].is_null() { "rz" } else { "r" };
    Transform {
        anchor: reader.property(&json["a"]),
        position: reader.property(&json["p"]),
        split_position: read_split_position(&json["p"], reader),
        scale: reader.property(&json["s"]),
        rotation: reader.property(&json[rotation_key]),
        skew: reader.property(&json["sk"]),
        skew_axis: reader.property(&json["sa"]),
        tilt: read_tilt(json, reader).map(Box::new),
        opacity: reader.property(&json["o"]),
        auto_orient: false,
    }
}
