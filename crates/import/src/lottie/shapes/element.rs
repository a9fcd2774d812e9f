//! Reads the graphic elements of a shape layer.

use std::sync::Arc;

use serde_json::Value;
use spritekiln_core::internal::LayerBlend;

use super::merge::MergeMode;
use super::modifier::Modifier;
use super::shape::Shape;
use super::style::Style;
use crate::json::list;
use crate::lottie::property::Property;
use crate::lottie::reader::Reader;
use crate::lottie::transform::Transform;
use crate::lottie::values::{integer, is_set};

/// The composite mode of a repeater whose later copies cover the earlier ones.
const COMPOSITE_LATER_ON_TOP: i64 = 2;

/// Elements are listed from the top down. A style, a modifier, a merge or a repeater works on all the
/// elements above it.
pub(in crate::lottie) enum GraphicElement {
    Shape(Box<Shape>),
    Style(Box<Style>),
    Modifier(Arc<Modifier>),
    /// A merge that only joins paths. A style paints all its paths as one anyway, so only a later merge sees it.
    Join,
    Merge(MergeMode),
    Group(Box<Group>),
    Repeater(Box<Repeater>),
}

pub(in crate::lottie) struct Group {
    pub elements: Arc<[GraphicElement]>,
    pub transform: Transform,
    pub blend: Option<LayerBlend>,
}

pub(in crate::lottie) struct Repeater {
    pub copies: Property,
    pub offset: Property,
    pub transform: Transform,
    /// The opacity of the first copy.
    pub start_opacity: Property,
    /// The opacity of the last copy.
    pub end_opacity: Property,
    pub later_copies_on_top: bool,
}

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

/// The index of the last repeater. It draws all the elements above it, once for each copy.
pub(in crate::lottie) fn last_repeater(elements: &[GraphicElement]) -> Option<usize> {
    elements.iter().rposition(|element| matches!(element, GraphicElement::Repeater(_)))
}

fn read_element(json: &Value, reader: &mut Reader<'_>) -> Option<GraphicElement> {
    match json["ty"].as_str().unwrap_or_default() {
        "sh" | "rc" | "el" | "sr" => Some(GraphicElement::Shape(Box::new(Shape::read(json, reader)))),
        "fl" | "st" | "gf" | "gs" => Some(GraphicElement::Style(Box::new(Style::read(json, reader)))),
        "tm" | "rd" | "op" | "pb" | "tw" | "zz" => {
            Some(GraphicElement::Modifier(Arc::new(Modifier::read(json, reader))))
        }
        "gr" => Some(GraphicElement::Group(Box::new(Group::read(json, reader)))),
        "rp" => Some(GraphicElement::Repeater(Box::new(Repeater::read(json, reader)))),
        // A transform is read by its group, and "no style" draws nothing.
        "tr" | "no" => None,
        "mm" => Some(MergeMode::read(json).map_or(GraphicElement::Join, GraphicElement::Merge)),
        other => {
            reader.warn(format!("a shape of the unknown type `{other}` is left out"));
            None
        }
    }
}

impl Group {
    fn read(json: &Value, reader: &mut Reader<'_>) -> Self {
        let transform = match list(&json["it"]).iter().rfind(|element| element["ty"] == "tr") {
            Some(transform) => Transform::read(transform, reader),
            None => Transform::default(),
        };
        Self { elements: read_elements(&json["it"], reader), transform, blend: reader.blend(json) }
    }
}

impl Repeater {
    /// The number of copies.
    pub fn count(&self, time: f64) -> f64 {
        self.copies.scalar(time, 1.0).ceil().max(0.0)
    }

    /// How many times the transform applies to a copy.
    pub fn repeats(&self, copy: f64, time: f64) -> f64 {
        copy + self.offset.scalar(time, 0.0)
    }

    pub fn opacity(&self, copy: f64, time: f64) -> f64 {
        let start = self.start_opacity.fraction(time);
        let end = self.end_opacity.fraction(time);
        start + (end - start) * copy / (self.count(time) - 1.0).max(1.0)
    }

    fn read(json: &Value, reader: &mut Reader<'_>) -> Self {
        Self {
            copies: reader.property(&json["c"]),
            offset: reader.property(&json["o"]),
            transform: Transform::read(&json["tr"], reader),
            start_opacity: reader.property(&json["tr"]["so"]),
            end_opacity: reader.property(&json["tr"]["eo"]),
            later_copies_on_top: integer(&json["m"]) == Some(COMPOSITE_LATER_ON_TOP),
        }
    }
}
