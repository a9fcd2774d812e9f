//! Reads the graphic elements of a shape layer.

use std::sync::Arc;

use serde_json::Value;
use spritekiln_movie::lottie::{GraphicElement, Group, Repeater, Transform};

use super::modifier::{read_merge_mode, read_modifier};
use super::shape::read_shape;
use super::style::read_style;
use crate::json::list;
use crate::lottie::reader::Reader;
use crate::lottie::transform::read_transform;
use crate::lottie::values::{integer, is_set};

/// The composite mode of a repeater whose later copies cover the earlier ones.
const COMPOSITE_LATER_ON_TOP: i64 = 2;

/// Reads a list of elements, without those that are hidden or not supported.
pub(in crate::lottie) fn read_elements(json: &Value, reader: &mut Reader<'_>) -> Arc<[GraphicElement]> {
    let mut elements = Vec::new();
    for element in list(json) {
        if !is_set(&element["hd"]) {
            elements.extend(read_element(element, reader));
        }
    }
    elements.into()
}

fn read_element(json: &Value, reader: &mut Reader<'_>) -> Option<GraphicElement> {
    match json["ty"].as_str().unwrap_or_default() {
        "sh" | "rc" | "el" | "sr" => Some(GraphicElement::Shape(Box::new(read_shape(json, reader)))),
        "fl" | "st" | "gf" | "gs" => Some(GraphicElement::Style(Box::new(read_style(json, reader)))),
        "tm" | "rd" | "op" | "pb" | "tw" | "zz" => {
            Some(GraphicElement::Modifier(Arc::new(read_modifier(json, reader))))
        }
        "gr" => Some(GraphicElement::Group(Box::new(read_group(json, reader)))),
        "rp" => Some(GraphicElement::Repeater(Box::new(read_repeater(json, reader)))),
        // A transform is read by its group, and "no style" draws nothing.
        "tr" | "no" => None,
        "mm" => Some(read_merge_mode(json).map_or(GraphicElement::Join, GraphicElement::Merge)),
        other => {
            reader.warn(format!("a shape of the unknown type `{other}` is left out"));
            None
        }
    }
}

fn read_group(json: &Value, reader: &mut Reader<'_>) -> Group {
    let transform = match list(&json["it"]).iter().rfind(|element| element["ty"] == "tr") {
        Some(transform) => read_transform(transform, reader),
        None => Transform::default(),
    };
    Group { elements: read_elements(&json["it"], reader), transform, blend: reader.blend(json) }
}

fn read_repeater(json: &Value, reader: &mut Reader<'_>) -> Repeater {
    Repeater {
        copies: reader.property(&json["c"]),
        offset: reader.property(&json["o"]),
        transform: read_transform(&json["tr"], reader),
        start_opacity: reader.property(&json["tr"]["so"]),
        end_opacity: reader.property(&json["tr"]["eo"]),
        later_copies_on_top: integer(&json["m"]) == Some(COMPOSITE_LATER_ON_TOP),
    }
}
