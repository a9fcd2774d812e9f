//! Puts attributes in the one form that the `tiled` crate takes, whichever tool wrote them.

use spritekiln_files::internal::{Record, numbers};

use super::cells::ROTATED_120;
use super::element::Element;

/// The attributes that must be whole numbers, which some tools write with decimals.
const INTEGER_KEYS: &[&str] = &[
    "firstgid",
    "gid",
    "id",
    "tileid",
    "duration",
    "tilewidth",
    "tileheight",
    "spacing",
    "margin",
    "hexsidelength",
    "skewx",
    "skewy",
    "pixelsize",
];
/// The attributes that may be any number.
const DECIMAL_KEYS: &[&str] = &[
    "x",
    "y",
    "width",
    "height",
    "rotation",
    "opacity",
    "offsetx",
    "offsety",
    "parallaxx",
    "parallaxy",
    "parallaxoriginx",
    "parallaxoriginy",
];

pub(super) fn normalize_attributes(element: &mut Element) -> Result<(), String> {
    // An empty attribute counts as missing, except where the empty text is a value.
    element
        .attributes
        .retain(|key, value| !value.is_empty() || matches!(&**key, "name" | "value" | "points"));
    normalize_numbers(element)?;
    match &*element.name {
        "map" => {
            element.set_default("version", "1.0");
            element.set_default("orientation", "orthogonal");
        }
        "image" | "layer" => {
            element.set_default("width", "0");
            element.set_default("height", "0");
            element.set_default("source", "");
        }
        // In old maps, `x` and `y` placed an image layer. The editor still reads them so.
        "imagelayer" if !element.attributes.contains_key("offsetx") => {
            for (old_key, key) in [("x", "offsetx"), ("y", "offsety")] {
                if let Some(value) = element.attributes.remove(old_key) {
                    element.set_default(key, &value);
                }
            }
        }
        "tileoffset" => {
            element.set_default("x", "0");
            element.set_default("y", "0");
        }
        "tileset" => element.set_default("firstgid", "1"),
        "object" => {
            // Tiled 1.9 writes `class` for `type`. The crate would prefer a template's `type`, even an empty one.
            let class = element.attributes.remove("class");
            if let Some(class) = class {
                element.set_default("type", &class);
            }
        }
        "polygon" | "polyline" => normalize_points(element)?,
        "property" | "item" if is_unset_color(element) => element.set("value", "#00000000"),
        _ => {}
    }
    Ok(())
}

fn normalize_numbers(element: &mut Element) -> Result<(), String> {
    let has_integer_box = matches!(&*element.name, "map" | "layer" | "image" | "tile" | "tileoffset");
    let has_integer_value = matches!(&*element.name, "property" | "item")
        && element.text("type").is_some_and(|kind| kind == "int" || kind == "object");
    for (key, value) in &mut element.attributes {
        let is_integer = match key.as_str() {
            "x" | "y" | "width" | "height" => has_integer_box,
            "value" => has_integer_value,
            other => INTEGER_KEYS.contains(&other),
        };
        if is_integer {
            let mut number = parse_integer(key, value)?;
            if key == "gid" {
                // The crate does not know this flag, and would take it for a part of the id.
                number &= !i64::from(ROTATED_120);
            }
            *value = number.to_string();
        } else if DECIMAL_KEYS.contains(&key.as_str()) {
            *value = numbers::parse(key, value)?.to_string();
        }
    }
    Ok(())
}

fn parse_integer(key: &str, text: &str) -> Result<i64, String> {
    match text.trim().parse::<f64>() {
        Ok(number) if number.abs() <= f64::from(u32::MAX) => Ok(number.round() as i64),
        _ => Err(format!("`{key}` must be a whole number of 32 bits, not `{text}`")),
    }
}

/// Checks each coordinate, and leaves one space between points. The crate needs at least one point.
fn normalize_points(element: &mut Element) -> Result<(), String> {
    let points = element.text("points").unwrap_or_default();
    for number in points.split([' ', ',', '\n', '\t']).filter(|part| !part.is_empty()) {
        numbers::parse("points", number)?;
    }
    let points = Vec::from_iter(points.split_whitespace()).join(" ");
    element.set("points", if points.is_empty() { "0,0" } else { &points });
    Ok(())
}

/// Tiled writes a colour property that is not set with an empty value.
fn is_unset_color(property: &Element) -> bool {
    property.text("type").as_deref() == Some("color") && property.text("value").unwrap_or_default().is_empty()
}
